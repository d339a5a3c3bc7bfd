//! Whether a lesson can be followed. Where it ends at a door, that door's own judge is asked.

use std::cmp::Reverse;

use crate::account::{Account, GearSlot, Kind, Place, Slot, Thing};
use crate::battle::{Side, UltimateState};
use crate::codex::{Bag, Base, Boon, Category, ItemSlot, Ready};
use crate::door::{Dismantle, Door, Enchant, Equip, Hatch, Socket, Upgrade};
use crate::gear::{Gradable, Loadout};
use crate::situation::Situation;
use crate::tower::current_battle;
use crate::units::{Grade, Uid};

pub(super) enum Readiness {
    NotYet,
    Met,
    /// This thing meets it, and another might not.
    MetBy(Uid),
}

impl From<bool> for Readiness {
    fn from(met: bool) -> Self {
        if met { Self::Met } else { Self::NotYet }
    }
}

impl From<Option<Uid>> for Readiness {
    fn from(subject: Option<Uid>) -> Self {
        subject.map_or(Self::NotYet, Self::MetBy)
    }
}

pub(super) fn reading(situation: Situation, ready: Ready) -> Readiness {
    let account = situation.account;
    let eggs = || {
        let unlocked = account.in_bag(Bag::Souls).filter(|thing| !thing.locked);
        unlocked.filter(|thing| Hatch { uid: thing.uid }.preview(situation).is_ok())
    };
    let creatures = || account.in_bag(Bag::Souls).filter(|thing| matches!(thing.kind, Kind::Creature(_)));
    match ready {
        Ready::Ultimate => has_ultimate(account).into(),
        Ready::Portal => account.climb.spot.above().is_some_and(|above| above <= account.climb.open).into(),
        Ready::Weapon => best_weapon(situation).into(),
        Ready::Upgrade => can_upgrade_weapon(situation).into(),
        Ready::Gem => can_socket_weapon(situation).into(),
        Ready::Egg => eggs().next().is_some().into(),
        Ready::Eggs => eggs().nth(1).is_some().into(),
        Ready::Spare => poorest_spare(situation).into(),
        Ready::Spares => spares(situation).nth(1).is_some().into(),
        Ready::Creature => creatures().next().is_some().into(),
        Ready::Pair => creatures().nth(1).is_some().into(),
        Ready::Gear => stored(situation).any(|item| item.base.slot.is_some()).into(),
        Ready::Scroll => usable_scroll(situation).into(),
        Ready::NoIncense => is_drought_without(situation, Boon::Incense).into(),
        Ready::NoBait => is_drought_without(situation, Boon::Bait).into(),
    }
}

/// An item in the inventory.
struct Stored<'a> {
    uid: Uid,
    base: &'a Base,
    grade: Grade,
}

fn stored(Situation { codex, account, .. }: Situation<'_>) -> impl Iterator<Item = Stored<'_>> {
    account.things_at(Place::Bag).filter_map(|Thing { uid, kind, .. }| {
        let item = kind.item()?;
        Some(Stored { uid: *uid, base: codex.catalog.base(item.base)?, grade: item.grade })
    })
}

fn stored_as(situation: Situation<'_>, category: Category) -> impl Iterator<Item = Uid> {
    stored(situation).filter(move |item| item.base.category == category).map(|item| item.uid)
}

fn has_ultimate(account: &Account) -> bool {
    let has_learnt_one = account.fight.as_ref().is_some_and(|fight| {
        Side::Home.seats().into_iter().any(|seat| fight.lineup.fighter(seat).ultimate.is_some())
    });
    has_learnt_one
        && current_battle(account).is_ok_and(|battle| {
            Side::Home.seats().into_iter().any(|seat| battle.ultimate_state(seat) == UltimateState::Ready)
        })
}

fn best_weapon(situation: Situation) -> Option<Uid> {
    let slot = Slot::Gear(GearSlot::MainHand);
    let mut weapons: Vec<_> = stored(situation).filter(|item| item.base.slot == Some(slot.takes())).collect();
    weapons.sort_by_key(|weapon| Reverse((weapon.base.tier, weapon.grade)));
    let mut weapons = weapons.into_iter().map(|weapon| weapon.uid);
    weapons.find(|&piece| Equip { slot, piece, carry_soul: false }.preview(situation).is_ok())
}

fn can_upgrade_weapon(situation: Situation) -> bool {
    situation.account.worn(GearSlot::MainHand).is_some_and(|(uid, weapon)| {
        let subject = Gradable::Item(uid);
        weapon.grade.next().is_some_and(|into| Upgrade { subject, into }.preview(situation).is_ok())
    })
}

/// The lesson's path leads to the weapon, so a socket on another piece would be a dead end.
fn can_socket_weapon(situation: Situation) -> bool {
    situation.account.worn(GearSlot::MainHand).is_some_and(|(host, _)| {
        let mut gems = stored_as(situation, Category::Gem);
        gems.any(|stone| Socket { host, stone, replacing: None }.preview(situation).is_ok())
    })
}

fn spares(situation: Situation<'_>) -> impl Iterator<Item = Stored<'_>> {
    let pieces = stored(situation).filter(|item| item.base.slot.is_some());
    pieces.filter(move |piece| Dismantle { uid: piece.uid }.preview(situation).is_ok())
}

/// The piece that will be missed least: one that could fill an empty slot comes last.
fn poorest_spare(situation: Situation) -> Option<Uid> {
    let is_wanted = |fits: Option<ItemSlot>| {
        let mut slots = Slot::all().filter(|slot| Some(slot.takes()) == fits);
        slots.any(|slot| situation.account.things_at(slot.place()).next().is_none())
    };
    let poorest =
        spares(situation).min_by_key(|piece| (is_wanted(piece.base.slot), piece.base.tier, piece.grade));
    poorest.map(|piece| piece.uid)
}

fn usable_scroll(situation: Situation) -> Option<Uid> {
    let loadout = Loadout::of(situation.codex, situation.account).ok()?;
    let hosts = Slot::all().filter_map(|slot| loadout.piece(slot)).filter(|piece| {
        piece.stones_of(Category::Scroll).count()
            < situation.codex.grade(piece.grade).sockets(Category::Scroll)
    });
    let hosts: Vec<_> = hosts.map(|piece| piece.uid).collect();
    stored_as(situation, Category::Scroll).find(|&scroll| {
        hosts.iter().any(|&host| Enchant { host, scroll, replacing: None }.preview(situation).is_ok())
    })
}

fn is_drought_without(Situation { codex, account, now }: Situation, boon: Boon) -> bool {
    let pool = account.pools.get(&account.climb.spot.floor(codex));
    pool.is_some_and(|pool| pool.spawns.is_empty()) && account.boons.lasts_until(boon, now).is_none()
}
