//! The bot's accounts are kept apart from real players.

use doors::pvp::Rankings;
use engine::battle::Side;
use engine::dice::Seed;
use engine::pvp::Command;
use engine::units::Floor;
use engine::units::Time;
use serde_json::json;

use super::{DAY, tower_with};
use crate::driver::{Player, Tower};

async fn demo(tower: &Tower) -> Player {
    let demo =
        tower.game().demos.make("warrior".parse().unwrap(), Seed(1), Floor::MIN, |_| ()).await.unwrap();
    let signed_in = tower.get(&demo.link).await;
    let player = tower.player_with(signed_in.header("set-cookie").split(';').next().unwrap().into()).await;
    player.lobby().await;
    player
}

async fn attacked_by(player: &Player) -> String {
    player.attack_and_forfeit().await.lineup.fighter(Side::Away.leader()).name.clone()
}

#[tokio::test]
async fn demo_accounts_meet_only_each_other_and_stay_off_the_boards_and_out_of_telemetry() {
    let tower = tower_with(&[("power_window_widest", "10")]).await;
    let (mut one, other, real) = (demo(&tower).await, demo(&tower).await, tower.duellist("Aldric").await);
    assert_eq!(attacked_by(&real).await, "TOWER ECHO");
    assert_eq!(attacked_by(&one).await, other.account().hero.name.as_str());

    for player in [&real, &one] {
        player.must(Command::Queue {}).await;
    }
    tower.after(60).await;
    assert_eq!(real.lobby().await.queue.unwrap().join_millis, None);
    other.must(Command::Queue {}).await;
    tower.after(1).await;
    assert!(one.lobby().await.queue.unwrap().join_millis.is_some());

    one.resynchronise().await;
    one.hunt().await;
    tower.after(DAY).await;
    let power: Rankings = one.ask("rankings", json!({"board": "power"})).await;
    assert_eq!(power.rows.iter().map(|row| row.name.as_str()).collect::<Vec<_>>(), ["Aldric"]);
    assert_eq!(power.own, None);
    assert_eq!(tower.game().store().recorded_since(Time(0)).await.unwrap().len(), 1);
}
