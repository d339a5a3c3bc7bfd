use engine::account::{Kind, Spot};
use engine::bags::Source;
use engine::codex::Category;
use engine::conclusion::Conclusion;
use engine::door::{Challenge, Forfeit, Report, Travel};
use engine::refusal::Refusal;
use engine::tower::{Defeat, boss_team};

use crate::support::{CODEX, Player, Tables, floor};

/// Stands in the first den with the key of floor 9's first clear.
fn at_the_den() -> Player {
    let mut player = Player::new(&Tables::shipped().pushover().load());
    player.skip_to(9);
    let spoils = player.win().spoils;
    assert!(
        spoils
            .iter()
            .any(|spoil| spoil.source == Source::FirstClear && spoil.loot == Kind::key_to(floor(10)))
    );
    player.must(Travel { floor: Spot::Floor(floor(10)) });
    player
}

#[test]
fn the_key_is_spent_on_the_challenge_even_if_it_is_lost() {
    let mut player = at_the_den();
    assert_eq!(player.account().key_count(floor(10)), 1, "entering is free");
    player.must(Challenge {});
    let defeat = Defeat { spent_key: Some(floor(10)), ..Defeat::default() };
    assert_eq!(player.must(Forfeit {}), Report::Forfeited(Conclusion::Defeat(defeat)));
    assert_eq!(player.send(Challenge {}), Err(Refusal::NoKey));
}

#[test]
fn a_key_opens_only_its_own_boss() {
    let mut player = at_the_den();
    player.skip_to(20);
    assert_eq!(player.send(Challenge {}), Err(Refusal::NoKey));
    player.skip_to(21);
    assert_eq!(player.send(Challenge {}), Err(Refusal::NoBoss));
}

#[test]
fn a_beaten_boss_pays_a_piece_and_an_egg_opens_the_way_and_returns_in_ten_seconds() {
    let mut player = at_the_den();
    player.arrange(|account| {
        let keys = account
            .things
            .values_mut()
            .find_map(|thing| if let Kind::Keys(keys) = &mut thing.kind { Some(keys) } else { None });
        keys.unwrap().count = 2;
    });
    player.must(Challenge {});
    let loot: Vec<_> = player.finish_with_a_win().spoils.into_iter().map(|spoil| spoil.loot).collect();
    let [Kind::Item(piece), Kind::Egg(_)] = loot[..] else { panic!("{loot:?}") };
    let category = CODEX.catalog.base(piece.base).unwrap().category;
    assert!([Category::Weapon, Category::Armour, Category::Accessory].contains(&category));
    assert!(player.account().climb.has_cleared(floor(10)));
    assert_eq!(player.account().climb.wild_wins, 1, "the first-win ladder counts wild wins only");

    player.wait(9);
    assert_eq!(player.send(Challenge {}), Err(Refusal::BossAway { seconds: 1 }));
    player.now.0 -= 3_600_000;
    assert_eq!(player.send(Challenge {}), Err(Refusal::BossAway { seconds: 3601 }), "the clock stepped back");
    player.wait(3600);
    player.wait(1);
    player.must(Challenge {});
}

#[test]
fn every_boss_takes_the_field_and_only_apex_bosses_have_signatures() {
    for boss in &CODEX.bosses {
        let [leader, first, second] = boss_team(&CODEX, boss).unwrap().fighters;
        assert!(leader.is_boss && !first.is_boss && !second.is_boss);
        assert_eq!(leader.moves.len(), 4);
        assert_eq!(leader.signature.is_some(), boss.row.floor.get() > 100, "floor {}", boss.row.floor);
    }
}

#[test]
fn all_120_floors_can_be_climbed_into_the_abyss() {
    let mut player = Player::new(&Tables::shipped().pushover().load());
    while let Some(above) = player.account().climb.spot.above() {
        if player.send(Challenge {}).is_err() {
            player.engage();
        }
        player.finish_with_a_win();
        player.must(Travel { floor: above });
    }
    assert_eq!((player.account().climb.spot, player.account().climb.best), (Spot::Abyss, floor(120)));
}
