//! The entrance to the gauntlets and the Mutant Den.

use std::time::Duration;

use doors::display::runs::pay;
use engine::codex::{RunFight, RunMode};
use engine::dice::{Dice, Seed};
use engine::gear::party;
use engine::runs::fight_floors;
use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;
use sim::runs::Depths;

use super::start::StartButtons;
use crate::browser::sleep;
use crate::odds::chance_figure;
use crate::session::Game;
use crate::ui::art::{self, Size};
use crate::ui::{Toggle, Window};

const HELP: &str = "Your party enters as it stands, and nothing that you do in your bags changes it until the run \
is over. Each gauntlet has one paid run a week, which is not saved up. The odds are from 400 runs on autoplay.";
/// Runs played between two chances for the browser to draw.
const SLICE: usize = 10;

#[component]
pub(super) fn GauntletsWindow(close: Callback<()>) -> impl IntoView {
    let game = Game::get();
    let modes: Vec<_> = game.codex.gauntlets().collect();
    let shown = RwSignal::new(
        untrack(|| modes.iter().rposition(|mode| game.lock_on_run(mode).is_none())).unwrap_or(0),
    );
    let tabs = modes.iter().enumerate().map(|(index, mode)| {
        view! { <Toggle class="tab" label=mode.row.name.clone() on=Signal::derive(move || shown.get() == index) press=move || shown.set(index) /> }
    });
    let tabs = tabs.collect_view();
    view! {
        <Window title="Gauntlets" class="gauntlets" help=HELP close>
            <nav class="tabs">{tabs}</nav>
            {move || modes.get(shown.get()).map(|&mode| page(game, mode))}
        </Window>
    }
}

fn page(game: Game, mode: &'static RunMode) -> AnyView {
    let (codex, best, depths) = (game.codex, game.account.read_untracked().climb.best, forecast(game, mode));
    let stop = move |fight: &RunFight| {
        let floor = *fight_floors(codex, fight).first()?;
        let (boss, wins) = (codex.boss(floor), usize::from(fight.number));
        let figure = boss.map(
            |boss| view! { <img src=art::boss(&boss.row.id, codex.is_apex(floor), Size::Full) alt="" /> },
        );
        Some(view! {
            <li>
                <div class="run-scene" style=format!("background-image:url({})", art::scene(codex, floor))>{figure}</div>
                <h3>{boss.map_or("Wild creatures", |boss| &boss.row.name)}</h3>
                <p data-anchor="gauntlet-odds">{move || depths.read().as_ref().map(|depths| view! { {chance_figure(depths.chance(wins))}" to get past" })}</p>
                <small>{pay(codex, mode, fight, Some(best)).map(|pay| format!("Pays {pay}."))}</small>
            </li>
        })
    };
    view! {
        <p class="gauntlet-terms"><b>{format!("Level {}", mode.row.level)}</b>{mode.row.description.as_str()}</p>
        <ol class="gauntlet-bosses">{mode.fights.iter().filter_map(stop).collect_view()}</ol>
        <StartButtons mode />
    }
    .into_any()
}

/// Empty while the runs are being played.
fn forecast(game: Game, mode: &'static RunMode) -> RwSignal<Option<Depths>> {
    let (forecast, orders) = (RwSignal::new(None), game.settings.read_untracked().play.orders);
    let party = party(game.codex, &game.account.read_untracked());
    spawn_local_scoped_with_cancellation(async move {
        let Ok((party, _)) = party else { return };
        let (mut depths, mut dice) = (Depths::default(), Dice::new(Seed(0)));
        for played in 0..Depths::RUNS {
            if played % SLICE == 0 {
                sleep(Duration::ZERO).await;
            }
            if depths.add(game.codex, mode, &party, orders, &mut dice).is_err() {
                return;
            }
        }
        forecast.try_set(Some(depths));
    });
    forecast
}
