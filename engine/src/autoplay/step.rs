//! What autoplay does next.

use std::iter::successors;

use crate::account::{Bag, OnDeath, OutOfKeys, Spot};
use crate::bags::require_room_for_loot;
use crate::codex::Codex;
use crate::door::{Challenge, Door, Situation};
use crate::refusal::Refusal;
use crate::tower::next_spawn;
use crate::units::{Floor, Time};

/// What the account does not say about the run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Errand {
    /// Whether Autochallenge Boss is on.
    pub autochallenge: bool,
    /// Whether autoplay has just lost a battle here.
    pub defeated: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// Attack any creature on this floor.
    Hunt,
    /// The floor is empty until then.
    AwaitSpawn(Time),
    /// The floor is empty, but a creature has come due.
    Look,
    Advance(Spot),
    /// Go down, and switch Auto-Advance off.
    Retreat(Spot),
    Challenge,
    AwaitBoss,
    /// The keys are gone. Switch Autochallenge off, and go there if anywhere.
    EndChallenge(Option<Spot>),
    /// In a den, where only the player or Autochallenge spends a key.
    AwaitPlayer,
    /// This bag is full.
    Stop(Bag),
    /// So many protected things wait that no battle can begin.
    StopForHeld,
}

/// For an account that is not in a battle.
pub fn next_step(situation: Situation, errand: Errand) -> Step {
    let Situation { codex, account, .. } = situation;
    let full = Bag::ALL.into_iter().find(|&bag| account.free_slots(bag) == 0);
    let floor = account.climb.spot.floor(codex);
    match full.filter(|_| account.settings.play.stop_when_full) {
        Some(bag) => Step::Stop(bag),
        None if require_room_for_loot(codex, account).is_err() => Step::StopForHeld,
        None if codex.floors.row(floor).is_boss => in_den(situation, floor, errand),
        None => in_the_wild(situation, floor, errand),
    }
}

fn in_the_wild(situation: Situation, floor: Floor, errand: Errand) -> Step {
    let Situation { codex, account, now } = situation;
    let (climb, play) = (&account.climb, account.settings.play);
    if errand.defeated
        && play.on_death == OnDeath::GoDown
        && let Some(below) = wild_below(codex, climb.spot)
    {
        return Step::Retreat(below);
    }
    let Some(pool) = account.pools.get(&floor) else { return Step::Look };
    let due = next_spawn(codex, account, floor).unwrap_or(now);
    let is_barren = pool.spawns.is_empty() && due > now;
    // A floor cleared long ago must be won again, or else going down to farm would be undone at once.
    let is_done = climb.streak() >= climb.streak_goal(codex) || is_barren;
    match open_wild_above(situation).filter(|_| play.auto_advance && is_done) {
        Some(above) => Step::Advance(above),
        None if is_barren => Step::AwaitSpawn(due),
        None if pool.spawns.is_empty() => Step::Look,
        None => Step::Hunt,
    }
}

fn in_den(situation: Situation, floor: Floor, errand: Errand) -> Step {
    let Situation { codex, account, .. } = situation;
    let (play, above) = (account.settings.play, open_wild_above(situation));
    let below = wild_below(codex, account.climb.spot);
    if !errand.autochallenge {
        let leaves = play.out_of_keys != OutOfKeys::Stay && account.key_count(floor) == 0;
        return match above {
            Some(above) if leaves && play.auto_advance => Step::Advance(above),
            _ if leaves => Step::EndChallenge(below),
            _ => Step::AwaitPlayer,
        };
    }
    match (Challenge {}).preview(situation) {
        Ok(_) => Step::Challenge,
        Err(Refusal::BossAway { .. } | Refusal::TooSoon { .. }) => Step::AwaitBoss,
        Err(_) => Step::EndChallenge(match play.out_of_keys {
            OutOfKeys::Stay => None,
            // An unbeaten boss seals the way up, and its keys are found below.
            OutOfKeys::GoUp => above.or(below),
            OutOfKeys::GoDown => below,
        }),
    }
}

fn open_wild_above(Situation { codex, account, .. }: Situation) -> Option<Spot> {
    let climb = &account.climb;
    successors(climb.spot.above(), |spot| spot.above())
        .take_while(|&spot| spot <= climb.open)
        .find(|&spot| is_wild(codex, spot))
}

fn wild_below(codex: &Codex, here: Spot) -> Option<Spot> {
    successors(here.below(), |spot| spot.below()).find(|&spot| is_wild(codex, spot))
}

fn is_wild(codex: &Codex, spot: Spot) -> bool {
    !codex.floors.row(spot.floor(codex)).is_boss
}
