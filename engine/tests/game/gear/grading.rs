use engine::door::{Report, Socket, Upgrade, UpgradeAll};
use engine::gear::{Gradable, Price};
use engine::refusal::Refusal;
use engine::units::System;

use super::*;
use crate::rates::fits;
use crate::support::CODEX;

fn upgrade(uid: Uid, into: Grade) -> Upgrade {
    Upgrade { subject: Gradable::Item(uid), into }
}

fn grade_of(player: &Player, uid: Uid) -> Grade {
    player.account().things[&uid].kind.grade().unwrap()
}

fn warrior_soul(into: Grade) -> Upgrade {
    Upgrade { subject: Gradable::Class("warrior".parse().unwrap()), into }
}

fn hopeless() -> Player {
    Player::new(&Tables::shipped().unlocked().set("grading.csv", "*", "Chance", "0.000000001").load())
}

#[test]
fn the_expected_cost_from_worn_to_void() {
    let cases = [
        ("Voidplate", Currency::Scrap, 54_535.0),
        ("Transcendent Fang", Currency::Scrap, 54_535.0),
        ("Sublime Onyx", Currency::Dust, 141_243.0),
        ("Elder Rune of Ruin", Currency::Essence, 141_243.0),
        ("Fated Scroll", Currency::Ink, 141_243.0),
    ];
    for (name, material, expected) in cases {
        let mut player = Player::new(&OPEN);
        let steps = Grade::ALL[..9].iter().map(|&grade| {
            let quote = Gradable::Item(player.spare(name, grade)).quote(player.situation()).unwrap();
            assert_eq!(quote.price, Price::of(material, quote.price.0[0].1));
            f64::from(quote.price.0[0].1) / quote.chance
        });
        assert_eq!(steps.sum::<f64>().round(), expected, "{name}");
    }
}

#[test]
fn gear_is_graded_from_the_first_floor_and_the_rest_waits() {
    let mut player = Player::new(&CODEX);
    let (cowl, gem) = (player.spare("Cowl", Grade::Worn), player.spare("Rough Onyx", Grade::Worn));
    assert_eq!(
        player.send(upgrade(cowl, Grade::Common)),
        Err(Refusal::TooPoor { currency: Currency::Scrap })
    );
    player.endow(Currency::Scrap, 1);
    assert_eq!(player.must(upgrade(cowl, Grade::Common)), Report::Graded { attempts: 1, succeeded: true });
    assert_eq!((grade_of(&player, cowl), player.purse(Currency::Scrap)), (Grade::Common, 0));

    let locked: [(Intent, _); 3] = [
        (upgrade(gem, Grade::Common).into(), System::Grading),
        (warrior_soul(Grade::Common).into(), System::Souls),
        (UpgradeAll { attempt: upgrade(cowl, Grade::Uncommon), most: None }.into(), System::UpgradeAll),
    ];
    for (intent, rung) in locked {
        assert!(matches!(player.send(intent), Err(Refusal::Locked { system, .. }) if system == rung));
    }
}

#[test]
fn a_socketed_stone_and_its_worn_host_are_graded_in_place_as_quoted() {
    let mut player = Player::new(&Tables::shipped().unlocked().set("grading.csv", "*", "Chance", "1").load());
    let (host, stone) =
        (player.don(MAIN_HAND, "Arming Sword", Grade::Common), player.spare("Rough Garnet", Grade::Worn));
    player.refit(Socket { host, stone, replacing: None });
    player.endow(Currency::Scrap, 9);
    player.endow(Currency::Dust, 9);
    for door in [upgrade(host, Grade::Uncommon), upgrade(stone, Grade::Common)] {
        let fitting = door.preview(player.situation()).unwrap().fitting;
        player.must(door);
        assert!(fitting.after.power > fitting.before.power);
        assert_eq!(player.loadout().rating(), fitting.after);
        player.is_told(door, GearError::GradeMoved);
    }
    assert_eq!(player.place_of(stone), Place::Socket(host));
    assert_eq!(player.account().things[&host].kind.item().unwrap().dropped_as, Grade::Common);
}

#[test]
fn a_failure_costs_the_currency_only() {
    let mut player = hopeless();
    let cowl = player.spare("Cowl", Grade::Legendary);
    player.endow(Currency::Scrap, 20);
    let things = player.account().things.clone();
    assert_eq!(player.must(upgrade(cowl, Grade::Abyssal)), Report::Graded { attempts: 1, succeeded: false });
    assert_eq!((&player.account().things, player.purse(Currency::Scrap)), (&things, 8));
}

