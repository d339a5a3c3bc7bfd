//! The way back to a run that waits between two fights.

use leptos::prelude::*;

use crate::navigation::{Navigation, RunsPage, WindowId};
use crate::session::Game;
use crate::ui::{Button, Icon};

#[component]
pub(super) fn RunMark() -> impl IntoView {
    let (game, navigation) = (Game::get(), Navigation::get());
    let name = game.select(move |account| Some(account.runs.under_way()?.name(game.codex)));
    let open = move || navigation.open(WindowId::Runs(RunsPage::Latest));
    move || {
        name.get().map(|name| view! { <Button class="run-mark" anchor="run-resume" on_press=open><Icon name="bonus" />{format!("Resume {name}")}</Button> })
    }
}
