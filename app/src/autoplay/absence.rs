//! Autoplay while the player is elsewhere: desktop notifications, and the report on their return.

use engine::autoplay::Findings;
use leptos::prelude::*;

use super::AutoplayState;
use crate::browser::{notification, steady_millis};
use crate::navigation::{Navigation, WindowId};
use crate::session::Game;
use crate::ui::page_is_hidden;

/// After a shorter absence the report waits to be asked for.
const LONG_ABSENCE_MILLIS: f64 = 120_000.0;

pub(super) fn watch(autoplay: AutoplayState) {
    let (game, navigation, hidden) = (autoplay.game, Navigation::get(), page_is_hidden());
    Effect::new(move |hidden_since: Option<Option<f64>>| {
        if hidden.get() {
            return Some(steady_millis());
        }
        let was_long =
            hidden_since.flatten().is_some_and(|since| steady_millis() - since >= LONG_ABSENCE_MILLIS);
        if was_long
            && untrack(|| autoplay.news() > 0 && !game.shell.is_covered() && !navigation.in_match.get())
        {
            navigation.open(WindowId::Findings);
        }
        None
    });
    Effect::new(move || {
        if let Some(cause) = game.connection.halt().filter(|_| autoplay.engaged.get_untracked()) {
            notify(game, &format!("Autoplay stopped. {cause}"));
        }
    });
}

/// Only if the player has asked for it, and is not looking at the game.
pub(super) fn notify(game: Game, text: &str) {
    if game.settings.read_untracked().guidance.desktop_notice && document().has_focus() != Ok(true) {
        notification::show("Herumon Tower", text);
    }
}

impl AutoplayState {
    /// How many things the report has to tell of.
    pub(super) fn news(self) -> usize {
        self.findings.read().as_ref().map_or(0, Findings::news)
    }
}
