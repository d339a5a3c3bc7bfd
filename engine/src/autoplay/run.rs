//! Autoplay's loop: ask for a [`Step`], open its door, and note how each battle ends.

use std::iter::successors;

use super::Step;
use super::pursuit::best_ground;
use crate::account::{Account, OnDeath, OutOfKeys, Spot};
use crate::bags::require_room_for_loot;
use crate::battle::{Autoplay, Battle, Side};
use crate::codex::{Bag, Codex};
use crate::conclusion::Conclusion;
use crate::dice::Dice;
use crate::door::{Challenge, Door};
use crate::refusal::Refusal;
use crate::situation::Situation;
use crate::tower::{current_battle, next_spawn};
use crate::units::Floor;

/// What the account does not say about a run. The page, the bot and the load generator each keep one.
#[derive(Default)]
pub struct Run {
    /// Whether Autochallenge Boss is on.
    pub autochallenge: bool,
    /// Where the latest battle was lost, until the next step has answered that.
    defeated_on: Option<Spot>,
    /// The lowest spot that it has retreated from. It pursues nothing there or higher.
    too_hard: Option<Spot>,
    /// The fight's number and its battle so far, so that each round is played here only once.
    battle: Option<(u64, Battle)>,
}

impl Run {
    pub fn note(&mut self, conclusion: &Conclusion, spot: Spot) {
        self.defeated_on = matches!(conclusion, Conclusion::Defeat(_)).then_some(spot);
    }

    /// Follows the player's settings.
    pub fn next_step(&mut self, situation: Situation, dice: &mut Dice) -> Step {
        let Situation { codex, account, .. } = situation;
        let (play, spot) = (account.settings.play, account.climb.spot);
        if account.fight.is_some() {
            return self.fight_here(situation, &play.orders, dice);
        }
        let retreats = self.defeated_on.take() == Some(spot) && play.on_death == OnDeath::GoDown;
        let full = Bag::ALL.into_iter().find(|&bag| play.stop_when_full && account.free_slots(bag) == 0);
        match (full, wild_below(codex, spot)) {
            (Some(bag), _) => Step::Stop(bag),
            _ if require_room_for_loot(codex, account).is_err() => Step::StopForHeld,
            _ if !is_wild(codex, spot) => in_den(situation, spot.floor(codex), self.autochallenge),
            (_, Some(below)) if retreats => {
                self.too_hard = self.too_hard.into_iter().chain([spot]).min();
                Step::Retreat(below)
            }
            _ => match play.pursue_wanted.then(|| best_ground(situation, self.too_hard)).flatten() {
                Some(ground) if ground == spot => hunt(situation, dice),
                Some(ground) => Step::Pursue(ground),
                None => in_the_wild(situation, dice),
            },
        }
    }

    /// Stays where the account stands, for a caller that chooses its own floors and orders.
    pub fn fight_here(&mut self, situation: Situation, orders: &Autoplay, dice: &mut Dice) -> Step {
        let Situation { codex, account, .. } = situation;
        match &account.fight {
            None if is_wild(codex, account.climb.spot) => hunt(situation, dice),
            None => Step::Challenge,
            Some(fight) => self.follow(fight.number, account).map_or(Step::AwaitPlayer, |battle| {
                Step::Round { round: battle.round(), orders: battle.autoplay(Side::Home, orders, dice) }
            }),
        }
    }

    fn follow(&mut self, fight: u64, account: &Account) -> Option<&Battle> {
        let known = self.battle.take().filter(|&(number, _)| number == fight);
        let mut battle = known.map_or_else(|| current_battle(account).ok(), |(_, battle)| Some(battle))?;
        for round in account.rounds.get(battle.rounds_played() as usize..)? {
            battle.play(&round.orders, round.seed, &mut ()).ok()?;
        }
        Some(&self.battle.insert((fight, battle)).1)
    }
}

fn in_the_wild(situation: Situation, dice: &mut Dice) -> Step {
    let Situation { codex, account, .. } = situation;
    let step = hunt(situation, dice);
    // A floor cleared long ago must be won again, or else going down to farm would be undone at once.
    let is_done =
        account.climb.streak() >= account.climb.streak_goal(codex) || matches!(step, Step::AwaitSpawn(_));
    open_wild_above(situation)
        .filter(|_| account.settings.play.auto_advance && is_done)
        .map_or(step, Step::Advance)
}

fn hunt(Situation { codex, account, now }: Situation, dice: &mut Dice) -> Step {
    let floor = account.climb.spot.floor(codex);
    let spawns = account.pools.get(&floor).map_or(&[][..], |pool| &pool.spawns);
    if spawns.is_empty() {
        return next_spawn(codex, account, floor)
            .filter(|&due| due > now)
            .map_or(Step::Look, Step::AwaitSpawn);
    }
    let wanted = spawns.iter().find(|spawn| account.wants(spawn.form.line));
    wanted.or_else(|| dice.pick(spawns)).map_or(Step::Look, |spawn| Step::Hunt(spawn.id))
}

fn in_den(situation: Situation, floor: Floor, autochallenge: bool) -> Step {
    let Situation { codex, account, .. } = situation;
    let (play, above) = (account.settings.play, open_wild_above(situation));
    let below = wild_below(codex, account.climb.spot);
    if !autochallenge {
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
