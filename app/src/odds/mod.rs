//! The chance to win, found by running the engine in the browser.

mod shift;

use std::time::Duration;

use engine::account::{Account, Spot};
use engine::battle::Fighter;
use engine::gear::party;
use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;
pub use shift::OddsShift;
use sim::{Forecast, Forecaster};

use crate::browser::sleep;
use crate::session::Game;
use crate::ui::format;

/// Rounds played between two chances for the browser to draw: a few milliseconds' worth.
const SLICE: u32 = 800;
const METHOD: &str = "From 1,000 battles that your party fought here on autoplay, in this browser.";

type Party = Option<[Fighter; 3]>;

/// Follows `party`'s chances at a spot. Empty while the battles are being fought.
fn forecast(game: Game, party: Signal<Party>, spot: Spot) -> RwSignal<Option<Forecast>> {
    let result = RwSignal::new(None);
    let conditions = game.select(move |account| (account.settings.play.orders, account.climb.depth_at(spot)));
    Effect::new(move || {
        result.set(None);
        let (Some(party), (settings, depth)) = (party.get(), conditions.get()) else { return };
        spawn_local_scoped_with_cancellation(async move {
            let mut forecaster = Forecaster::new(game.codex, party, settings, spot.floor(game.codex), depth);
            let mut so_far = Some(Forecast::default());
            while so_far.is_some_and(|so_far| so_far.battles < Forecast::BATTLES) {
                sleep(Duration::ZERO).await;
                so_far = forecaster.fight_until(Forecast::BATTLES, SLICE).ok();
            }
            result.try_set(so_far);
        });
    });
    result
}

fn fighters(game: Game, account: &Account) -> Party {
    party(game.codex, account).ok().map(|(fighters, _)| fighters)
}

fn own_forecast(game: Game, spot: Spot) -> RwSignal<Option<Forecast>> {
    forecast(game, game.select(move |account| fighters(game, account)).into(), spot)
}

/// A chance in the colour of its promise.
pub fn chance_figure(chance: f64) -> AnyView {
    let tone = match chance {
        0.85.. => "odds-good",
        0.5.. => "odds-fair",
        _ => "odds-poor",
    };
    view! { <b class=tone>{format::chance(chance)}</b> }.into_any()
}

/// The party's chance at a spot and, on a wild floor still to be cleared, the battles that will take.
#[component]
pub fn Odds(spot: Spot, class: &'static str) -> impl IntoView {
    let game = Game::get();
    let forecast = own_forecast(game, spot);
    let run = game.select(move |account| {
        let (climb, floor) = (&account.climb, spot.floor(game.codex));
        let streak = if climb.spot == spot { climb.streak() } else { 0 };
        let ahead = spot >= climb.open && game.codex.boss(floor).is_none();
        ahead.then(|| (streak, spot.streak_goal(game.codex)))
    });
    let words = move || {
        let forecast = forecast.get()?;
        let effort = run.get().map(|(streak, goal)| match forecast.battles_to_clear(streak, goal).round() {
            battles @ ..1000.0 => format!("about {} to clear", format::plural(battles as u32, "battle")),
            _ => "over 1,000 battles to clear".to_owned(),
        });
        Some(view! { <span>{chance_figure(forecast.chance())}" to win"</span><small>{effort}</small> })
    };
    view! { <p class=format!("odds {class}") data-anchor="odds" data-tip=METHOD>{words}</p> }
}
