//! The Settings window, and what the settings ask of the browser.

mod account;
mod controls;
mod credits;
mod device;
mod frame_rate;
mod legal;
mod logs;
mod options;
mod support;
mod tutorials;

use controls::Controls;
pub use controls::bind_hotkeys;
use credits::Credits;
pub use device::{DesktopNotices, FullscreenButton, keep_awake};
use engine::account::Settings;
pub use frame_rate::cap_frame_rate;
use leptos::prelude::*;
use logs::Logs;
use options::{Options, Volumes};
use tutorials::Tutorials;

use crate::navigation::Section;
use crate::session::Game;
use crate::ui::{Button, Icon, Question, Toggle, Window};

const HELP: &str = "Every change applies at once and follows your account to any device. Restore Defaults \
    covers only the open section.";

const SECTIONS: [(Section, &str, &str); 11] = [
    (Section::Audio, "Audio", "wave"),
    (Section::Display, "Display", "fullscreen"),
    (Section::Battle, "Battle & Autoplay", "autoplay"),
    (Section::Controls, "Controls", "cog"),
    (Section::Tutorials, "Tutorials", "codex"),
    (Section::Notifications, "Notifications", "breeding"),
    (Section::Account, "Account & Data", "lock"),
    (Section::Accessibility, "Accessibility", "ward"),
    (Section::Legal, "Legal & Support", "seen"),
    (Section::Logs, "Logs", "log"),
    (Section::Credits, "Credits", "medal"),
];

impl Section {
    fn title(self) -> &'static str {
        SECTIONS[self as usize].1
    }

    /// The settings with this section's back at their defaults, if it has any.
    fn restored(self, mut settings: Settings) -> Option<Settings> {
        let Settings { audio, display, play, hotkeys, battle_keys, guidance, accessibility, .. } =
            Settings::default();
        match self {
            Self::Audio => settings.audio = audio,
            Self::Display => settings.display = display,
            Self::Battle => settings.play = play,
            Self::Controls => (settings.hotkeys, settings.battle_keys) = (hotkeys, battle_keys),
            Self::Tutorials => settings.guidance.tutorial_arrows = guidance.tutorial_arrows,
            Self::Notifications => {
                settings.guidance.breeding_notice = guidance.breeding_notice;
                settings.guidance.defence_notice = guidance.defence_notice;
                settings.guidance.desktop_notice = guidance.desktop_notice;
            }
            Self::Accessibility => settings.accessibility = accessibility,
            Self::Account | Self::Legal | Self::Logs | Self::Credits => return None,
        }
        Some(settings)
    }
}

#[component]
pub fn SettingsWindow(section: Section, close: Callback<()>) -> impl IntoView {
    let open = RwSignal::new(section);
    let tabs = SECTIONS.map(|(section, title, name)| {
        view! {
            <button type="button" aria-pressed=move || (open.get() == section).to_string() on:click=move |_| open.set(section)>
                <Icon name />{title}
            </button>
        }
    });
    let page = move || {
        let section = open.get();
        let content = match section {
            Section::Audio => view! { <Volumes /><Options of=options::AUDIO /> }.into_any(),
            Section::Display => view! { <device::FullscreenRow /><Options of=options::DISPLAY /> }.into_any(),
            Section::Battle => view! { <Options of=options::BATTLE /> }.into_any(),
            Section::Controls => view! { <Controls /> }.into_any(),
            Section::Tutorials => view! { <Tutorials /> }.into_any(),
            Section::Notifications => {
                view! { <Options of=options::NOTIFICATIONS /><DesktopNotices /> }.into_any()
            }
            Section::Accessibility => view! { <Options of=options::ACCESSIBILITY /> }.into_any(),
            Section::Account => view! { <account::AccountData /> }.into_any(),
            Section::Legal => view! { <support::Support /><legal::Legal /> }.into_any(),
            Section::Logs => view! { <Logs /> }.into_any(),
            Section::Credits => view! { <Credits /> }.into_any(),
        };
        view! {
            <header><h3>{section.title()}</h3><Restore section /></header>
            <div class="settings-page">{content}</div>
        }
    };
    view! {
        <Window title="Settings" class="settings" help=HELP close>
            <nav aria-label="Sections">{tabs}</nav>
            <div class="settings-section">{page}</div>
        </Window>
    }
}

#[component]
fn Restore(section: Section) -> impl IntoView {
    let game = Game::get();
    section.restored(game.settings.get_untracked())?;
    let untouched = Signal::derive(move || {
        let settings = game.settings.get();
        (section.restored(settings) == Some(settings)).then(|| "These are the defaults.".to_owned())
    });
    let agree = Callback::new(move |()| {
        game.configure(|settings| *settings = section.restored(*settings).unwrap_or(*settings));
    });
    let ask = move || {
        let body = ViewFn::from(move || format!("Your choices under {} are replaced.", section.title()));
        game.shell.ask(Question { title: "Restore the defaults?".into(), body, verb: "Restore", agree });
    };
    Some(
        view! { <Button anchor="settings-restore" objection=untouched on_press=ask>"Restore defaults"</Button> },
    )
}

/// A setting's name and note, with its controls on the right.
#[component]
pub fn Row(#[prop(into)] name: String, #[prop(into)] note: String, children: Children) -> impl IntoView {
    view! {
        <div class="setting" role="group" aria-label=name.clone()>
            <p>{name.clone()}<small>{note}</small></p>
            {children()}
        </div>
    }
}

/// One toggle for each word, of which `chosen` is pressed.
fn choices(words: &'static [&'static str], chosen: Signal<usize>, choose: Callback<usize>) -> impl IntoView {
    let toggle = move |(index, &label): (usize, &&'static str)| {
        view! { <Toggle label on=Signal::derive(move || chosen.get() == index) press=move || choose.run(index) /> }
    };
    words.iter().enumerate().map(toggle).collect_view()
}
