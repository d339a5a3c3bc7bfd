//! Thousands of random requests, legal and illegal, to every door.
//!
//! [`Player::send`] checks each against the ledger and against a copy that sees only the changes.
//! This adds that a refusal is foreseen and changes nothing, that a commit does what its preview
//! showed, and that everything stays in its place. A new door must implement [`Trial`] to compile.

mod bags;
mod climb;
mod gear;
mod growth;
mod opening;
mod places;
mod trading;
mod whim;

use std::collections::BTreeMap;
use std::fmt::Debug;

use engine::account::{Account, Consumable, Consumables, Creature, Gender, Keys, Kind, Spot};
use engine::codex::Codex;
use engine::dice::{Dice, Seed};
use engine::door::{self, Door, Intent, Report};
use engine::units::{Currency, Grade, Time};
use whim::Whim;

use crate::stock::creature;
use crate::support::{Player, Tables, floor};

const SEEDS: u8 = 12;
const ACTIONS_A_SEED: usize = 4000;

/// A door that was opened.
struct Passage<'a> {
    codex: &'a Codex,
    before: &'a Account,
    after: &'a Account,
    now: Time,
    report: Report,
}

impl Passage<'_> {
    fn gained(&self, currency: Currency) -> i64 {
        self.after.wallet.balance(currency) as i64 - self.before.wallet.balance(currency) as i64
    }

    /// Asserts that the wallet moved by these amounts and no others.
    fn assert_gains(&self, gains: impl IntoIterator<Item = (Currency, i64)>) {
        let gains: BTreeMap<_, _> = gains.into_iter().collect();
        for currency in Currency::ALL {
            assert_eq!(self.gained(currency), gains.get(&currency).copied().unwrap_or(0), "{currency}");
        }
    }
}

trait Trial: Door + Clone + Debug + Into<Intent> {
    /// How often it is tried, beside the others.
    const WEIGHT: f64 = 1.0;

    /// A request that is usually sensible, and sometimes not.
    fn invent(whim: &mut Whim) -> Self;

    /// Asserts that the commit did what the preview's verdict said.
    fn verify(&self, verdict: Self::Verdict, passage: Passage);
}

/// Answers whether the door let the request through.
fn attempt<D: Trial>(player: &mut Player, dice: &mut Dice) -> bool {
    let door = D::invent(&mut Whim { situation: player.situation(), dice });
    // The test harness shows this only on a failure, where its last line names the culprit.
    println!("{door:?}");
    let before = player.account().clone();
    match (door.preview(player.situation()), player.send(door.clone())) {
        (Ok(verdict), Ok(report)) => {
            let after = player.account();
            places::assert_sound(&player.codex, &before, after);
            door.verify(
                verdict,
                Passage { codex: &player.codex, before: &before, after, now: player.now, report },
            );
            true
        }
        (preview, answer) => {
            assert_eq!(preview.err(), answer.err(), "the preview and the commit disagree");
            assert!(*player.account() == before, "a refusal changed the account");
            false
        }
    }
}

type Attempt = fn(&mut Player, &mut Dice) -> bool;

macro_rules! trials {
    ($($route:ident => $door:ident,)+) => {
        const TRIALS: &[(&str, f64, Attempt)] =
            &[$((stringify!($route), <door::$door as Trial>::WEIGHT, attempt::<door::$door>)),+];
    };
}
engine::for_each_door!(trials);

/// Small bags that keep filling, rich drops, quick pens, and rungs that open as it travels.
fn adventurer(seed: u8) -> Player {
    let tables = Tables::shipped()
        .pushover()
        .set("unlocks.csv", "*", "Floor", "2")
        .set("breeding.csv", "*", "Minutes_Per_Egg", "1")
        .rule("drop_scale", "8")
        .rule("inventory_slots", "14")
        .rule("soul_bag_slots", "16")
        .rule("held_grade", "Common")
        .rule("held_limit", "20")
        .rule("mutant_chance_per_grade", "0.02");
    let mut player =
        Player::of_class(&tables.load(), ["warrior", "mage", "archer"][usize::from(seed) % 3], seed);
    player.arrange(|account| {
        account.climb.open = Spot::Floor(floor(30));
        for currency in Currency::ALL {
            let amount = if currency == Currency::Wraithgold { 2 * i64::from(seed) } else { 14_000 };
            account.wallet = account.wallet.moved(currency, amount).unwrap();
        }
    });
    player.stock(Kind::Keys(Keys { boss: floor(10), count: 20 }));
    for of in [Consumable::BloodPellet, Consumable::Mutagen, Consumable::EssenceOfPower(Grade::Epic)] {
        player.stock(Kind::Consumables(Consumables { of, count: 3 }));
    }
    for (name, level) in [("Bristle", 70), ("Ember", 40), ("Whelp", 1)] {
        for gender in Gender::ALL {
            player.stock(Kind::Creature(Creature { gender, ..creature(name, Grade::Rare, level) }));
        }
    }
    player
}

#[test]
fn no_run_of_requests_breaks_an_account() {
    let weights: Vec<_> = TRIALS.iter().map(|&(_, weight, _)| weight).collect();
    let mut passed = vec![0; TRIALS.len()];
    for seed in 0..SEEDS {
        let (mut player, mut dice) = (adventurer(seed), Dice::new(Seed(seed.into())));
        for _ in 0..ACTIONS_A_SEED {
            player.wait(dice.below(8) as u64);
            let chosen = dice.weighted(&weights);
            passed[chosen] += usize::from((TRIALS[chosen].2)(&mut player, &mut dice));
        }
    }
    let tally: Vec<_> = TRIALS.iter().map(|&(route, ..)| route).zip(passed.iter().copied()).collect();
    assert!(passed.iter().all(|&count| count >= 3), "a door was hardly ever passed: {tally:?}");
    let actions = usize::from(SEEDS) * ACTIONS_A_SEED;
    assert!((actions / 4..actions * 3 / 4).contains(&passed.iter().sum()), "too one-sided: {tally:?}");
}
