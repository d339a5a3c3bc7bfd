use engine::account::{Account, Change, Kind, Offer, Record, Reward, RunEnding};
use engine::admin_action::Restoration;
use engine::battle::Side;
use engine::calendar::{day, next_day};
use engine::codex::TRIAL;
use engine::door::{Create, Forfeit, PickInRun, QuitRun};
use engine::draft::Moment;
use engine::refusal::{Refusal, RunError};
use engine::runs::Choice;
use engine::tower::{current_battle, expected_yield};
use engine::units::{Currency, Time};

use super::{assert_refused, easy, player_on, start};
use crate::support::{Tables, floor};

#[test]
fn a_cleared_trial_pays_scrap_a_chosen_egg_and_a_key_and_leaves_the_tower_alone() {
    let mut player = player_on(&easy(), 14);
    player.win();
    let before = player.account().clone();
    player.draft();
    player.run_until(|run| matches!(run.offer, Offer::Prizes(_)));
    assert_eq!(player.run().score.wins, 6);
    let line = player.run().lines[1];
    player.pick(1, None);
    player.finish_run();

    let (account, run) = (player.account(), player.run());
    assert_eq!((run.ending(), run.score.wins, account.feats.trials), (Some(RunEnding::Cleared), 9, 1));
    let scrap = (30.0 * expected_yield(&player.codex, floor(14), Currency::Scrap)).round() as u64;
    assert_eq!(account.wallet, before.wallet.moved(Currency::Scrap, scrap.cast_signed()).unwrap());
    let gained: Vec<_> =
        account.things.values().filter(|thing| !before.things.contains_key(&thing.uid)).collect();
    assert!(matches!(gained[0].kind, Kind::Egg(egg) if egg.hatches.line == line));
    assert_eq!((gained.len(), &gained[1].kind), (2, &Kind::key_to(floor(20))));
    assert_eq!((&account.hero, account.climb.floor_streak), (&before.hero, before.climb.floor_streak));
}

#[test]
fn whoever_has_beaten_every_boss_chooses_the_key() {
    let mut player = player_on(&easy(), 121);
    player.draft();
    player.run_until(|run| run.score.wins == 9);
    player.pick(19, None);
    assert_eq!(
        (player.account().key_count(floor(120)), player.run().ending()),
        (1, Some(RunEnding::Cleared))
    );
}

#[test]
fn only_the_days_first_attempt_is_paid_and_practice_waits_for_it() {
    let mut player = player_on(&easy(), 2);
    assert_refused(player.send(start(TRIAL, false)), RunError::Locked { floor: floor(3) });
    player.skip_to(3);
    assert_refused(player.send(start("duel", false)), RunError::NoSuchMode);
    assert_refused(player.send(start(TRIAL, true)), RunError::RankedFirst);
    player.must(start(TRIAL, false));
    assert_refused(player.send(start(TRIAL, false)), RunError::UnderWay);
    player.must(QuitRun {});
    assert_refused(player.send(start(TRIAL, false)), RunError::PaidRunUsed);

    let before = player.account().clone();
    player.must(start(TRIAL, true));
    player.finish_run();
    let account = player.account();
    assert_eq!(player.run().ending(), Some(RunEnding::Cleared));
    assert_eq!((&account.wallet, &account.things, account.feats.trials), (&before.wallet, &before.things, 0));

    player.now = Time(player.now.0 - Time::DAY_MILLIS);
    assert_refused(player.send(start(TRIAL, false)), RunError::PaidRunUsed);
}

#[test]
fn a_run_that_crosses_midnight_keeps_its_day_and_leaves_the_next_unused() {
    let (mut punctual, mut late) = (player_on(&easy(), 3), player_on(&easy(), 3));
    let began = day(late.now);
    punctual.draft();
    late.must(start(TRIAL, false));
    late.now = next_day(late.now);
    (0..3).for_each(|_| late.pick(0, None));
    assert_eq!((late.run().period, &late.run().offer), (began, &punctual.run().offer));
    late.finish_run();
    late.must(start(TRIAL, false));
    assert_eq!(late.run().period, began + 1);
}

#[test]
fn a_reset_gives_no_second_ranked_attempt() {
    let mut player = player_on(&easy(), 3);
    player.must(start(TRIAL, false));
    let moment = Moment { now: player.now, key: [1; 32], runs_key: [0; 32], revision: 9 };
    let create = Create { class: "mage".parse().unwrap(), name: "Brenna".into() };
    let (reborn, _) = create.create_character(&player.codex, &player.account().reset().0, moment).unwrap();
    player.arrange(|account| *account = reborn);
    player.skip_to(3);
    assert_refused(player.send(start(TRIAL, false)), RunError::PaidRunUsed);
}

