//! How a candidate in a picker would move the odds.

use engine::account::Spot;
use engine::gear::Fitting;
use leptos::prelude::*;
use sim::Forecast;

use super::{METHOD, chance_figure, fighters, forecast, own_forecast};
use crate::session::Game;

/// The chance on the highest open wild floor and against the next boss, now and with `candidate`.
#[component]
pub fn OddsShift(#[prop(into)] candidate: Signal<Option<Fitting>>) -> impl IntoView {
    let game = Game::get();
    let codex = game.codex;
    let party = game.select(move |account| fighters(game, &candidate.read().as_ref()?.imagine(account)));

    let open = game.account.read_untracked().climb.open;
    let frontier = open.floor(codex);
    let (wild, den) = (codex.floors.nearest_wild(frontier), codex.floors.next_boss(frontier));
    let wild = match open {
        Spot::Abyss => ("The Abyss".to_owned(), open),
        Spot::Floor(_) => (format!("Floor {wild}"), Spot::Floor(wild)),
    };
    let boss = codex.boss(den).map(|boss| (boss.row.name.clone(), Spot::Floor(den)));

    let rows = [Some(wild), boss].into_iter().flatten().map(|(name, spot)| {
        let (now, then) = (own_forecast(game, spot), forecast(game, party.into(), spot));
        let figure = |forecast: Forecast| chance_figure(forecast.chance());
        view! {
            <span>
                {name}" "{move || now.get().map(figure)}
                {move || then.get().map(|then| view! { " → "{figure(then)} })}
            </span>
        }
    });
    view! { <p class="odds odds-shift" data-anchor="odds-shift" data-tip=METHOD><small>"Chance to win"</small>{rows.collect_view()}</p> }
}
