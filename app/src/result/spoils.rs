//! What a victory dropped, and what became of each piece.

use engine::account::Kind;
use engine::bags::{Fate, Source, Spoil};
use engine::gear::is_upgrade;
use engine::units::Currency;
use leptos::prelude::*;

use crate::session::Game;
use crate::ui::{Amount, Looks, Tile, fate_note, grade_class, upgrade_mark, wanted_mark};

#[component]
pub fn Spoils(ichor: u32, scrap: u32, scrap_source: Source, spoils: Vec<Spoil>) -> impl IntoView {
    let game = Game::get();
    let (codex, account) = (game.codex, game.account.read_untracked());
    let rows = (1_u32..).zip(spoils).map(|(number, spoil)| {
        let Looks { name, tile, grade } = Looks::of(codex, &spoil.loot);
        let notes = [grade.map(|grade| grade.to_string()), source_note(spoil.source).map(str::to_owned), fate_note(codex, &spoil)];
        let is_kept = matches!(spoil.fate, Fate::Bagged | Fate::Held(_));
        let is_better = is_kept && is_upgrade(codex, &account, &spoil.loot);
        let is_wanted = matches!(spoil.loot, Kind::Egg(egg) if account.wants(egg.hatches.line));
        view! {
            <li class=grade.map(grade_class) style=format!("--number:{number}")>
                <Tile src=tile grade>{is_better.then(upgrade_mark)}{is_wanted.then(wanted_mark)}</Tile>
                <p><b class="haloed">{name}</b><small>{notes.into_iter().flatten().collect::<Vec<_>>().join(" · ")}</small></p>
            </li>
        }
    });
    view! {
        <ul class="spoils" tabindex="0" aria-label="Spoils">
            {(ichor > 0).then(|| view! { <li><b><Amount currency=Currency::Ichor amount=ichor.into() /></b></li> })}
            {(scrap > 0).then(|| view! {
                <li><b><Amount currency=Currency::Scrap amount=scrap.into() /></b><small>{source_note(scrap_source)}</small></li>
            })}
            {rows.collect_view()}
        </ul>
    }
}

fn source_note(source: Source) -> Option<&'static str> {
    match source {
        Source::Drop | Source::Run => None,
        Source::Boss => Some("Boss hoard"),
        Source::FirstWin => Some("First-win bonus"),
        Source::FirstClear => Some("First clear"),
        Source::Opening => Some("Gift of the tower"),
    }
}
