//! Ratings, pairing, TOWER ECHO, the weekly prizes and achievements.

use engine::account::{Career, Kind, Place, Spot};
use engine::battle::{Fighter, Figure};
use engine::calendar;
use engine::codex::Boon;
use engine::collection::wild_forms;
use engine::dice::{Dice, Seed};
use engine::door::{BuyAttacks, Hatch, Look};
use engine::gear::party;
use engine::pvp::{self, Entrant, Glicko, Mode, ModeRecord, Team, Ticket};
use engine::refusal::{PvpError, Refusal};
use engine::units::{Currency, Grade, Time};

use crate::support::{CODEX, Player, Tables, floor};

const WEEK: u64 = 7 * Time::DAY_MILLIS;

/// From Glickman's "Example of the Glicko-2 system", whose figures are rounded at each step.
#[test]
fn glicko_matches_the_worked_example() {
    let skill = |rating, deviation| Glicko { rating, deviation, volatility: 0.06 };
    let period = [(skill(1400.0, 30.0), true), (skill(1550.0, 100.0), false), (skill(1700.0, 300.0), false)];
    let after = skill(1500.0, 200.0).after(&CODEX.rules, &period);
    assert!((after.rating - 1464.06).abs() < 0.02, "{after:?}");
    assert!((after.deviation - 151.52).abs() < 0.01, "{after:?}");
    assert!((after.volatility - 0.05999).abs() < 0.00001, "{after:?}");
}

#[test]
fn elo_moves_by_the_odds_and_stops_at_zero() {
    let after = |rating, opponent, won| pvp::elo_after(&CODEX.rules, rating, opponent, won).round();
    assert_eq!(
        [after(1000.0, 1000.0, true), after(1000.0, 1400.0, true), after(5.0, 5.0, false)],
        [1016.0, 1029.0, 0.0]
    );
}

#[test]
fn tiers_run_from_worn_to_void() {
    let tiers = [0, 899, 900, 1099, 1100, 2499, 2500, u32::MAX].map(|rating| pvp::tier(&CODEX.rules, rating));
    use Grade::*;
    assert_eq!(tiers, [Worn, Worn, Common, Common, Uncommon, Primordial, Void, Void]);
}

#[test]
fn a_rating_decays_from_the_second_idle_week_and_never_below_its_start() {
    let decayed = |rating, idle| {
        let skill = Glicko { rating, ..Glicko::unrated(&CODEX.rules) };
        let auto = Some(ModeRecord { skill, wins: 1, losses: 0, played: Time(0), team: None });
        Career { auto, ..Career::default() }.rating(&CODEX.rules, Mode::Auto, Time(idle)).unwrap()
    };
    assert_eq!(
        [2 * WEEK - 1, 2 * WEEK, 3 * WEEK, 99 * WEEK].map(|idle| decayed(2000.0, idle)),
        [2000, 1900, 1805, 1500]
    );
    assert_eq!(decayed(1200.0, 99 * WEEK), 1200);
}

#[test]
fn the_allowed_gap_grows_every_two_seconds_to_its_limit() {
    let gaps = [0, 1999, 2000, 10_000, u64::MAX].map(|waited| pvp::allowed_gap(&CODEX.rules, waited));
    assert_eq!(gaps, [25, 25, 50, 150, 5000]);
}

