//! Puts loot away. A full bag loses nothing silently.

use serde::{Deserialize, Serialize};

use super::{Salvage, salvage};
use crate::account::{Bag, Kind, Place};
use crate::draft::Draft;
use crate::refusal::Refusal;

/// What became of a piece of loot.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Bagged,
    /// It waits for room. If the wait grew too long, the poorest thing waiting paid this.
    Held(Option<Salvage>),
    /// Its bag was full.
    Dismantled(Salvage),
    /// The player has asked for such drops to be dismantled.
    Filtered(Salvage),
}

/// `granted` marks loot that is given only once, and so is never dismantled unasked.
pub(crate) fn stow(draft: &mut Draft, loot: Kind, granted: bool) -> Result<Fate, Refusal> {
    let mut things = draft.account().things.values();
    if let Some((stack, kind)) = things.find_map(|thing| Some((thing, thing.kind.stacked_with(&loot)?))) {
        let (uid, fate) =
            (stack.uid, if stack.place == Place::Bag { Fate::Bagged } else { Fate::Held(None) });
        draft.edit_thing(uid, |stack| stack.kind = kind);
        return Ok(fate);
    }
    if !granted && draft.account().bags.drop_filter.catches(draft.codex, &loot) {
        let paid = salvage(draft.codex, &loot);
        paid.pay(draft)?;
        return Ok(Fate::Filtered(paid));
    }
    if draft.account().free_slots(loot.bag()) > 0 {
        draft.mint(loot, Place::Bag);
        return Ok(Fate::Bagged);
    }
    let kept = granted || matches!(loot, Kind::Keys(_) | Kind::Consumables(_));
    if kept || loot.grade() >= Some(draft.codex.rules.held_grade) {
        draft.mint(loot, Place::Held { kept });
        return shorten_held(draft).map(Fate::Held);
    }
    let paid = salvage(draft.codex, &loot);
    paid.pay(draft)?;
    Ok(Fate::Dismantled(paid))
}

fn shorten_held(draft: &mut Draft) -> Result<Option<Salvage>, Refusal> {
    let account = draft.account();
    let too_long = account.held().count() > draft.codex.rules.held_limit.into();
    let sheddable = account.things_at(Place::Held { kept: false }).filter(|thing| !thing.locked);
    let poorest = sheddable.min_by_key(|thing| thing.kind.grade());
    let Some(poorest) = poorest.filter(|_| too_long) else { return Ok(None) };
    let (uid, paid) = (poorest.uid, salvage(draft.codex, &poorest.kind));
    draft.burn(uid);
    paid.pay(draft)?;
    Ok(Some(paid))
}

/// Moves waiting things into whatever room there is, oldest first.
pub(crate) fn admit_held(draft: &mut Draft) {
    for bag in Bag::ALL {
        let account = draft.account();
        let held = account.held_for(bag);
        let admitted: Vec<_> = held.take(account.free_slots(bag)).map(|thing| thing.uid).collect();
        for uid in admitted {
            draft.edit_thing(uid, |thing| thing.place = Place::Bag);
        }
    }
}
