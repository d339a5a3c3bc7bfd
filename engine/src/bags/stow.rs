//! Puts loot away. A full bag destroys nothing that the player would miss.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::held::{protected, would_be_protected};
use crate::account::{Kind, Place};
use crate::draft::Draft;
use crate::gear::{Salvage, salvage};
use crate::refusal::Refusal;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Spoil {
    pub loot: Kind,
    pub source: Source,
    pub fate: Fate,
    /// The held thing that was dismantled so that this one could wait.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub displaced: Option<Kind>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Drop,
    Boss,
    FirstWin,
    FirstClear,
    Opening,
    Run,
}

impl Source {
    pub fn is_once_only(self) -> bool {
        matches!(self, Self::FirstWin | Self::FirstClear | Self::Opening | Self::Run)
    }
}

/// What became of a piece of loot.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Bagged,
    /// It waits for room. If it displaced something, that paid this.
    Held(Option<Salvage>),
    /// Its bag was full.
    Dismantled(Salvage),
    /// The player has asked for such drops to be dismantled.
    Filtered(Salvage),
}

/// Gives something that no filter catches and no full bag dismantles.
pub(crate) fn grant(draft: &mut Draft, gift: Kind) {
    if put_on_stack(draft, &gift).is_none() {
        let has_room = draft.account().free_slots(gift.bag()) > 0;
        draft.mint(gift, if has_room { Place::Bag } else { Place::Held { kept: true } });
    }
}

pub(crate) fn stow(draft: &mut Draft, loot: Kind, source: Source) -> Result<Spoil, Refusal> {
    let (fate, displaced) = if let Some(place) = put_on_stack(draft, &loot) {
        (if place == Place::Bag { Fate::Bagged } else { Fate::Held(None) }, None)
    } else if !source.is_once_only() && draft.account().bags.drop_filter.catches(draft.codex, &loot) {
        let paid = salvage(draft.codex, &loot);
        paid.pay(draft)?;
        (Fate::Filtered(paid), None)
    } else if draft.account().free_slots(loot.bag()) > 0 {
        draft.mint(loot.clone(), Place::Bag);
        (Fate::Bagged, None)
    } else {
        hold_or_dismantle(draft, &loot, source)?
    };
    Ok(Spoil { loot, source, fate, displaced })
}

/// Answers where the stack lies, if there is one that takes it.
fn put_on_stack(draft: &mut Draft, loot: &Kind) -> Option<Place> {
    let mut things = draft.account().things.values();
    let (uid, place, kind) =
        things.find_map(|thing| Some((thing.uid, thing.place, thing.kind.stacked_with(loot)?)))?;
    draft.edit_thing(uid, |stack| stack.kind = kind);
    Some(place)
}

fn hold_or_dismantle(
    draft: &mut Draft,
    loot: &Kind,
    source: Source,
) -> Result<(Fate, Option<Kind>), Refusal> {
    let codex = draft.codex;
    let kept = source != Source::Drop || matches!(loot, Kind::Keys(_) | Kind::Consumables(_));
    if !(kept
        || loot.grade() >= Some(codex.rules.held_grade)
        || would_be_protected(codex, draft.account(), loot))
    {
        return Ok((Fate::Dismantled(overflow(draft, loot)?), None));
    }
    let newcomer = draft.mint(loot.clone(), Place::Held { kept });

    let account = draft.account();
    if account.held().count() <= codex.rules.held_limit.into() {
        return Ok((Fate::Held(None), None));
    }
    let protected = protected(codex, account);
    let spare = account.held().filter(|thing| !protected.contains(&thing.uid));
    let Some(poorest) = spare.min_by_key(|thing| (thing.kind.grade(), Reverse(thing.uid))).cloned() else {
        return Ok((Fate::Held(None), None));
    };
    draft.burn(poorest.uid);
    let paid = overflow(draft, &poorest.kind)?;
    Ok(if poorest.uid == newcomer {
        (Fate::Dismantled(paid), None)
    } else {
        (Fate::Held(Some(paid)), Some(poorest.kind))
    })
}

/// Pays for what found no room, and counts it for the mark on the floor.
fn overflow(draft: &mut Draft, lost: &Kind) -> Result<Salvage, Refusal> {
    let paid = salvage(draft.codex, lost);
    paid.pay(draft)?;
    draft.edit_bags(|bags| bags.overflow.entry(lost.bag()).or_default().add(lost.grade(), &paid.0));
    Ok(paid)
}
