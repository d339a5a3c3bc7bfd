//! The Daily Trial's entrance.

use doors::display::runs::pay;
use engine::codex::{RunFight, TRIAL};
use leptos::prelude::*;

use super::board::{Board, Details};
use super::start::StartButtons;
use crate::session::Game;
use crate::ui::art::{self, Size};
use crate::ui::{Window, format};

const HELP: &str = "Nothing that you own counts here. The day's first attempt is ranked and paid, and later ones are \
practice. The board ranks fights won, then fewest rounds, then HP left. The day turns at midnight UTC.";

#[component]
pub(super) fn TrialWindow(close: Callback<()>) -> impl IntoView {
    let game = Game::get();
    let (codex, best) = (game.codex, game.account.read_untracked().climb.best);
    let mode = codex.run_mode(TRIAL)?;
    let prize = move |fight: &RunFight| {
        let words = pay(codex, mode, fight, Some(best))?;
        Some(view! { <li><b>{format::plural(fight.number, "win")}</b>{words}</li> })
    };
    let heroes = codex.classes.iter().map(move |class| {
        let stage = class.stage_at(mode.row.level).stage;
        view! { <img src=art::class(class.id, stage, Size::Full) alt="" /> }
    });
    let opened = RwSignal::new(None);
    let scene = art::scene(codex, codex.rules.apex_floor);
    Some(view! {
        <Window title=mode.row.name.clone() class="trial" help=HELP panes=&["The Trial", "The board"] close>
            <section class="trial-terms" data-pane="0">
                <div class="run-scene" style=format!("background-image:url({scene})")>{heroes.collect_view()}</div>
                <p>{mode.row.description.as_str()}</p>
                <h3 class="eyebrow">"A ranked run pays"</h3>
                <ul class="run-pay">{mode.fights.iter().filter_map(prize).collect_view()}</ul>
                <StartButtons mode />
            </section>
            <Board fights=mode.fights.len() opened />
        </Window>
        {move || opened.get().map(|(day, row)| view! { <Details day row close=Callback::new(move |()| opened.set(None)) /> })}
    })
}
