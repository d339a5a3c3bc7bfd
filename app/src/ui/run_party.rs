//! A run's party, with its wounds.

use engine::account::Run;
use engine::battle::Fighter;
use leptos::prelude::*;

use super::art::{self, Size};
use super::{Bar, Tile, format, type_medals};

pub fn run_party(run: &Run) -> AnyView {
    view! { <ul class="run-party" data-anchor="run-party">{run.fighters().iter().map(member).collect_view()}</ul> }.into_any()
}

fn member(fighter: &Fighter) -> AnyView {
    let hp = if fighter.is_fallen { 0 } else { fighter.opening_hp.unwrap_or(fighter.max_hp) };
    let health = if fighter.is_fallen {
        "Fallen".to_owned()
    } else {
        format!("{} / {}", format::stat(hp), format::stat(fighter.max_hp))
    };
    let moves = fighter
        .ultimate
        .iter()
        .chain(&fighter.moves)
        .map(|known| format!("{}: {}", known.name, format::move_lines(known, fighter.potency).1));
    let tip = moves.collect::<Vec<_>>().join("\n");
    view! {
        <li class:fallen=fighter.is_fallen tabindex="0" data-tip=tip>
            <Tile src=art::figure(&fighter.figure, Size::Tile) grade=Some(fighter.figure.grade()) />
            <div>
                <p><b>{fighter.name.clone()}</b>{type_medals(fighter.types)}</p>
                <Bar kind="ally" share={f64::from(hp) / f64::from(fighter.max_hp.max(1))}>{health}</Bar>
            </div>
        </li>
    }
    .into_any()
}
