//! Key presses, read alike on every layout.
//!
//! A key goes by what it types. A digit's key that types a sign, and a letter's key that types another
//! alphabet, also go by what an English keyboard has in their place.

use std::collections::BTreeMap;

use engine::account::{Hotkey, Settings};
use js_sys::{Map, Promise};
use leptos::ev::{self, KeyboardEvent};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;

use super::input::intercept;
use super::listen;
use crate::browser::{LastingSignal, dom};

/// The key code of whatever an input method has taken. Safari gives no other sign of the Enter that ends one.
const COMPOSING: u32 = 229;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "keyboard"], js_name = getLayoutMap)]
    fn layout_map() -> Result<Promise, JsValue>;
}

/// The player's keyboard and bindings.
#[derive(Clone, Copy)]
pub struct Keyboard {
    settings: LastingSignal<Settings>,
    /// What is typed by each key that goes by its place.
    legends: LastingSignal<BTreeMap<char, char>>,
}

impl Keyboard {
    pub fn provide(settings: LastingSignal<Settings>) {
        let keyboard = Self { settings, legends: LastingSignal::new(BTreeMap::new()) };
        provide_context(keyboard);
        intercept(ev::keydown, move |event| {
            if event.is_composing() || event.key_code() == COMPOSING {
                return event.stop_immediate_propagation();
            }
            // The focus moves on after a press, and a held Enter would press whatever it came to.
            if event.repeat() && event.key() == "Enter" && dom::focus_is("button") {
                event.prevent_default();
            }
            if !event.shift_key() && !is_chord(&event) {
                keyboard.learn(&event.code(), &event.key());
            }
        });
        // Only Chromium tells the layout before its keys are pressed.
        spawn_local(async move {
            if let Ok(asked) = layout_map()
                && let Ok(layout) = asked.await
            {
                layout.unchecked_into::<Map>().for_each(&mut |typed, code| {
                    keyboard
                        .learn(&code.as_string().unwrap_or_default(), &typed.as_string().unwrap_or_default());
                });
            }
        });
    }

    pub fn get() -> Self {
        expect_context()
    }

    fn learn(self, code: &str, typed: &str) {
        let Ok(typed) = typed.to_lowercase().parse() else { return };
        self.legends.maybe_update(|legends| match english_key(code, typed) {
            Some(key) => legends.insert(key, typed) != Some(typed),
            None => !code.starts_with("Numpad") && legends.remove(&typed).is_some(),
        });
    }

    /// What the player's own keyboard has on the key that is bound to `hotkey`.
    pub fn label(self, hotkey: Hotkey) -> Option<String> {
        let key = self.settings.read().key_for(hotkey)?;
        Some(self.legends.read().get(&key).unwrap_or(&key).to_uppercase().collect())
    }

    /// `key` is as [`on_key`] gives it.
    pub fn meaning(self, key: &str) -> Option<Hotkey> {
        self.settings.read_untracked().hotkey_at(key.parse().ok()?)
    }
}

/// What an English keyboard has at `code`, if this key goes by its place.
fn english_key(code: &str, typed: char) -> Option<char> {
    let digit = code.strip_prefix("Digit").filter(|_| !typed.is_ascii_alphanumeric());
    let letter = code.strip_prefix("Key").filter(|_| !typed.is_ascii());
    digit.or(letter)?.to_lowercase().parse().ok()
}

/// The names that a press goes by, in lower case: what it types, and then perhaps its place.
pub fn key_names(event: &KeyboardEvent) -> Vec<String> {
    let typed = event.key().to_lowercase();
    let by_place = typed.parse().ok().and_then(|typed| english_key(&event.code(), typed));
    std::iter::once(typed).chain(by_place.map(String::from)).collect()
}

pub fn is_chord(event: &KeyboardEvent) -> bool {
    event.ctrl_key() || event.alt_key() || event.meta_key()
}

/// Hands `handler` the names of each plain key press, and lets it claim the key by answering true.
/// Typing, chords and repeats are left alone, and so is a key that would press the focused button.
pub fn on_key(handler: impl Fn(&str) -> bool + 'static) {
    listen(ev::keydown, move |event: KeyboardEvent| {
        let is_spoken_for = dom::focus_is("input, textarea, select")
            || (matches!(event.key().as_str(), "Enter" | " ") && dom::focus_is("button, a"));
        if !(is_spoken_for || is_chord(&event) || event.repeat() || event.default_prevented())
            && key_names(&event).iter().any(|name| handler(name))
        {
            event.prevent_default();
        }
    });
}

/// Runs `press` at a hotkey, for as long as the calling component lives. It answers whether it acted.
pub fn on_hotkey(hotkey: Hotkey, press: impl Fn() -> bool + 'static) {
    let keyboard = Keyboard::get();
    on_key(move |key| keyboard.meaning(key) == Some(hotkey) && untrack(&press));
}
