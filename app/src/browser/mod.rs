//! Browser and Leptos helpers, with no game logic.

mod desktop;
pub mod dom;
mod lasting;
pub mod notification;
mod timer;
mod web_lock;

pub use desktop::desktop_shell;
pub use lasting::{LastingMemo, LastingSignal};
use leptos::prelude::window;
pub use timer::{next_frame, sleep, steady_millis};
pub use web_lock::hold_web_lock;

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
