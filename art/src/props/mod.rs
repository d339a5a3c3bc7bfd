//! Things rather than beings: items, eggs and the interface's trimmings, and the pieces they are made of.

mod assembly;
mod exports;
pub mod interface;
pub mod items;
mod wardrobe;

pub use assembly::{Assembly, CANVAS};
pub use exports::export;
pub use wardrobe::Wardrobe;
