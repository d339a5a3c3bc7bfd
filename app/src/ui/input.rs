//! Listeners and timers that end with the component that made them.

use std::time::Duration;

use leptos::ev::{self, EventDescriptor, KeyboardEvent};
use leptos::html::ElementType;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

pub fn listen<E: EventDescriptor + 'static>(event: E, handler: impl Fn(E::EventType) + 'static)
where
    E::EventType: JsCast,
{
    let listener = window_event_listener(event, handler);
    on_cleanup(move || listener.remove());
}

/// Hands `handler` each plain key press in lower case, and lets it claim the key by answering true.
/// Typing, chords and repeats are left alone, and so is a key that would press the focused button.
pub fn on_key(handler: impl Fn(&str) -> bool + 'static) {
    listen(ev::keydown, move |event: KeyboardEvent| {
        let key = event.key().to_lowercase();
        let focused = document().active_element();
        let focus_is =
            |selector| focused.as_ref().is_some_and(|element| element.matches(selector).unwrap_or(false));
        let spoken_for = focus_is("input, textarea, select")
            || (matches!(key.as_str(), "enter" | " ") && focus_is("button"));
        let chord = event.ctrl_key() || event.alt_key() || event.meta_key();
        if !(spoken_for || chord || event.repeat() || event.default_prevented()) && handler(&key) {
            event.prevent_default();
            // Enter should follow the shortcut, not press whatever was clicked last.
            blur();
        }
    });
}

/// Keeps a button that the pointer pressed from taking the next Enter. A window's buttons are its own affair.
pub fn let_go_of_clicked_buttons() {
    listen(ev::click, |event| {
        let is_of_the_scene =
            |focused: web_sys::Element| focused.matches("button:not(.window *)").unwrap_or(false);
        if event.detail() > 0 && document().active_element().is_some_and(is_of_the_scene) {
            blur();
        }
    });
}

pub(super) fn blur() {
    if let Some(focused) =
        document().active_element().and_then(|element| element.dyn_into::<web_sys::HtmlElement>().ok())
    {
        focused.blur().ok();
    }
}

/// Fires once a second, for countdowns. Track it only while one is showing.
pub fn seconds_tick() -> Trigger {
    let tick = Trigger::new();
    if let Ok(timer) = set_interval_with_handle(move || tick.notify(), Duration::from_secs(1)) {
        on_cleanup(move || timer.clear());
    }
    tick
}

/// Follows whether the page is out of sight, as a background tab is.
pub fn page_is_hidden() -> ReadSignal<bool> {
    let (hidden, set_hidden) = signal(document().hidden());
    listen(ev::visibilitychange, move |_| set_hidden.set(document().hidden()));
    hidden
}

/// The element given this reference takes the keyboard when it appears.
pub fn focused_on_load<E>() -> NodeRef<E>
where
    E: ElementType<Output: JsCast + Clone> + 'static,
{
    let node = NodeRef::<E>::new();
    node.on_load(|element| drop(element.unchecked_ref::<web_sys::HtmlElement>().focus()));
    node
}

/// Gives the keyboard its place back when the calling layer closes.
pub(super) fn return_focus() {
    let opener = document().query_selector(":focus-visible").ok().flatten();
    let opener =
        StoredValue::new_local(opener.and_then(|opener| opener.dyn_into::<web_sys::HtmlElement>().ok()));
    on_cleanup(move || {
        if let Some(opener) = opener.try_get_value().flatten() {
            // By the next frame it is no longer inert, unless another layer has opened.
            request_animation_frame(move || drop(opener.focus()));
        }
    });
}
