//! The gamepad, whose code is downloaded when one is first pressed.

use leptos::ev;
use leptos::prelude::*;
use wasm_split_helpers::wasm_split;

use super::lazy::{Lazy, Loaded};
use crate::gamepad::{Gamepad, is_connected};
use crate::ui::listen;

#[wasm_split(gamepad, fallible)]
fn load_gamepad() -> Loaded<fn() -> AnyView> {
    Ok(|| view! { <Gamepad /> }.into_any())
}

#[component]
pub fn GamepadLayer() -> impl IntoView {
    let (part, connected) = (Lazy::new(|| Box::pin(load_gamepad())), RwSignal::new(is_connected()));
    listen(ev::gamepadconnected, move |_| connected.set(true));
    listen(ev::gamepaddisconnected, move |_| connected.set(is_connected()));
    move || connected.get().then(|| part.get(|| ()))?.map(|draw| draw())
}
