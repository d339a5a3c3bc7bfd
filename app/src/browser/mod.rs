//! Browser and Leptos helpers, with no game logic.

mod lasting;
pub mod notification;
mod timer;

pub use lasting::{LastingMemo, LastingSignal};
use leptos::prelude::window;
pub use timer::{sleep, steady_millis};

/// Randomness for what only the eye sees. Every roll that matters is the server's.
pub fn random() -> f64 {
    js_sys::Math::random()
}

/// Unique within one account, which is all that a receipt or a window needs.
pub fn fresh_id() -> String {
    let word = || (random() * f64::from(u32::MAX)) as u32;
    format!("{:08x}{:08x}{:08x}", word(), word(), word())
}

pub fn reload() {
    window().location().reload().ok();
}
