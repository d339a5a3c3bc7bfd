//! The settings that are a choice among a few words, and the volumes.

use engine::account::{Audio, FrameRate, Goal, OnDeath, OutOfKeys, Settings};
use engine::battle::{Targeting, UltimateTiming};
use leptos::prelude::*;

use super::{Row, choices};
use crate::session::Game;

pub struct Choice {
    name: &'static str,
    note: &'static str,
    words: &'static [&'static str],
    chosen: fn(&Settings) -> usize,
    choose: fn(&mut Settings, usize),
}

/// A field of [`Settings`] with a word for each of its values. With none listed, it is Off or On.
macro_rules! choice {
    ($name:literal, $note:literal, $($field:ident).+) => {
        choice!($name, $note, $($field).+, [false => "Off", true => "On"])
    };
    ($name:literal, $note:literal, $($field:ident).+, [$($value:expr => $word:literal),+]) => {
        Choice {
            name: $name,
            note: $note,
            words: &[$($word),+],
            chosen: |settings| [$($value),+].iter().position(|value| *value == settings.$($field).+).unwrap_or(0),
            choose: |settings, index| settings.$($field).+ = [$($value),+][index],
        }
    };
}

pub const AUDIO: &[Choice] = &[
    choice!("Mute All", "", audio.mute_all),
    choice!("Mute in Background", "Silence while the game's tab is hidden.", audio.mute_in_background),
];

pub const DISPLAY: &[Choice] = &[
    choice!("Frame Rate", "Max follows your screen.", display.frame_rate,
        [FrameRate::Thirty => "30", FrameRate::Sixty => "60", FrameRate::Max => "Max"]),
    choice!("Battery Saver", "30 frames a second, low effects, and still floors.", display.battery_saver),
    choice!("Screen Shake", "Heavy blows shake the battle.", display.screen_shake),
    choice!("VFX", "How much is drawn for moves and grades.", display.low_vfx, [true => "Low", false => "Standard"]),
    choice!("Keep Screen Awake", "Where the browser allows it, the screen stays on.", display.keep_awake),
];

pub const BATTLE: &[Choice] = &[
    choice!("Battle Speed", "By hand and on autoplay alike.", play.double_speed, [false => "×1", true => "×2"]),
    choice!(
        "Auto-Advance",
        "Climbs once the streak is met. It passes only a beaten boss.",
        play.auto_advance
    ),
    choice!("Hunt Wanted Lines", "Moves among their floors, in place of climbing.", play.pursue_wanted),
    choice!("Stop When a Bag Is Full", "Otherwise new drops are held or dismantled.", play.stop_when_full),
    choice!("On Death", "Going down switches Auto-Advance off.", play.on_death,
        [OnDeath::Stay => "Stay", OnDeath::GoDown => "Go Down"]),
    choice!("Out of Keys", "Where Autochallenge Boss goes after the last key.", play.out_of_keys,
        [OutOfKeys::Stay => "Stay", OutOfKeys::GoUp => "Go Up", OutOfKeys::GoDown => "Go Down"]),
    choice!("Targeting", "Which foe autoplay attacks.", play.orders.targeting,
        [Targeting::Lowest => "Lowest Health", Targeting::Highest => "Highest Health", Targeting::Random => "Random"]),
    choice!("Ultimate", "That round, or the first one after it that allows it.", play.orders.ultimate,
        [UltimateTiming::Turn1 => "Turn 1", UltimateTiming::Turn2 => "Turn 2", UltimateTiming::Turn3 => "Turn 3",
            UltimateTiming::Never => "Never"]),
    choice!(
        "Prioritize Debuffs",
        "Before attacking, casts a debuff that a foe lacks.",
        play.orders.prioritize_debuffs
    ),
    choice!(
        "Prioritize Buffs",
        "Before attacking, casts a buff that an ally lacks.",
        play.orders.prioritize_buffs
    ),
    choice!("Optimise For", "The goal of auto-optimise.", play.optimise_for,
        [Goal::Power => "Power", Goal::Attack => "Attack", Goal::Defense => "Defense", Goal::Hp => "HP"]),
    choice!("Streak Counter", "Shows the streak on the floor and in battle.", play.streak_counter),
];

pub const TUTORIALS: &[Choice] =
    &[choice!("Tutorial Arrows", "Point the way through each new lesson.", guidance.tutorial_arrows)];

pub const NOTIFICATIONS: &[Choice] = &[
    choice!("Breeding Complete", "A notice whenever a pen lays an egg.", guidance.breeding_notice),
    choice!("PvP Defence Results", "A notice when your team has been attacked.", guidance.defence_notice),
];

pub const PRIVACY: &[Choice] =
    &[choice!("Analytics", "Records your play without your name, to balance the game.", privacy.analytics)];

pub const ACCESSIBILITY: &[Choice] = &[
    choice!(
        "Large Text",
        "Shows less at once, in larger type. A small screen always does.",
        accessibility.large_text
    ),
    choice!("Reduce Motion", "Stills roaming, lunges and shaking.", accessibility.reduce_motion),
    choice!("Reduce Flashing", "Dims flashes and pulsing light.", accessibility.reduce_flashing),
];

#[component]
pub fn Options(of: &'static [Choice]) -> impl IntoView {
    let game = Game::get();
    let row = move |&Choice { name, note, words, chosen, choose }| {
        let choose = Callback::new(move |index| game.configure(|settings| choose(settings, index)));
        view! { <Row name note>{choices(words, game.setting(chosen).into(), choose)}</Row> }
    };
    of.iter().map(row).collect_view()
}

type Volume = fn(&mut Audio) -> &mut u8;

const VOLUMES: [(&str, Volume); 4] = [
    ("Master", |audio| &mut audio.master),
    ("Music", |audio| &mut audio.music),
    ("Effects", |audio| &mut audio.effects),
    ("Interface", |audio| &mut audio.ui),
];

#[component]
pub fn Volumes() -> impl IntoView {
    let game = Game::get();
    VOLUMES.map(|(name, volume)| {
        let level = Memo::new(move |_| *volume(&mut game.settings.get().audio));
        let slide = move |event| {
            if let Ok(level) = event_target_value(&event).parse() {
                game.configure(|settings| *volume(&mut settings.audio) = level);
            }
        };
        view! {
            <Row name note="">
                <input type="range" aria-label=format!("{name} volume") max=Audio::LOUDEST step="5" prop:value=level on:input=slide />
                <output>{level}</output>
            </Row>
        }
    })
}