#[test]
fn nothing_rises_above_void() {
    let mut player = Player::new(&OPEN);
    let cowl = player.spare("Cowl", Grade::Void);
    player.is_told(upgrade(cowl, Grade::Void), GearError::TopGrade);
}

#[test]
fn upgrade_all_stops_at_the_first_success_and_charges_the_attempts_made() {
    let mut player = Player::new(&OPEN);
    let cowl = player.spare("Cowl", Grade::Abyssal);
    player.endow(Currency::Scrap, 10_000);
    let Report::Graded { attempts, succeeded } =
        player.must(UpgradeAll { attempt: upgrade(cowl, Grade::Divine), most: None })
    else {
        panic!()
    };
    assert!(succeeded && attempts < 250);
    assert_eq!(
        (grade_of(&player, cowl), player.purse(Currency::Scrap)),
        (Grade::Divine, 10_000 - 15 * u64::from(attempts))
    );
}

#[test]
fn upgrade_all_stops_at_the_limit_or_the_scarcest_currency() {
    let mut player = hopeless();
    let cowl = player.spare("Cowl", Grade::Worn);
    let purses =
        [(Currency::Scrap, 1000), (Currency::Dust, 100), (Currency::Essence, 7), (Currency::Ink, 100)];
    for (currency, amount) in purses {
        player.endow(currency, amount);
    }
    assert_eq!(
        player.must(UpgradeAll { attempt: upgrade(cowl, Grade::Common), most: None }),
        Report::Graded { attempts: 250, succeeded: false }
    );
    assert_eq!(
        player.must(UpgradeAll { attempt: warrior_soul(Grade::Common), most: None }),
        Report::Graded { attempts: 3, succeeded: false }
    );
    assert_eq!(purses.map(|(currency, _)| player.purse(currency)), [660, 94, 1, 94]);
}

#[test]
fn a_class_soul_needs_the_whole_bundle_and_scales_the_finished_stats() {
    let mut player = Player::new(&OPEN);
    for (currency, amount) in [(Currency::Scrap, 30), (Currency::Dust, 2), (Currency::Essence, 2)] {
        player.endow(currency, amount);
    }
    assert_eq!(player.send(warrior_soul(Grade::Common)), Err(Refusal::TooPoor { currency: Currency::Ink }));
    player.endow(Currency::Ink, 2);
    player.must(warrior_soul(Grade::Common));
    // 286.3 x (1 + 0.2 / 9)
    assert_eq!(player.stats_of(Member::Hero).attack, 293);
    let unowned = Upgrade { subject: Gradable::Class("mage".parse().unwrap()), into: Grade::Common };
    player.is_told(unowned, GearError::ClassNotOwned);
}

#[test]
fn each_rung_succeeds_at_its_tables_rate() {
    const ATTEMPTS: usize = 2_000;
    for (from, into) in Grade::ALL.into_iter().filter_map(|grade| Some((grade, grade.next()?))) {
        let mut player = Player::of_class(&OPEN, "warrior", from.index() as u8);
        let cowl = player.spare("Cowl", from);
        player.endow(Currency::Scrap, 1_000_000);
        let before = player.account().clone();
        let succeeds = |_: &usize| {
            player.arrange(|account| account.things.clone_from(&before.things));
            player.must(upgrade(cowl, into)) == Report::Graded { attempts: 1, succeeded: true }
        };
        let (successes, chance) =
            ((0..ATTEMPTS).filter(succeeds).count(), OPEN.grading.step_from(from).unwrap().chance);
        assert!(fits(&[successes, ATTEMPTS - successes], &[chance, 1.0 - chance]), "{into}: {successes}");
    }
}

#[test]
fn upgrade_all_makes_no_more_attempts_than_were_agreed_to() {
    let mut player =
        Player::new(&Tables::shipped().unlocked().set("grading.csv", "*", "Chance", "0.0001").load());
    let cowl = player.spare("Cowl", Grade::Worn);
    player.endow(Currency::Scrap, 100);
    let door = UpgradeAll { attempt: upgrade(cowl, Grade::Common), most: 3.try_into().ok() };
    assert_eq!(player.must(door), Report::Graded { attempts: 3, succeeded: false });
    assert_eq!(player.purse(Currency::Scrap), 97);
}
