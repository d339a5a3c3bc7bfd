use std::collections::BTreeSet;

use engine::account::{Account, Spot};
use engine::codex::Codex;
use engine::dice::Seed;
use engine::door::{Intent, Outcome};
use engine::gear::hero_fighter;
use engine::refusal::Refusal;
use engine::units::Time;
use sim::balance::duel_share;
use sim::bot::{Backend, Bot, Plan, Reason, Sandbox};

use crate::support::{CODEX, Tables, floor};

/// Notes which doors open, and keeps a second copy of the account from their changes alone.
pub struct Witness {
    sandbox: Sandbox,
    copy: Option<Account>,
    routes: BTreeSet<&'static str>,
}

impl Backend for Witness {
    fn account(&self) -> Option<&Account> {
        self.copy.as_ref()
    }

    fn open(&mut self, codex: &Codex, intent: &Intent, now: Time) -> Result<Outcome, Refusal> {
        let outcome = self.sandbox.open(codex, intent, now)?;
        Account::apply_all(&mut self.copy, outcome.changes.clone());
        self.routes.insert(intent.route());
        Ok(outcome)
    }
}

pub fn climbed<'a>(codex: &'a Codex, class: &str, seed: u64, goal: i64) -> Bot<'a, Witness> {
    let backend = Witness { sandbox: Sandbox::new(Seed(seed)), copy: None, routes: BTreeSet::new() };
    let plan = Plan::new(class.parse().unwrap(), Seed(seed), Spot::Floor(floor(goal)));
    let mut bot = Bot::new(codex, backend, plan).unwrap();
    bot.climb(|_, _| ()).unwrap();
    assert_eq!(bot.account().unwrap().climb.spot, Spot::Floor(floor(goal)), "{class} is stuck");
    bot
}

#[test]
fn every_starter_class_passes_two_bosses_and_wins_most_of_its_wild_battles_briskly() {
    for class in ["warrior", "mage", "archer"] {
        let bot = climbed(&CODEX, class, 1, 21);
        let wild: Vec<_> =
            bot.log().battles.iter().filter(|record| CODEX.boss(record.floor).is_none()).collect();
        let share = |count: usize| count as f64 / wild.len() as f64;
        assert!(share(wild.iter().filter(|record| record.won).count()) >= 0.85, "{class}");
        assert!(share(wild.iter().filter(|record| record.rounds <= 7).count()) >= 0.5, "{class}");
    }
}

/// One arena factor serves all three stages, and so fits the middle one best.
#[test]
fn no_class_outmatches_another_in_duels_on_climbers_gear_at_stage_2() {
    let bots = ["warrior", "mage", "archer"].map(|class| climbed(&CODEX, class, 1, 55));
    for (at, one) in CODEX.classes.iter().enumerate() {
        for other in &CODEX.classes[at + 1..] {
            let shares = (1..).zip(&bots).map(|(seed, bot)| {
                duel_share(&CODEX, bot.account().unwrap(), [one, other], 300, Seed(seed)).unwrap()
            });
            let share = shares.sum::<f64>() / bots.len() as f64;
            assert!((0.4..=0.6).contains(&share), "{} against {}: {share}", one.id, other.id);
        }
    }
}

#[test]
fn a_climb_follows_from_its_seed() {
    let log = |seed| climbed(&CODEX, "mage", seed, 8).log().clone();
    assert_eq!(log(1), log(1));
    assert_ne!(log(1), log(2));
}

#[test]
fn the_bot_uses_every_way_to_grow_and_trains_a_class_that_it_buys() {
    let codex = Tables::shipped().rule("drop_scale", "3").load();
    let bot = climbed(&codex, "brute", 1, 59);
    let hero = &bot.account().unwrap().hero;
    assert_eq!((hero.class.to_string().as_str(), hero.soul().stage.get()), ("brute", 2));
    assert!(bot.log().battles.iter().any(|record| record.reason == Reason::Training));

    let routes = bot.into_backend().routes;
    let ways = "equip socket enchant reroll upgrade hatch join_party attach_soul devour breed tend advance dismantle";
    for route in ways.split(' ') {
        assert!(routes.contains(route), "{route} is not among {routes:?}");
    }
}

#[test]
fn the_bot_trades_a_currency_that_it_has_no_use_for() {
    // Nothing that it can afford takes Ink.
    let tables = Tables::shipped().set("unlocks.csv", "scrolls", "Floor", "120");
    let codex = tables.set("soul_grading.csv", "*", "Ink", "9999").load();
    assert!(climbed(&codex, "mage", 1, 89).into_backend().routes.contains("trade"));
}

#[test]
fn a_professor_takes_souls_that_give_its_echo_something_to_cast() {
    let codex = Tables::shipped().rule("drop_scale", "3").load();
    let bot = climbed(&codex, "professor", 1, 79);
    let hero = hero_fighter(&codex, bot.account().unwrap()).unwrap();
    assert!(hero.ultimate.unwrap().echoes());
    assert!(hero.moves.iter().any(|known| known.is_support()), "{:?}", hero.moves);
}

#[test]
fn the_bot_farms_below_a_boss_that_has_beaten_it() {
    let codex = Tables::shipped().set("bosses.csv", "10", "HP", "3000").load();
    let bot = climbed(&codex, "warrior", 1, 11);
    let mut from_the_den = bot.log().battles.iter().skip_while(|record| record.floor != floor(10));
    let out_of_keys = from_the_den.find(|record| record.floor != floor(10));
    assert_eq!(out_of_keys.map(|record| (record.floor, record.reason)), Some((floor(9), Reason::Keys)));
}
