//! What a victory dropped, and what became of each piece.

use engine::gear::{Fate, Salvage};
use engine::tower::{Source, Spoil};
use engine::units::Currency;
use leptos::prelude::*;

use crate::state::Game;
use crate::ui::{Amount, Looks, Tile, grade_class};

#[component]
pub fn Spoils(ichor: u32, scrap: u32, spoils: Vec<Spoil>) -> impl IntoView {
    let codex = Game::get().codex;
    let rows = spoils.into_iter().map(|Spoil { loot, source, fate }| {
        let Looks { name, tile, grade } = Looks::of(codex, &loot);
        let notes = [grade.map(|grade| grade.to_string()), source_note(source).map(str::to_owned), fate_note(&fate)];
        view! {
            <li class=grade.map(grade_class)>
                <Tile src=tile grade />
                <p><b class="haloed">{name}</b><small>{notes.into_iter().flatten().collect::<Vec<_>>().join(" · ")}</small></p>
            </li>
        }
    });
    view! {
        <ul class="spoils">
            <li><b><Amount currency=Currency::Ichor amount=ichor.into() /></b></li>
            {(scrap > 0).then(|| view! {
                <li><b><Amount currency=Currency::Scrap amount=scrap.into() /></b><small>{source_note(Source::Opening)}</small></li>
            })}
            {rows.collect_view()}
        </ul>
    }
}

fn source_note(source: Source) -> Option<&'static str> {
    match source {
        Source::Drop => None,
        Source::Boss => Some("Boss hoard"),
        Source::FirstWin => Some("First-win bonus"),
        Source::FirstClear => Some("First clear"),
        Source::Opening => Some("Gift of the tower"),
    }
}

fn fate_note(fate: &Fate) -> Option<String> {
    let paid = |salvage: &Salvage| {
        salvage
            .0
            .iter()
            .map(|(currency, amount)| format!("{amount} {currency}"))
            .collect::<Vec<_>>()
            .join(" and ")
    };
    match fate {
        Fate::Bagged => None,
        Fate::Held(None) => Some("Bag full: held until there is room".to_owned()),
        Fate::Held(Some(shed)) => Some(format!("Bag full: held. The poorest held piece paid {}", paid(shed))),
        Fate::Dismantled(salvage) => Some(format!("Bag full: dismantled for {}", paid(salvage))),
        Fate::Filtered(salvage) => Some(format!("Dismantled as it dropped, for {}", paid(salvage))),
    }
}
