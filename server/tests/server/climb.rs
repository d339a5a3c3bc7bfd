//! The climb, by honest play through the doors.

use engine::account::Spot;
use engine::conclusion::Conclusion;
use engine::door::{Challenge, Engage, Forfeit, Report};
use engine::tower::Defeat;
use engine::units::Floor;
use serde_json::json;
use service::audit::audit;

use crate::driver::{Player, Tower, floor};

const PATIENCE: u64 = 2000;

/// Hunts on the given floor. After a defeat, trains for a while on the floor below.
async fn press_on(player: &mut Player, spot: Spot) {
    assert!(player.account().climb.battles < PATIENCE, "stuck at {:?}", player.account().climb);
    player.travel(spot).await;
    if let Conclusion::Defeat { .. } = player.hunt().await {
        player.travel(spot.below().unwrap_or(spot)).await;
        for _ in 0..3 {
            player.hunt().await;
        }
    }
}

#[tokio::test]
async fn a_new_warrior_climbs_to_the_first_boss_and_beats_it() {
    let mut player = Tower::open().await.warrior("Aldric").await;
    let den = Floor::clamped(10);
    while player.account().climb.open < floor(10) {
        let highest = player.account().climb.open;
        press_on(&mut player, highest).await;
    }
    assert!(player.account().key_count(den) > 0, "clearing floor 9 gives the key");

    let victory = loop {
        player.travel(floor(10)).await;
        let keys = player.account().key_count(den);
        player.catch_breath();
        player.act(Challenge {}).await;
        assert_eq!(player.account().key_count(den), keys - 1);
        if let Conclusion::Victory(victory) = player.fight_to_the_end().await {
            break victory;
        }
        while player.account().key_count(den) == 0 {
            press_on(&mut player, floor(9)).await;
        }
    };

    assert!(!victory.spoils.is_empty());
    player.travel(floor(11)).await;
    player.tower.restart().await;
    player.assert_in_step().await;
    assert_eq!(audit(player.tower.game().store()).await.unwrap().differences, []);
}

#[tokio::test]
async fn giving_up_cracks_the_streak_and_leaves_the_floor_above_sealed() {
    let mut player = Tower::open().await.warrior("Aldric").await;
    player.win_a_battle().await;
    player.travel(floor(2)).await;
    player.win_a_battle().await;

    player.engage().await;
    assert_eq!(
        player.act(Forfeit {}).await,
        Report::Forfeited(Conclusion::Defeat(Defeat { broken_streak: 1, ..Defeat::default() }))
    );
    assert_eq!(player.account().climb.streak(), 0);
    player.send("travel", json!({"floor": 3})).await.assert_refused(422, "floor_sealed", "sealed");
}

#[tokio::test]
async fn a_script_is_held_to_the_pace_across_a_restart() {
    let mut player = Tower::open().await.warrior("Aldric").await;
    let spawn = player.pool().spawns[0].id;
    for _ in 0..14 {
        player.act(Engage { spawn }).await;
        player.act(Forfeit {}).await;
    }
    player.tower.restart().await;
    player.send("engage", json!({"spawn": spawn})).await.assert_refused(429, "too_soon", "breath");
    player.tower.pass_seconds(3);
    player.act(Engage { spawn }).await;
}
