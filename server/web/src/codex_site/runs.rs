//! The Daily Trial, gauntlets and draft duels, with every relic and elite trait.

use std::sync::Arc;

use axum::extract::State;
use doors::display::format::{floors, percent};
use doors::display::runs::{pay, relic_text};
use engine::codex::{Codex, RelicRow, RewardKind, RunFoes, RunMode, RunReward};
use engine::runs::fight_floors;
use leptos::prelude::*;
use service::Game;

use crate::cells;
use crate::kit::Page;
use crate::kit::cards::{boss_link, cluster, flavour, icon, prose};
use crate::kit::parts::{facts, panel, table, text};

const PATH: &str = "/codex/runs";

pub async fn page(State(game): State<Arc<Game>>) -> Page {
    let codex = game.codex();
    let mut parts: Vec<_> =
        codex.runs.modes.iter().map(|mode| panel(&mode.row.name, figures(&codex, mode))).collect();
    let relics = codex
        .runs
        .relics
        .iter()
        .map(|relic| cells![relic_name(relic), prose(relic_text(&relic.at_strength(1.0)))]);
    let traits =
        codex.runs.elite_traits.iter().map(|elite| cells![text(&elite.name), prose(elite.describe())]);
    parts.push(panel("Relics", table(["Relic", "For the whole party"], relics)));
    parts.push(panel("Elite traits", table(["Trait", "The elite"], traits)));
    super::page(PATH, "Runs", parts)
}

pub fn relic_name(relic: &RelicRow) -> AnyView {
    cluster([icon(&relic.icon), text(&relic.name)])
}

pub fn figures(codex: &Codex, mode: &RunMode) -> AnyView {
    let row = &mode.row;
    let after =
        row.after.as_ref().and_then(|id| codex.run_mode(id)).map(|before| ("After", text(&before.row.name)));
    let always = [
        ("From floor", text(row.best_floor)),
        ("Party", text(row.party)),
        ("Level", text(row.level)),
        ("Paid", text(row.cadence)),
    ];
    let fights = mode.fights.iter().map(|fight| {
        let homes = fight_floors(codex, fight);
        let foes = match fight.foes {
            RunFoes::Boss => {
                cluster(homes.iter().filter_map(|&den| codex.boss(den)).map(|boss| boss_link(codex, boss)))
            }
            RunFoes::Wild => prose(format!("Creatures. {}", floors(&homes))),
        };
        cells![text(fight.number), foes, pay(codex, mode, fight, None).map(prose)]
    });
    cells![
        flavour(&row.description),
        facts(always.into_iter().chain(after)),
        (!mode.fights.is_empty()).then(|| table(["Fight", "Foes", "A win pays"], fights)),
        (!mode.rewards.is_empty()).then(|| rewards(&mode.rewards)),
    ]
    .into_any()
}

fn rewards(rows: &[RunReward]) -> AnyView {
    let row = |reward: &RunReward| {
        let total: f64 =
            rows.iter().filter(|other| other.card == reward.card).map(|other| other.weight).sum();
        let what = match reward.kind {
            RewardKind::Relic => "A relic, at this share of its strength",
            RewardKind::Recruit => "A new creature, with this share of its HP",
            RewardKind::Move => "A move for the hero, stronger by this",
            RewardKind::Grade => "A grade: one unit's HP, Attack and Defense grow by this",
            RewardKind::Heal => "Those who stand regain this share of their HP",
            RewardKind::Raise => "Everyone below this share of their HP rises to it",
        };
        let [chance, amount, elite] =
            [reward.weight / total, reward.amount, reward.elite_amount].map(percent);
        cells![text(reward.card), chance, prose(what.to_owned()), amount, elite]
    };
    table(["Card", "Chance", "Reward", "Amount", "After an elite"], rows.iter().map(row))
}
