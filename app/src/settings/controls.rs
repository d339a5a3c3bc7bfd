//! The hotkeys: what they do, and binding them.

use engine::account::Hotkey;
use engine::codex::Bag;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::Row;
use crate::autoplay::AutoplayState;
use crate::battle::KEY_HELP;
use crate::navigation::{Navigation, WindowId};
use crate::session::Game;
use crate::ui::on_key;

/// Runs `press` at a hotkey, for as long as the calling component lives. It answers whether it acted.
pub fn on_hotkey(hotkey: Hotkey, press: impl Fn() -> bool + 'static) {
    let game = Game::get();
    on_key(move |key| untrack(|| game.settings.get().hotkeys.meaning(key) == Some(hotkey) && press()));
}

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
        {Hotkey::ALL.map(|hotkey| view! { <Binding hotkey /> })}
        <p class="settings-aside">
            "Press a binding, then its new key. A key that is in use moves over; Backspace leaves it unbound."
        </p>
        <h4 class="eyebrow">"In battle"</h4>
        <p class="settings-aside">{KEY_HELP}</p>
    }
}

#[component]
fn Binding(hotkey: Hotkey) -> impl IntoView {
    let game = Game::get();
    let (name, note) = match hotkey {
        Hotkey::Autoplay => ("Autoplay", "Switches it on or off."),
        Hotkey::Equipment => ("Equipment", "Opens or closes the window."),
        Hotkey::Inventory => ("Inventory", "Opens or closes the window."),
        Hotkey::Lock => ("Lock", "Locks or unlocks the tile under the pointer."),
    };
    let listening = RwSignal::new(false);
    let hear = move |event: KeyboardEvent| {
        let key = event.key().to_lowercase();
        let is_chord = event.ctrl_key() || event.alt_key() || event.meta_key();
        if !listening.get_untracked() || is_chord || event.repeat() || matches!(key.as_str(), "tab" | "shift")
        {
            return;
        }
        event.prevent_default();
        event.stop_propagation();
        let mut hotkeys = game.settings.read_untracked().hotkeys;
        match key.as_str() {
            "escape" => {}
            "backspace" => hotkeys.unbind(hotkey),
            key => {
                if let Err(fault) = hotkeys.bind(hotkey, key) {
                    return game.shell.notify(fault.to_string());
                }
            }
        }
        game.configure(|settings| settings.hotkeys = hotkeys);
        listening.set(false);
    };
    let shown = move || match game.settings.read().hotkeys.key(hotkey) {
        _ if listening.get() => "Press a key…".to_owned(),
        Some(key) => key.to_uppercase().collect(),
        None => "Unbound".to_owned(),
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