#[test]
fn a_restored_copy_gives_no_second_ranked_attempt() {
    let mut player = player_on(&easy(), 3);
    let hero = Record::Hero(player.account().hero.clone());
    player.draft();
    let (during, carryover) = (player.account().runs.clone(), player.account().reset().0);
    let restored = |copy: &[Record]| {
        let mut account = None;
        Account::apply_all(
            &mut account,
            Restoration::of(copy, &carryover).unwrap().records.into_iter().map(Change::Put),
        );
        account.unwrap().runs
    };
    let from_before = restored(std::slice::from_ref(&hero));
    player.arrange(|account| account.runs = from_before);
    assert_refused(player.send(start(TRIAL, false)), RunError::PaidRunUsed);
    assert!(!restored(&[hero, Record::Runs(during.into())]).under_way().unwrap().is_paid);
}

#[test]
fn a_mode_that_was_daily_for_a_while_is_paid_again_the_next_week() {
    let mut player = player_on(&easy().set("run_modes.csv", "2", "Paid", "daily"), 11);
    player.must(start("gauntlet_1", false));
    player.must(QuitRun {});
    player.codex = easy().load();
    assert_refused(player.send(start("gauntlet_1", false)), RunError::PaidRunUsed);
    player.wait(7 * 24 * 60 * 60);
    player.must(start("gauntlet_1", false));
}

#[test]
fn wounds_carry_over_and_the_fallen_stay_down_until_they_are_raised() {
    let mut player = player_on(&easy(), 3);
    player.draft();
    player.edit_run(|run| (run.party[0].health, run.party[1].health) = (0.5, 0.0));
    player.pick(0, None);
    let (battle, [hero, fallen, _]) = (current_battle(player.account()).unwrap(), Side::Home.seats());
    assert_eq!(battle.hp(hero), battle.lineup().fighter(hero).max_hp.div_ceil(2));
    assert!(battle.hp(fallen) == 0 && !battle.turn_order().contains(&fallen));
    player.finish_battle();
    assert!(player.run().party[0].health < 0.9);

    player.edit_run(|run| run.offer = Offer::Rewards(vec![Reward::Heal(0.3)]));
    player.pick(0, None);
    assert_eq!(player.run().party[1].health, 0.0);
    player.edit_run(|run| run.offer = Offer::Rewards(vec![Reward::Raise(0.4)]));
    player.pick(0, None);
    assert_eq!(player.run().party[1].health, 0.4);
}

#[test]
fn a_stale_or_illegal_pick_is_refused_with_its_cause() {
    let mut player = player_on(&easy(), 3);
    let pick = |step, option, target| PickInRun { step, choice: Choice { option, target } };
    assert_refused(player.send(pick(1, 0, None)), RunError::NoRun);
    player.draft();
    let step = player.run().step;
    assert_refused(player.send(pick(step - 1, 0, None)), RunError::StalePick { current: step });
    assert_refused(player.send(pick(step, 2, None)), RunError::NoSuchOption);
    assert_refused(player.send(pick(step, 0, Some(0))), RunError::TakesNoTarget);
    player.pick(0, None);
    assert_eq!(player.send(pick(step, 1, None)), Err(Refusal::InBattle));
    player.finish_battle();
    assert_refused(player.send(pick(step, 0, None)), RunError::StalePick { current: step + 1 });

    player.edit_run(|run| run.offer = Offer::Rewards(vec![Reward::Recruit(Box::new(run.party[1].clone()))]));
    for target in [None, Some(0), Some(3)] {
        assert_refused(player.send(pick(step + 1, 0, target)), RunError::NeedsTarget { first: 1, last: 2 });
    }
}

#[test]
fn a_defeat_or_a_forfeit_ends_the_run_and_spares_the_streak() {
    let deadly = Tables::shipped().pushover().set("run_fights.csv", "*", "Attack_Factor", "5000").set(
        "run_fights.csv",
        "*",
        "HP_Factor",
        "100",
    );
    let mut player = player_on(&deadly, 3);
    player.win();
    player.draft();
    assert!(!player.fight_on(0).won);
    assert_eq!(player.run().ending(), Some(RunEnding::Defeated));
    player.wait(86_400);
    player.draft();
    player.pick(0, None);
    player.must(Forfeit {});
    assert_eq!((player.run().ending(), player.account().climb.floor_streak), (Some(RunEnding::GaveUp), 1));
}

#[test]
fn giving_up_before_a_prize_is_chosen_still_pays_it() {
    let mut player = player_on(&easy(), 3);
    player.draft();
    player.run_until(|run| matches!(run.offer, Offer::Prizes(_)));
    player.must(QuitRun {});
    assert_eq!(
        player.account().things.values().filter(|thing| matches!(thing.kind, Kind::Egg(_))).count(),
        1
    );
}

#[test]
fn a_run_keeps_what_was_dealt_when_the_codex_changes() {
    let mut player = player_on(&easy(), 3);
    player.draft();
    let party = player.run().fighters();
    player.codex = easy().set("run_modes.csv", "*", "Level", "5").load();
    player.pick(0, None);
    assert_eq!(current_battle(player.account()).unwrap().lineup().teams[0].as_slice(), party);
}
