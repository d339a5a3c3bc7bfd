//! The analytics switch, and the ways to reach the game's keepers.

use leptos::prelude::*;

use super::Row;
use super::options::{self, Options};
use crate::menu::Pane;
use crate::state::Game;
use crate::ui::Button;

#[component]
pub fn Support() -> impl IntoView {
    let game = Game::get();
    view! {
        <Options of=options::PRIVACY />
        <Row name="Report" note="A bug, a suggestion or anything else.">
            <Button anchor="settings-report" on_press=move || game.pane.set(Some(Pane::Report))>"Write"</Button>
        </Row>
        <Row name="Codex Site" note="Every creature, floor and table. You can rate creatures there.">
            <a class="plate button" href="/codex" target="_blank">"Open"</a>
        </Row>
    }
}