#[test]
fn pairing_agrees_with_a_search_of_every_ticket() {
    let (mut dice, now) = (Dice::new(Seed(7)), Time(9000));
    for _ in 0..200 {
        let mut ages: Vec<u64> = (0..dice.below(40) as u64).collect();
        ages.sort_by_cached_key(|_| dice.seed().0);
        // No two gaps are equal, so there is one right answer.
        let mut tickets: Vec<Ticket> = Vec::new();
        for age in ages {
            let rating = dice.below(1500) as u32;
            let is_apart = |one: &Ticket| {
                tickets.iter().all(|other| {
                    2 * one.rating != other.rating + rating && one.rating + other.rating != 2 * rating
                })
            };
            if tickets.iter().all(is_apart) {
                tickets.push(Ticket { rating, since: Time(age * 200) });
            }
        }
        let mut free: Vec<_> = (0..tickets.len()).collect();
        free.sort_by_key(|&index| tickets[index].since);
        let mut expected = Vec::new();
        for elder in free.clone() {
            let gap = |other: &usize| tickets[*other].rating.abs_diff(tickets[elder].rating);
            let allowed = pvp::allowed_gap(&CODEX.rules, now.millis_since(tickets[elder].since));
            let nearest =
                free.iter().copied().filter(|other| *other != elder && gap(other) <= allowed).min_by_key(gap);
            if let Some(other) = nearest.filter(|_| free.contains(&elder)) {
                expected.push([elder, other]);
                free.retain(|index| ![elder, other].contains(index));
            }
        }
        assert_eq!(pvp::pair(&CODEX.rules, &tickets, now), expected);
    }
}

#[test]
fn the_defender_is_drawn_among_the_five_nearest() {
    let (defenders, mut dice): (Vec<_>, _) =
        ((0..20).map(|id| (id, f64::from(id) * 100.0)).collect(), Dice::new(Seed(1)));
    let drawn =
        (0..200).filter_map(|_| pvp::pick_defender(&CODEX.rules, 1000.0, defenders.clone(), &mut dice));
    assert!(drawn.collect::<std::collections::BTreeSet<_>>().into_iter().eq(8..=12));
}

#[test]
fn tower_echo_is_native_to_the_attackers_best_floor() {
    let mut player = Player::new(&CODEX);
    for best in [15, 20, 57, 120] {
        player.arrange(|account| account.climb.best = floor(best));
        let team = Team::echo(&CODEX, player.account(), &mut Dice::new(Seed(best as u64))).unwrap();
        assert!(
            team.fighters.iter().all(|fighter| i64::from(fighter.level.get()).abs_diff(best.min(100)) <= 2)
        );
        assert!(team.fighters[0].ultimate.is_some());
        for creature in &team.fighters[1..] {
            let Figure::Creature { form, .. } = creature.figure else { panic!("{creature:?}") };
            assert!(wild_forms(&CODEX, CODEX.floors.nearest_wild(floor(best))).any(|native| native == form));
        }
    }
}

#[test]
fn a_full_week_pays_three_groups_of_ranks() {
    let entrant = |place: u32| Entrant {
        attacks: 4 + place % 2,
        mark: Some((2000 - place.max(2), Time(place.into()))),
    };
    let entrants: Vec<_> = (1..=11).rev().map(entrant).collect();
    let mut prizes = pvp::prizes(&CODEX, 0, &entrants);
    prizes.reverse();
    assert!(prizes.iter().map(|prize| prize.rank.unwrap()).eq(1..=11));
    assert!(prizes.iter().map(|prize| prize.wraithgold).eq([33, 20, 23, 10, 13, 10, 13, 10, 13, 10, 3]));
    assert!(prizes.iter().map(|prize| prize.boons.len()).eq([2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 0]));
    assert_eq!((prizes[9].boons[0], prizes[9].days), (Boon::Incense, 30));
    assert!(prizes[0].medal && !prizes[1].medal);
}

#[test]
fn bought_attacks_last_until_the_day_turns() {
    let mut player = Player::new(&Tables::shipped().unlocked().load());
    assert_eq!(player.send(BuyAttacks {}), Err(Refusal::TooPoor { currency: Currency::Wraithgold }));
    player.arrange(|account| account.wallet = account.wallet.moved(Currency::Wraithgold, 4).unwrap());
    player.must(BuyAttacks {});
    let left = |now| player.account().career.attacks_left(&CODEX.rules, now);
    assert_eq!([left(player.now), left(calendar::next_day(player.now))], [20, 10]);
    assert_eq!(player.account().wallet.balance(Currency::Wraithgold), 0);
}

