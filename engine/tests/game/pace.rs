//! The pace that battles are held to.

use engine::account::{Keys, Kind, Spot};
use engine::door::{Challenge, Engage, Forfeit, Report, Travel};
use engine::refusal::Refusal;
use engine::units::Time;

use crate::support::{CODEX, Player, Tables, floor};

fn attack(player: &mut Player) -> Result<Report, Refusal> {
    player.send(Engage { spawn: player.spawns()[0].id })
}

/// Starts and forfeits battles in no time at all, and answers how many it was allowed.
fn hurry(player: &mut Player) -> usize {
    (0..1000).take_while(|_| attack(player).is_ok() && player.send(Forfeit {}).is_ok()).count()
}

#[test]
fn a_burst_uses_up_the_grace_and_is_told_how_long_to_wait() {
    let mut player = Player::new(&CODEX);
    assert_eq!(hurry(&mut player), 14);
    assert_eq!(attack(&mut player), Err(Refusal::TooSoon { millis: 2200 }));
    player.now = player.now.plus_millis(2199);
    assert_eq!(attack(&mut player), Err(Refusal::TooSoon { millis: 1 }));
    player.now = player.now.plus_millis(1);
    assert_eq!(hurry(&mut player), 1);
}

#[test]
fn idle_time_is_not_banked() {
    let mut player = Player::new(&CODEX);
    let allowed = hurry(&mut player);
    player.wait(86_400);
    assert_eq!(hurry(&mut player), allowed);
}

#[test]
fn every_round_of_a_battle_is_owed() {
    let mut player = Player::new(&Tables::shipped().rule("pace_grace_millis", "0").load());
    player.engage();
    let round = player.orders();
    player.must(round);
    player.must(Forfeit {});
    assert_eq!(attack(&mut player), Err(Refusal::TooSoon { millis: 1500 + 2 * 800 }));
}

#[test]
fn a_challenge_is_held_too_and_keeps_its_key() {
    let mut player = Player::new(&CODEX);
    player.stock(Kind::Keys(Keys { boss: floor(10), count: 1 }));
    hurry(&mut player);
    player.skip_to(10);
    assert!(matches!(player.send(Challenge {}), Err(Refusal::TooSoon { .. })));
    assert_eq!(player.account().key_count(floor(10)), 1);
    player.must(Travel { floor: Spot::Floor(floor(1)) });
    assert_eq!(hurry(&mut player), 0);
}

#[test]
fn a_clock_that_steps_back_and_forward_pays_nothing_off() {
    let allowed = hurry(&mut Player::new(&CODEX));
    let mut player = Player::new(&CODEX);
    attack(&mut player).unwrap();
    player.must(Forfeit {});
    let now = player.now;
    player.now = Time(now.0 - 3_600_000);
    assert_eq!(hurry(&mut player), allowed - 1);
    player.now = now;
    assert_eq!(attack(&mut player), Err(Refusal::TooSoon { millis: 2200 }));
}

#[test]
fn autoplay_at_double_speed_never_meets_it() {
    // Less than the shortest round takes to show at double speed: two blows and their wind-ups.
    const SHOWN_MILLIS: u32 = 600;
    let mut player =
        Player::new(&Tables::shipped().rule("pace_grace_millis", "0").rule("pool_cap", "200").load());
    let rules = player.codex.rules.clone();
    for _ in 0..200 {
        assert_eq!(attack(&mut player), Ok(Report::Done));
        while player.account().fight.is_some() {
            let round = player.orders();
            player.must(round);
            player.now = player.now.plus_millis((rules.autoplay_order_millis / 2 + SHOWN_MILLIS).into());
        }
        let between = rules.autoplay_result_millis + rules.autoplay_rest_millis + rules.autoplay_aim_millis;
        player.now = player.now.plus_millis(between.into());
    }
}
