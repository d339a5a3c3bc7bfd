//! The browser's Back. It closes the innermost layer, and asks before it leaves a running autoplay.
//!
//! Each of those gets an entry in the history as it begins, since a browser skips entries that were added
//! without a gesture. An entry outlasts its layer, and is used again by the next.

use leptos::ev;
use leptos::prelude::*;

use crate::session::Connection;
use crate::ui::{Question, Shell, listen};

/// As much of autoplay as Back needs, so that the rest stays out of the first download.
#[derive(Clone, Copy)]
pub struct AutoplaySwitch {
    pub is_running: Signal<bool>,
    pub stop: Callback<()>,
}

/// There is no `autoplay` until a character plays.
pub fn answer_back(shell: Shell, connection: Connection, autoplay: RwSignal<Option<AutoplaySwitch>>) {
    let wanted = Memo::new(move |_| match connection.halt() {
        Some(_) => 0,
        None => shell.depth() + usize::from(autoplay.get().is_some_and(|autoplay| autoplay.is_running.get())),
    });
    let entries = RwSignal::new(current_entry());
    Effect::new(move || {
        for entry in entries.get() + 1..=wanted.get() {
            window().history().and_then(|history| history.push_state(&entry.into(), "")).ok();
            *entries.write_untracked() = entry;
        }
    });
    let agree = Callback::new(move |()| {
        if let Some(autoplay) = autoplay.get_untracked() {
            autoplay.stop.run(());
        }
        go_back();
    });
    listen(ev::popstate, move |_| {
        let went_back = current_entry() < entries.get_untracked();
        if went_back && wanted.get_untracked() == 0 {
            go_back();
        } else if went_back && !shell.close_layer() {
            let body = ViewFn::from(|| "Autoplay runs only while the game is open.");
            shell.ask(Question { title: "Leave the game?".into(), body, verb: "Stop and leave", agree });
        }
        entries.set(current_entry());
    });
}

/// How many of the game's own entries lie behind the page.
fn current_entry() -> usize {
    window()
        .history()
        .and_then(|history| history.state())
        .ok()
        .and_then(|state| state.as_f64())
        .unwrap_or(0.0) as usize
}

fn go_back() {
    window().history().and_then(|history| history.back()).ok();
}
