//! The buttons at a mode's entrance.

use engine::codex::{Cadence, RunMode};
use engine::door::StartRun;
use leptos::prelude::*;

use crate::navigation::{Navigation, RunsPage, WindowId};
use crate::session::Game;
use crate::ui::{Button, format};

#[component]
pub(super) fn StartButtons(mode: &'static RunMode) -> impl IntoView {
    let (game, navigation, row) = (Game::get(), Navigation::get(), &mode.row);
    let open = move || navigation.open(WindowId::Runs(RunsPage::Latest));
    let start = move |practice: bool, class, anchor: &'static str, label: &'static str| {
        let door = move || StartRun { mode: row.id.clone(), practice };
        let objection = Signal::derive(move || game.objection(&door()));
        view! { <Button class anchor spends="a run" objection on_press=move || game.act_then(door(), move |_| open())>{label}</Button> }
    };
    let latest = game.select(move |account| {
        let run = account.runs.latest.as_ref()?;
        Some((run.mode == row.id, run.ending().is_some(), run.name(game.codex)))
    });
    let buttons = move || {
        match latest.get() {
        Some((_, false, name)) => view! { <Button class="primary" anchor="run-continue" on_press=open>{format!("Resume {name}")}</Button> }.into_any(),
        latest => view! {
            {start(false, "primary", "run-start", if row.ranked { "Ranked run" } else { "Paid run" })}
            {start(true, "", "run-practice", "Practice")}
            {latest.is_some_and(|(is_own, ..)| is_own).then(|| view! { <Button anchor="run-last" on_press=open>"Last run"</Button> })}
        }
        .into_any(),
    }
    };
    let state = move || {
        let now = game.connection.now();
        let left = format::span(mode.period_ends(now).millis_since(now));
        let period = if row.cadence == Cadence::Weekly { "This week's" } else { "Today's" };
        match mode.has_paid_run_left(game.situation(&game.account.read())) {
            _ if row.cadence == Cadence::Never => "It pays nothing.".to_owned(),
            true => format!("{period} paid run is yours for another {left}."),
            false => format!("{period} paid run is used. The next comes in {left}."),
        }
    };
    view! { <footer class="run-start"><p data-anchor="run-state">{state}</p><div>{buttons}</div></footer> }
}
