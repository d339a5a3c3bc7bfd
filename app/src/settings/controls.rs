//! The hotkeys: what they do, and binding them.

use engine::account::{Hotkey, SettingFault};
use engine::codex::Bag;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::Row;
use crate::autoplay::AutoplayState;
use crate::navigation::{Navigation, WindowId};
use crate::session::Game;
use crate::ui::{Keyboard, is_chord, key_names, on_hotkey};

/// The hotkeys that work everywhere, except under a question or a scene that must run its course.
pub fn bind_hotkeys(game: Game) {
    let navigation = Navigation::get();
    let autoplay = AutoplayState::get();
    let is_free = move || game.shell.depth() <= usize::from(navigation.window.read().is_some());
    on_hotkey(Hotkey::Autoplay, move || is_free().then(|| autoplay.toggle()).is_some());
    for (hotkey, window) in
        [(Hotkey::Equipment, WindowId::Equipment), (Hotkey::Inventory, WindowId::Bag(Bag::Inventory))]
    {
        let flip =
            move || navigation.window.update(|open| *open = Some(window).filter(|_| *open != Some(window)));
        on_hotkey(hotkey, move || is_free().then(flip).is_some());
    }
}

#[component]
pub fn Controls() -> impl IntoView {
    view! {
        <p class="settings-aside">
            "Press a binding, then its new key. A key that is in use moves over; Backspace leaves it unbound."
        </p>
        {Hotkey::GENERAL.map(|hotkey| view! { <Binding hotkey /> })}
        <h4 class="eyebrow">"In battle"</h4>
        {Hotkey::IN_BATTLE.map(|hotkey| view! { <Binding hotkey /> })}
        <p class="settings-aside">"← → and Enter choose a target, ↑ ↓ turn to another unit, and Esc stops aiming."</p>
    }
}

fn name_and_note(hotkey: Hotkey) -> (&'static str, &'static str) {
    match hotkey {
        Hotkey::Autoplay => ("Autoplay", "Switches it on or off."),
        Hotkey::Equipment => ("Equipment", "Opens or closes the window."),
        Hotkey::Inventory => ("Inventory", "Opens or closes the window."),
        Hotkey::Lock => ("Lock", "Locks or unlocks the tile that you are on."),
        Hotkey::Move1 => ("First Move", "Also the first target."),
        Hotkey::Move2 => ("Second Move", "Also the second target."),
        Hotkey::Move3 => ("Third Move", "Also the third target."),
        Hotkey::Move4 => ("Fourth Move", ""),
        Hotkey::Ultimate => ("Ultimate", ""),
        Hotkey::Repeat => ("Repeat", "Gives the last orders again."),
        Hotkey::Log => ("Combat Log", "Opens or closes it."),
        Hotkey::LockIn => ("Finish Orders", "Enter always does too."),
        Hotkey::TakeBack => ("Take Back", "Backspace always does too."),
    }
}

#[component]
fn Binding(hotkey: Hotkey) -> impl IntoView {
    let (game, keyboard, (name, note)) = (Game::get(), Keyboard::get(), name_and_note(hotkey));
    let listening = RwSignal::new(false);
    let hear = move |event: KeyboardEvent| {
        // By its place, if it goes by that, so that the binding holds when the layout is switched.
        let mut names = key_names(&event).into_iter();
        let key = if event.shift_key() { names.next() } else { names.next_back() }.unwrap_or_default();
        if !listening.get_untracked()
            || is_chord(&event)
            || event.repeat()
            || matches!(key.as_str(), "tab" | "shift")
        {
            return;
        }
        event.prevent_default();
        event.stop_propagation();
        let mut changed = game.settings.get_untracked();
        let bound = match key.as_str() {
            "escape" => Ok(()),
            "backspace" => changed.bind(hotkey, None),
            key => {
                key.parse().map_err(|_| SettingFault::NotAKey).and_then(|key| changed.bind(hotkey, Some(key)))
            }
        };
        if let Err(fault) = bound {
            return game.shell.notify(fault.to_string());
        }
        game.configure(|settings| *settings = changed);
        listening.set(false);
    };
    let shown = move || match keyboard.label(hotkey) {
        _ if listening.get() => "Press a key…".to_owned(),
        label => label.unwrap_or_else(|| "Unbound".to_owned()),
    };
    // Safari does not focus a button that is clicked.
    let button = NodeRef::<leptos::html::Button>::new();
    let listen = move |_| {
        button.get_untracked().map(|button| button.focus());
        listening.update(|listening| *listening = !*listening);
    };
    view! {
        <Row name note>
            <button
                type="button"
                class="toggle binding"
                node_ref=button
                aria-pressed=move || listening.get().to_string()
                on:click=listen
                on:keydown=hear
                on:blur=move |_| _ = listening.try_set(false)
            >
                {shown}
            </button>
        </Row>
    }
}
