//! Desktop notifications. A browser may lack them or refuse them, and the game goes on without.

use js_sys::Reflect;
use leptos::prelude::window;
use web_sys::{Notification, NotificationOptions, NotificationPermission};

fn exist() -> bool {
    Reflect::has(&window(), &"Notification".into()).unwrap_or(false)
}

pub fn is_allowed() -> bool {
    exist() && Notification::permission() == NotificationPermission::Granted
}

/// Asks the player, if the browser has not yet. Answers whether they are allowed.
pub async fn ask() -> bool {
    if exist()
        && let Ok(answer) = Notification::request_permission()
    {
        answer.await.ok();
    }
    is_allowed()
}

pub fn show(title: &str, text: &str) {
    if is_allowed() {
        let options = NotificationOptions::new();
        options.set_body(text);
        Notification::new_with_options(title, &options).ok();
    }
}
