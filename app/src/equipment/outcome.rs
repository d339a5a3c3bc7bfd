//! What a whole new loadout would do to the hero's moves, and the part of it that cannot be done.

use engine::account::{Account, PartySlot, Slot};
use engine::codex::Codex;
use engine::door::Report;
use engine::gear::{Fitting, Loadout, Role, Skipped};
use leptos::prelude::*;

use crate::session::Game;
use crate::ui::{Looks, format};

/// A sentence, unless the moves stay as they are.
pub fn move_changes(codex: &Codex, account: &Account, fitting: &Fitting) -> Option<String> {
    let (before, after) =
        (Loadout::of(codex, account).ok()?, Loadout::of(codex, &fitting.imagine(account)).ok()?);
    let [old, new] = [&before, &after]
        .map(|loadout| format::list(loadout.hero_moves().iter().map(|known| known.name.clone()).collect()));
    let warning = if after.hero_can_attack() { "" } else { " None of them is an attack." };
    (old != new).then(|| format!("Your moves will be {new}, in place of {old}.{warning}"))
}

pub fn skipped_line(codex: &Codex, account: &Account, Skipped { role, wanted, reason }: &Skipped) -> String {
    let place = match *role {
        Role::Party(PartySlot::First) => "First creature".to_owned(),
        Role::Party(PartySlot::Second) => "Second creature".to_owned(),
        Role::Piece(slot) => format::slot_name(slot).to_owned(),
        Role::Soul(slot) => format!("{} soul", format::slot_name(Slot::Gear(slot))),
    };
    match wanted.map(|uid| account.things.get(&uid)) {
        Some(Some(thing)) => format!("{place}: {} is left off. {reason}", Looks::of_thing(codex, thing).name),
        Some(None) => format!("{place}: skipped. {reason}"),
        None => format!("{place}: not taken off. {reason}"),
    }
}

pub fn announce_skipped(game: Game, report: &Report) {
    if let Report::Skipped(skipped) = report {
        let account = game.account.read_untracked();
        let lines: Vec<_> =
            skipped.iter().map(|skipped| skipped_line(game.codex, &account, skipped)).collect();
        game.shell.notify(lines.join("\n"));
    }
}