#[test]
fn only_a_fight_in_the_abyss_keeps_a_player_from_joining() {
    let mut player = Player::new(&Tables::shipped().unlocked().load());
    player.engage();
    assert_eq!(Mode::Live.judge(player.situation()), Ok(()));
    player.arrange(|account| account.climb.spot = Spot::Abyss);
    assert_eq!(Mode::Live.judge(player.situation()), Err(PvpError::AbyssFight.into()));
}

#[test]
fn an_achievement_is_awarded_once_by_the_door_that_earns_it() {
    let mut player = Player::new(&Tables::shipped().pushover().load());
    let earned = |player: &Player, id: &str| player.account().feats.earned.get(id).copied();
    assert!(player.account().feats.earned.is_empty());
    player.win();
    let egg =
        player.account().things_at(Place::Bag).find(|thing| matches!(thing.kind, Kind::Egg(_))).unwrap().uid;
    player.must(Hatch { uid: egg });
    let hatched = player.now;
    player.wait(60);
    player.skip_to(20);
    assert_eq!(
        [earned(&player, "hatched-1"), earned(&player, "floor-10")],
        [Some(hatched), Some(player.now)]
    );
    assert_eq!([earned(&player, "floor-30"), earned(&player, "boss-20")], [None; 2]);
    player.skip_to(21);
    assert!(earned(&player, "boss-20").is_some());
    assert!(player.account().badges(&CODEX).map(|badge| badge.id.as_str()).eq(["floor-10"]));
}

#[test]
fn every_achievement_can_be_earned() {
    let mut player = Player::new(&CODEX);
    player.skip_to(120);
    player.arrange(|account| {
        let skill = Glicko::unrated(&CODEX.rules);
        let ladder = Some(ModeRecord { skill, wins: 60, losses: 40, played: Time(0), team: None });
        account.career = Career { auto: ladder.clone(), live: ladder, ..Career::default() };
        let feats = &mut account.feats;
        (feats.hatched, feats.bred, feats.devoured, feats.dismantled) = (1000, 1000, 100, 1000);
        (feats.trials, feats.gauntlets, feats.draft_duels) = (10, 25, 5);
        feats.grades.extend(Grade::ALL);
        for line in CODEX.roster.lines() {
            account.feats.void_lines.insert(line.id);
            let collection = engine::account::CollectionEntry {
                forms: [engine::account::Knowledge::Mutant; 3],
                ..account.collection_entry(line.id)
            };
            account.collection.insert(line.id, collection);
        }
        CODEX
            .classes
            .iter()
            .for_each(|class| account.hero.classes.entry(class.id).or_default().xp = CODEX.xp_cap());
    });
    player.must(Look {});
    assert_eq!(player.account().feats.earned.len(), CODEX.achievements.len());
}

#[test]
fn each_team_enters_the_arena_on_its_own_classs_hp_factor() {
    let tables = Tables::shipped().rule("duel_hp_factor", "2").edit("classes.csv", |rows| {
        let column = rows[0].iter().position(|name| name == "Arena_HP_Scale").unwrap();
        rows.iter_mut().skip(1).for_each(|row| row[column].clear());
        rows[1][column] = "1.5".to_owned();
    });
    let codex = tables.load();
    let teams = ["warrior", "mage"]
        .map(|class| party(&codex, Player::of_class(&codex, class, 1).account()).unwrap().0);
    let hp = |team: &[Fighter; 3], factor: u32| team.each_ref().map(|fighter| fighter.max_hp * factor);
    let [home, away] = pvp::arena_lineup(&codex, teams.clone()).teams;
    assert_eq!([hp(&home, 1), hp(&away, 1)], [hp(&teams[0], 3), hp(&teams[1], 2)]);
}
