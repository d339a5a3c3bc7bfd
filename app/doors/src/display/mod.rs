//! How the game's things are named, numbered and pictured, on the stage and on the server's pages alike.

pub mod art;
pub mod format;
pub mod looks;
pub mod runs;
