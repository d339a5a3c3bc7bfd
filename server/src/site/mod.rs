//! The pages that the server renders. None of them is in the game's WASM.
//!
//! A handler answers a [`Page`], built from [`parts`]. Views are erased with `into_any` wherever
//! they leave a function, which keeps their types, and so the build, small.

mod layout;
pub mod papers;
pub mod parts;
pub mod profile;

pub use layout::{Menu, Page, PageResult, tokens};
