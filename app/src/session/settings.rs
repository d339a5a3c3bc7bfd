//! The settings in force. They apply at once, and the account catches up.

use engine::account::Settings;
use engine::door::Configure;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;

use super::Game;

impl Game {
    /// A setting that wakes its readers only when it changes.
    pub fn setting<T>(self, part: fn(&Settings) -> T) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| self.settings.with(part))
    }

    /// Changes the settings. Of a burst of changes, such as a slider makes, only the last need be sent.
    pub fn configure(self, edit: impl FnOnce(&mut Settings)) {
        self.settings.update(edit);
        self.save_settings();
    }

    fn save_settings(self) {
        let settings = self.settings.get_untracked();
        if self.saving.get_value() || self.account.with_untracked(|account| account.settings == settings) {
            return;
        }
        self.saving.set_value(true);
        spawn_local(async move {
            if self.send(Configure { settings }).await.is_none() {
                self.settings.set(self.account.read_untracked().settings);
            }
            self.saving.set_value(false);
            self.save_settings();
        });
    }
}

/// Whether the player's system asks for less motion. It is watched for as long as the page lives.
pub fn prefers_reduced_motion() -> ReadSignal<bool> {
    let (prefers, set_prefers) = signal(false);
    if let Ok(Some(query)) = window().match_media("(prefers-reduced-motion: reduce)") {
        set_prefers.set(query.matches());
        let watched = query.clone();
        let update = Closure::<dyn Fn()>::new(move || set_prefers.set(watched.matches()));
        query.set_onchange(Some(update.into_js_value().unchecked_ref()));
    }
    prefers
}

/// The classes by which the style sheet honours the settings.
pub fn stage_classes(Settings { display, accessibility, .. }: &Settings, prefers_calm: bool) -> String {
    let classes = [
        ("reduce-motion", accessibility.reduce_motion || prefers_calm),
        ("reduce-flashing", accessibility.reduce_flashing),
        ("low-vfx", display.low_vfx || display.battery_saver),
        ("no-shake", !display.screen_shake),
        ("battery-saver", display.battery_saver),
    ];
    classes.into_iter().filter_map(|(class, on)| on.then_some(class)).collect::<Vec<_>>().join(" ")
}
