//! The paths before a fight, each with its foes and the party's odds.

use std::time::Duration;

use engine::account::{Path, Run};
use engine::battle::{Fighter, Side};
use engine::dice::{Dice, Seed};
use engine::runs::Choice;
use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;
use sim::runs::Player;

use super::run::Picker;
use crate::browser::sleep;
use crate::odds::chance_figure;
use crate::session::Game;
use crate::ui::art::{self, Size};
use crate::ui::{Icon, format, move_chip, type_medals, weaknesses};

const BATTLES: u32 = 300;
/// Fought between two chances for the browser to draw.
const SLICE: u32 = 50;
const METHOD: &str = "From 300 battles on autoplay, with your wounds. Good orders do better.";

pub(super) fn cards(picker: Picker, run: &Run, paths: &[Path]) -> AnyView {
    let (game, party) = (picker.game, run.fighters());
    let has_rewards = game.codex.run_mode(&run.mode).is_some_and(|mode| !mode.rewards.is_empty());
    let card = |(option, path): (u8, &Path)| {
        let figures =
            path.foes.iter().map(|foe| view! { <img src=art::figure(&foe.figure, Size::Full) alt="" /> });
        let signature =
            path.foes[0].signature.as_ref().map(|(name, rule)| format!("{name}: {}", rule.describe()));
        let note = |class: &'static str, icon: &'static str, line: String| view! { <li class=class><Icon name=icon />" "{line}</li> };
        let special = path.elite.clone().or(signature).map(|line| note("run-trait", "signature", line));
        let dangers =
            path.foes.iter().flat_map(|foe| weaknesses(foe, &party)).map(|line| note("loss", "anti", line));
        let openings =
            party.iter().flat_map(|own| weaknesses(own, &path.foes)).map(|line| note("gain", "anti", line));
        let is_elite = path.elite.is_some();
        view! {
            <div class="run-card run-path" class:elite=is_elite data-anchor="run-card">
                <div class="run-scene" style=format!("background-image:url({})", art::scene(game.codex, path.floor))>
                    {figures.collect_view()}
                    {is_elite.then(|| view! { <b class="chip">{if has_rewards { "Elite · stronger rewards" } else { "Elite" }}</b> })}
                </div>
                <ul class="run-foes">{path.foes.iter().map(foe).collect_view()}</ul>
                <ul class="run-notes" tabindex="0">{special}{dangers.chain(openings).collect_view()}<li>{path.tactics.describe()}</li></ul>
                <footer>{odds(game, run.clone(), path.clone())}{picker.button(Choice { option, target: None }, "Fight".to_owned())}</footer>
            </div>
        }
    };
    (0..).zip(paths).map(card).collect_view().into_any()
}

fn foe(fighter: &Fighter) -> AnyView {
    let moves = fighter
        .moves
        .iter()
        .map(|known| move_chip(known, fighter.potency).attr("tabindex", "0"))
        .collect_view();
    view! {
        <li>
            <p><b>{fighter.name.clone()}</b>{type_medals(fighter.types)}<small>{format!("{} HP · Speed {}", format::stat(fighter.max_hp), fighter.speed)}</small></p>
            <span class="chips">{moves}</span>
        </li>
    }
    .into_any()
}

fn odds(game: Game, run: Run, path: Path) -> AnyView {
    let outlook = RwSignal::new(None);
    let autoplay = Player::Autoplay(game.settings.read_untracked().play.orders);
    spawn_local_scoped_with_cancellation(async move {
        let (mut dice, mut wins, mut hp_left) = (Dice::new(Seed(0)), 0.0, 0.0);
        for fought in 0..BATTLES {
            if fought % SLICE == 0 {
                sleep(Duration::ZERO).await;
            }
            let Ok(battle) = autoplay.fight(game.codex, &run, &path, &mut dice) else { return };
            if battle.outcome() == Some(Side::Home) {
                wins += 1.0;
                hp_left += battle.hp_left(Side::Home);
            }
        }
        outlook.try_set(Some((wins / f64::from(BATTLES), (wins > 0.0).then(|| hp_left / wins))));
    });
    let words = move || {
        let (chance, hp_left) = outlook.get()?;
        Some(
            view! { {chance_figure(chance)}" to win"{hp_left.map(|left| format!(", with about {} of your HP", format::share(left)))} },
        )
    };
    view! { <p data-anchor="run-odds" data-tip=METHOD>{words}</p> }.into_any()
}
