use engine::account::{DropFilter, Kind, PartySlot, Place, RunEnding};
use engine::battle::Figure;
use engine::calendar::{week, week_ends};
use engine::door::{Dismantle, Hatch, JoinParty, QuitRun};
use engine::refusal::RunError;
use engine::tower::current_battle;
use engine::units::{Currency, Grade};

use super::{assert_refused, easy, player_on, start};
use crate::stock::creature;
use crate::support::{CODEX, floor};

#[test]
fn the_tiers_are_as_designed() {
    let tiers = CODEX.gauntlets().map(|mode| {
        let floors: Vec<_> = mode.fights.iter().map(|fight| fight.floor.get()).collect();
        (mode.row.best_floor.get(), mode.row.level.get(), floors, mode.fights.last().unwrap().scrap)
    });
    assert_eq!(
        tiers.take(5).collect::<Vec<_>>(),
        [
            (11, 12, vec![10, 20, 30, 40, 50], Some(60)),
            (31, 32, vec![20, 30, 40, 50, 60], Some(150)),
            (51, 52, vec![40, 50, 60, 70, 80], Some(250)),
            (71, 72, vec![60, 70, 80, 90, 100], Some(350)),
            (101, 100, vec![80, 90, 100, 102, 104], Some(500)),
        ]
    );
}

#[test]
fn every_piece_arrives_through_full_bags_and_a_drop_filter_once_a_week() {
    let mut player = player_on(&easy().rule("inventory_slots", "0").rule("soul_bag_slots", "0"), 31);
    player.arrange(|account| {
        account.bags.drop_filter =
            DropFilter { gear: Some(Grade::Void), stones: None, eggs: Some(Grade::Void) }
    });
    player.must(start("gauntlet_2", false));
    let Figure::Boss { id, .. } = &player.run().path(0).unwrap().foes[0].figure else { panic!("no boss") };
    assert_eq!((id.as_str(), player.run().path(0).unwrap().foes[0].level.get()), ("BOSS-020", 32));
    player.finish_run();

    let held: Vec<_> =
        player.account().things_at(Place::Held { kept: true }).map(|thing| &thing.kind).collect();
    let tiers: Vec<_> =
        held.iter().filter_map(|kind| Some(CODEX.catalog.base(kind.item()?.base)?.tier.get())).collect();
    assert_eq!((tiers, held.len()), (vec![3; 7], 12));
    assert_eq!((player.purse(Currency::Scrap), player.account().feats.gauntlets), (150, 1));

    assert_refused(player.send(start("gauntlet_2", false)), RunError::PaidRunUsed);
    player.now = week_ends(week(player.now) + 3);
    player.must(start("gauntlet_2", false));
    player.must(QuitRun {});
    assert_refused(player.send(start("gauntlet_2", false)), RunError::PaidRunUsed);
}

#[test]
fn a_creature_that_joins_the_party_between_fights_is_not_in_the_run() {
    let mut player = player_on(&easy(), 11);
    player.must(start("gauntlet_1", true));
    player.edit_run(|run| run.party[1].health = 0.25);
    let wounded = player.run().fighters()[1].clone();
    let fresh = player.stock(Kind::Creature(creature("Whelp", Grade::Void, 50)));
    player.must(JoinParty { slot: PartySlot::First, creature: fresh });
    player.pick(0, None);
    assert_eq!(current_battle(player.account()).unwrap().lineup().teams[0][1], wounded);
}

#[test]
fn the_mutant_den_opens_for_the_week_in_which_the_last_tier_is_finished() {
    let mut player = player_on(&easy(), 101);
    let shut = || RunError::OpensAfter { mode: "Gauntlet V".into() };
    player.must(start("gauntlet_5", true));
    player.finish_run();
    assert_refused(player.send(start("mutant_den", false)), shut());
    player.must(start("gauntlet_5", false));
    player.finish_run();

    player.must(start("mutant_den", false));
    assert_eq!(player.run().path(0).unwrap().floor, floor(120));
    player.finish_run();
    assert_eq!(player.run().ending(), Some(RunEnding::Cleared));
    let egg =
        player.account().things.values().find(|thing| matches!(thing.kind, Kind::Egg(egg) if egg.mutant));
    let uid = egg.unwrap().uid;
    assert!(player.send(Dismantle { uid }).is_err());
    player.must(Hatch { uid });
    assert!(
        player
            .account()
            .things
            .values()
            .any(|thing| thing.kind.creature().is_some_and(|hatched| hatched.mutant))
    );

    assert_refused(player.send(start("mutant_den", false)), RunError::PaidRunUsed);
    player.now = week_ends(week(player.now));
    assert_refused(player.send(start("mutant_den", false)), shut());
}
