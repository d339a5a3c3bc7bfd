//! The end of a run's fight.

use doors::display::runs::fight_number;
use engine::bags::Source;
use engine::runs::RunResult;
use leptos::prelude::*;

use super::spoils::Spoils;
use crate::navigation::{Navigation, RunsPage, WindowId};
use crate::recap::{DefeatCause, Review};
use crate::session::Game;
use crate::sound::{self, Cue};
use crate::ui::run_party;

#[component]
pub(super) fn RunOutcome(result: RunResult, review: Review) -> impl IntoView {
    let (game, navigation, RunResult { won, scrap, spoils }) = (Game::get(), Navigation::get(), result);
    sound::play(if won { Cue::Victory } else { Cue::Defeat });
    on_cleanup(move || navigation.open(WindowId::Runs(RunsPage::Latest)));
    let run = game.account.read_untracked().runs.latest.clone()?;
    let body = if won {
        let pay = (scrap > 0 || !spoils.is_empty())
            .then(|| view! { <Spoils ichor=0 scrap scrap_source=Source::Run spoils /> });
        view! { {run_party(&run)}{pay} }.into_any()
    } else {
        view! { <DefeatCause review anchors="result" /><p class="result-advice">"The run ends here. What you have won stays yours."</p> }.into_any()
    };
    Some(
        view! { <p class="result-milestone">{fight_number(game.codex, &run, run.score.wins + u32::from(!won))}</p>{body} },
    )
}
