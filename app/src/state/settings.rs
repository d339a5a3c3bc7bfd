//! The settings in force. They apply at once, and the account catches up.

use std::time::Duration;

use engine::account::Settings;
use leptos::prelude::*;

use super::{Game, sleep};

impl Game {
    /// A setting that wakes its readers only when it changes.
    pub fn setting<T>(self, part: fn(&Settings) -> T) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| self.settings.with(part))
    }

    /// Sleeps for a stretch of battle time, which Battle Speed shortens.
    pub async fn pause(self, duration: Duration) {
        sleep(duration.mul_f64(self.settings.with_untracked(|settings| settings.play.pace()))).await;
    }
}

/// The classes by which the style sheet honours the settings.
pub fn stage_classes(Settings { display, accessibility, .. }: &Settings) -> String {
    let classes = [
        ("reduce-motion", accessibility.reduce_motion),
        ("reduce-flashing", accessibility.reduce_flashing),
        ("low-vfx", display.low_vfx || display.battery_saver),
        ("no-shake", !display.screen_shake),
        ("battery-saver", display.battery_saver),
    ];
    classes.into_iter().filter_map(|(class, on)| on.then_some(class)).collect::<Vec<_>>().join(" ")
}
