//! The held list: what in it is protected, and how it shares the bags' room with the player.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::account::{Account, Kind, PartySlot, Place, Slot, Thing};
use crate::codex::{Bag, Base, Codex, ItemSlot};
use crate::draft::Draft;
use crate::gear::implicit_power;
use crate::refusal::Refusal;
use crate::units::Uid;

/// The held things that are never dismantled unasked.
pub fn protected(codex: &Codex, account: &Account) -> BTreeSet<Uid> {
    protected_among(codex, account, account.things.values().collect())
}

/// Whether a drop would be protected if it were held.
pub(super) fn would_be_protected(codex: &Codex, account: &Account, drop: &Kind) -> bool {
    let newcomer = Thing::new(Uid(u32::MAX), drop.clone(), Place::Held { kept: false });
    let things = account.things.values().chain([&newcomer]).collect();
    protected_among(codex, account, things).contains(&newcomer.uid)
}

fn protected_among(codex: &Codex, account: &Account, mut things: Vec<&Thing>) -> BTreeSet<Uid> {
    // Of equals, the one that the player already has counts as the best, and then the elder.
    things.sort_by_key(|thing| (thing.is_held(), thing.uid));
    let mut best = best_of_each_line(&things);
    best.extend(best_for_each_slot(codex, &things, |base| is_wieldable(account, base)));
    // A piece for later levels must not displace one that can be worn today.
    best.extend(best_for_each_slot(codex, &things, |base| {
        is_wieldable(account, base) && is_within_level(codex, account, base)
    }));
    let is_protected = |thing: &&Thing| match thing.place {
        Place::Held { kept } => kept || thing.locked || best.contains(&thing.uid),
        _ => false,
    };
    things.into_iter().filter(is_protected).map(|thing| thing.uid).collect()
}

/// The creature or egg of the highest grade. A creature beats an egg of its own grade.
fn best_of_each_line(things: &[&Thing]) -> BTreeSet<Uid> {
    let mut best = BTreeMap::new();
    for (order, thing) in things.iter().enumerate() {
        let (line, grade, is_hatched) = match thing.kind {
            Kind::Creature(creature) => (creature.form.line, creature.grade, true),
            Kind::Egg(egg) => (egg.hatches.line, egg.grade, false),
            _ => continue,
        };
        let rank = (grade, is_hatched, Reverse(order), thing.uid);
        let leader = best.entry(line).or_insert(rank);
        *leader = rank.max(*leader);
    }
    best.into_values().map(|(.., uid)| uid).collect()
}

/// As many pieces of each kind as there are slots for it, by the POWER of their implicits.
fn best_for_each_slot(codex: &Codex, things: &[&Thing], eligible: impl Fn(&Base) -> bool) -> Vec<Uid> {
    let pieces = things.iter().filter_map(|thing| {
        let item = thing.kind.item()?;
        let base = codex.catalog.base(item.base).filter(|base| eligible(base))?;
        Some((base.slot?, implicit_power(codex, item)?, thing.uid))
    });
    let mut pieces: Vec<_> = pieces.collect();
    pieces.sort_by(|(_, one, _), (_, other, _)| other.total_cmp(one));
    let mut vacant: Vec<ItemSlot> = Slot::all().map(Slot::takes).collect();
    let fill = |(kind, _, uid)| {
        vacant.swap_remove(vacant.iter().position(|&slot| slot == kind)?);
        Some(uid)
    };
    pieces.into_iter().filter_map(fill).collect()
}

fn is_wieldable(account: &Account, base: &Base) -> bool {
    base.class.is_none_or(|class| class == account.hero.class)
}

fn is_within_level(codex: &Codex, account: &Account, base: &Base) -> bool {
    if base.slot != Some(ItemSlot::Tag) {
        return codex.account_progress(account.hero.xp).level >= base.level.into();
    }
    let mut party = PartySlot::ALL.into_iter().filter_map(|slot| account.party_member(slot));
    party.any(|(_, creature)| codex.level(creature.xp).get() >= base.level)
}

/// Refuses a battle while the held list is full of things that may not be dismantled.
pub fn require_room_for_loot(codex: &Codex, account: &Account) -> Result<(), Refusal> {
    let limit = usize::from(codex.rules.held_limit).max(1);
    // The cheap count spares nearly every battle the ranking.
    if account.held().count() < limit {
        return Ok(());
    }
    match protected(codex, account).len() {
        waiting if waiting >= limit => Err(Refusal::HeldListFull { waiting }),
        _ => Ok(()),
    }
}

/// Ends every change: held things move into free slots, or give back the ones that the change took.
pub(crate) fn settle_held(draft: &mut Draft) {
    for bag in Bag::ALL {
        give_way(draft, bag);
        admit(draft, bag);
    }
}

/// The poorest go back first. The player may have seen them in the bag, so they are kept.
fn give_way(draft: &mut Draft, bag: Bag) {
    let account = draft.account();
    let excess = account.used_slots(bag).saturating_sub(account.bags.slots(bag).into());
    if excess == 0 {
        return;
    }
    let mut admitted: Vec<_> = account.in_bag(bag).filter(|thing| thing.admitted).collect();
    admitted.sort_by_key(|thing| (thing.kind.grade(), Reverse(thing.uid)));
    let leaving: Vec<_> = admitted.into_iter().take(excess).map(|thing| thing.uid).collect();
    for uid in leaving {
        draft.edit_thing(uid, |thing| thing.place = Place::Held { kept: true });
    }
}

/// Protected things come first, and then the oldest.
fn admit(draft: &mut Draft, bag: Bag) {
    let account = draft.account();
    let mut waiting: Vec<_> = account.held_for(bag).map(|thing| thing.uid).collect();
    let free = if waiting.is_empty() { 0 } else { account.free_slots(bag) };
    if free == 0 {
        return;
    }
    let protected = protected(draft.codex, account);
    waiting.sort_by_key(|uid| !protected.contains(uid));
    for uid in waiting.into_iter().take(free) {
        draft.edit_thing(uid, |thing| (thing.place, thing.admitted) = (Place::Bag, true));
    }
}
