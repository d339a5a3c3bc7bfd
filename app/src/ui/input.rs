//! Listeners and timers that end with the component that made them.

use std::time::Duration;

use leptos::ev::{self, EventDescriptor};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

pub fn listen<E: EventDescriptor + 'static>(event: E, handler: impl Fn(E::EventType) + 'static)
where
    E::EventType: JsCast,
{
    let listener = window_event_listener(event, handler);
    on_cleanup(move || listener.remove());
}

/// Hears an event of the window before any element can, for as long as the page lives.
pub fn intercept<E: EventDescriptor + 'static>(event: E, handler: impl Fn(E::EventType) + 'static)
where
    E::EventType: JsCast,
{
    let handler = Closure::<dyn Fn(JsValue)>::new(move |event: JsValue| handler(event.unchecked_into()));
    let handler = handler.into_js_value();
    window().add_event_listener_with_callback_and_bool(&event.name(), handler.unchecked_ref(), true).ok();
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
