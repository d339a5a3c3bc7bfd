//! The player's preferences. They are part of the account, so they follow it to every device.

use serde::{Deserialize, Serialize};

use super::{BattleKeys, Hotkeys};
use crate::battle::Autoplay;
use crate::units::word_enum;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub audio: Audio,
    pub display: Display,
    pub play: Play,
    pub hotkeys: Hotkeys,
    pub battle_keys: BattleKeys,
    pub guidance: Guidance,
    pub accessibility: Accessibility,
    pub privacy: Privacy,
}

/// Volumes are percentages.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Audio {
    pub master: u8,
    pub music: u8,
    pub effects: u8,
    pub ui: u8,
    pub mute_all: bool,
    pub mute_in_background: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Display {
    pub frame_rate: FrameRate,
    /// The lowest frame rate, low effects, and nothing moves while the game is at rest.
    pub battery_saver: bool,
    pub screen_shake: bool,
    pub low_vfx: bool,
    pub keep_awake: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FrameRate {
    Thirty,
    Sixty,
    Max,
}

/// Battle and autoplay.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Play {
    pub auto_advance: bool,
    /// Autoplay moves among the floors of wanted lines, and does not climb.
    pub pursue_wanted: bool,
    pub stop_when_full: bool,
    pub double_speed: bool,
    pub on_death: OnDeath,
    pub out_of_keys: OutOfKeys,
    pub orders: Autoplay,
    pub optimise_for: Goal,
    pub streak_counter: bool,
}

/// Where autoplay goes after losing to wild creatures.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OnDeath {
    Stay,
    GoDown,
}

/// Where Autochallenge Boss goes when the last key is spent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OutOfKeys {
    Stay,
    GoUp,
    GoDown,
}

/// What the game volunteers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Guidance {
    pub tutorial_arrows: bool,
    pub breeding_notice: bool,
    pub defence_notice: bool,
    /// It also needs the browser's permission.
    pub desktop_notice: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Accessibility {
    pub reduce_motion: bool,
    pub reduce_flashing: bool,
    /// The compact arrangement, on a screen of any size.
    pub large_text: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Privacy {
    /// Whether the server may keep telemetry of this account.
    pub analytics: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum SettingFault {
    #[error("A volume runs from 0 to {}.", Audio::LOUDEST)]
    TooLoud,
    #[error("A hotkey is one letter, digit or sign.")]
    NotAKey,
    #[error("One key cannot do two things.")]
    SharedKey,
}

impl Settings {
    pub fn check(&self) -> Result<(), SettingFault> {
        let Audio { master, music, effects, ui, .. } = self.audio;
        if master.max(music).max(effects).max(ui) > Audio::LOUDEST {
            return Err(SettingFault::TooLoud);
        }
        self.check_keys()
    }
}

impl Audio {
    pub const LOUDEST: u8 = 100;
}

impl Display {
    /// The most frames to draw in a second.
    pub fn frame_cap(self) -> Option<u32> {
        match if self.battery_saver { FrameRate::Thirty } else { self.frame_rate } {
            FrameRate::Thirty => Some(30),
            FrameRate::Sixty => Some(60),
            FrameRate::Max => None,
        }
    }
}

impl Play {
    /// What a battle's durations are multiplied by.
    pub fn pace(self) -> f64 {
        if self.double_speed { 0.5 } else { 1.0 }
    }
}

impl Default for Audio {
    fn default() -> Self {
        Self { master: 80, music: 60, effects: 60, ui: 60, mute_all: false, mute_in_background: true }
    }
}

impl Default for Display {
    fn default() -> Self {
        Self {
            frame_rate: FrameRate::Max,
            battery_saver: false,
            screen_shake: true,
            low_vfx: false,
            keep_awake: false,
        }
    }
}

impl Default for Play {
    fn default() -> Self {
        Self {
            auto_advance: true,
            pursue_wanted: false,
            stop_when_full: false,
            double_speed: false,
            on_death: OnDeath::GoDown,
            out_of_keys: OutOfKeys::GoDown,
            orders: Autoplay::default(),
            optimise_for: Goal::Power,
            streak_counter: true,
        }
    }
}

impl Default for Privacy {
    fn default() -> Self {
        Self { analytics: true }
    }
}

impl Default for Guidance {
    fn default() -> Self {
        Self { tutorial_arrows: true, breeding_notice: true, defence_notice: true, desktop_notice: false }
    }
}

word_enum! {
    /// What to maximise, summed over the hero and both creatures.
    Goal { Power = "POWER", Attack, Defense, Hp = "HP" }
}
