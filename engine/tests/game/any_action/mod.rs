//! Thousands of random requests, legal and illegal, to every door.
//!
//! [`Player::send`] checks each against the ledger and against a copy that sees only the changes.
//! This adds that a refusal is foreseen and changes nothing, that a commit does what its preview
//! showed, and that everything stays in its place. A new door must implement [`Checked`] to compile.

mod arguments;
mod bags;
mod climb;
mod gear;
mod growth;
mod opening;
mod places;
mod runs;
mod trading;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fmt::Debug;

use arguments::Arguments;
use engine::account::{Account, Consumables, Creature, Gender, Keys, Kind, Spot};
use engine::codex::{Codex, Consumable};
use engine::dice::{Dice, Seed};
use engine::door::{self, Door, Intent, Report};
use engine::units::{Currency, Grade, Time};
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any};
use proptest::strategy::Union;

use crate::seeded::for_all;
use crate::stock::creature;
use crate::support::{Player, Tables, floor};

const RUNS: u8 = 12;
const MEAN_REQUESTS: usize = 4000;

/// A door that was opened.
struct Opened<'a> {
    codex: &'a Codex,
    before: &'a Account,
    after: &'a Account,
    now: Time,
    report: Report,
}

impl Opened<'_> {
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

trait Checked: Door + Clone + Debug + Into<Intent> {
    /// How often it is tried, beside the others.
    const WEIGHT: f64 = 1.0;

    /// A request that is usually sensible, and sometimes not.
    fn invent(any: &mut Arguments) -> Self;

    /// Asserts that the commit did what the preview's verdict said.
    fn verify(&self, verdict: Self::Verdict, opened: Opened);
}

/// Answers whether the door let the request through.
fn attempt<D: Checked>(player: &mut Player, dice: &mut Dice) -> bool {
    let door = D::invent(&mut Arguments { situation: player.situation(), dice });
    // The test harness shows this only on a failure, where its last line names the culprit.
    println!("{door:?}");
    let before = player.account().clone();
    match (door.preview(player.situation()), player.send(door.clone())) {
        (Ok(verdict), Ok(report)) => {
            let after = player.account();
            places::assert_sound(&player.codex, &before, after);
            door.verify(
                verdict,
                Opened { codex: &player.codex, before: &before, after, now: player.now, report },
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

macro_rules! doors {
    ($($route:ident => $door:ident,)+) => {
        const DOORS: &[(&str, f64, Attempt)] =
            &[$((stringify!($route), <door::$door as Checked>::WEIGHT, attempt::<door::$door>)),+];
    };
}
engine::for_each_door!(doors);

/// Small bags that keep filling, rich drops, quick pens, and systems that unlock as it travels.
fn adventurer(seed: u8) -> Player {
    let tables = Tables::shipped()
        .pushover()
        .set("unlocks.csv", "*", "Floor", "2")
        .set("breeding.csv", "*", "Minutes_Per_Egg", "1")
        .set("run_fights.csv", "*", "HP_Factor", "0.001")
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
    let doors = DOORS.iter().enumerate().map(|(door, &(_, weight, _))| ((weight * 100.0) as u32, Just(door)));
    // A failing run shrinks by dropping requests.
    let request = (Union::new_weighted(doors.collect()), 0..8_u64, any::<u64>().no_shrink());
    let runs = (0..RUNS, vec(request, 0..2 * MEAN_REQUESTS));
    let (passed, requests) = (RefCell::new(vec![0; DOORS.len()]), Cell::new(0));
    for_all(RUNS.into(), runs, |(seed, run)| {
        let mut player = adventurer(seed);
        requests.update(|requests| requests + run.len());
        for (door, seconds, arguments) in run {
            player.wait(seconds);
            let is_passed = (DOORS[door].2)(&mut player, &mut Dice::new(Seed(arguments)));
            passed.borrow_mut()[door] += usize::from(is_passed);
        }
    });
    let (passed, requests) = (passed.into_inner(), requests.get());
    let tally: Vec<_> = DOORS.iter().map(|&(route, ..)| route).zip(passed.iter().copied()).collect();
    assert!(passed.iter().all(|&count| count >= 3), "a door was hardly ever passed: {tally:?}");
    assert!((requests / 4..requests * 3 / 4).contains(&passed.iter().sum()), "too one-sided: {tally:?}");
}
