use engine::account::Spot;
use engine::dice::{Dice, Seed};
use engine::door::{Engage, Forfeit, Look, Travel};
use engine::refusal::Refusal;
use engine::tower::roll_spawn;
use engine::units::{Rarity, Time};

use crate::support::{CODEX, Player, Tables, floor};

fn count_after(player: &mut Player, seconds: u64) -> usize {
    player.wait(seconds);
    player.must(Look {});
    player.spawns().len()
}

#[test]
fn a_win_takes_only_the_creature_that_was_clicked() {
    let mut player = Player::new(&Tables::shipped().pushover().load());
    let before = player.spawns().to_vec();
    assert_eq!(before.len(), 10);
    player.win();
    assert_eq!(player.spawns(), &before[1..]);
    assert_eq!(player.send(Engage { spawn: before[0].id }), Err(Refusal::NoSuchSpawn));
}

#[test]
fn neither_a_loss_nor_coming_back_rerolls_the_floor() {
    let mut player = Player::new(&CODEX);
    let before = player.spawns().to_vec();
    player.engage();
    player.must(Forfeit {});
    player.skip_to(2);
    player.wait(3600);
    player.must(Travel { floor: Spot::Floor(floor(1)) });
    assert_eq!(player.spawns(), before);
}

#[test]
fn one_creature_returns_a_minute_and_time_spent_full_is_not_banked() {
    let mut player = Player::new(&Tables::shipped().pushover().load());
    player.wait(3600);
    for _ in 0..4 {
        player.win();
    }
    assert_eq!(count_after(&mut player, 59), 6);
    assert_eq!(count_after(&mut player, 31), 7);
    assert_eq!(count_after(&mut player, 30), 8, "the half minute left over counts");
    assert_eq!(count_after(&mut player, 86_400), 10);
}

#[test]
fn a_clock_that_steps_back_spawns_nothing() {
    let mut player = Player::new(&Tables::shipped().pushover().load());
    player.win();
    player.now = Time(5);
    assert_eq!(count_after(&mut player, 600), 9);
}

#[test]
fn spawns_follow_the_floors_rarity_and_level_odds() {
    const ROLLS: usize = 100_000;
    let mut dice = Dice::new(Seed(7));
    let spawns: Vec<_> = (0..ROLLS).map(|_| roll_spawn(&CODEX, floor(51), &mut dice)).collect();
    let percent = |count: usize| count as f64 * 100.0 / ROLLS as f64;
    for (rarity, expected) in Rarity::ALL.into_iter().zip([32.32, 27.47, 22.58, 11.07, 6.56]) {
        let seen = percent(
            spawns.iter().filter(|spawn| CODEX.roster.form(spawn.form).unwrap().rarity == rarity).count(),
        );
        assert!((seen - expected).abs() < 0.5, "{rarity}: {seen}");
    }
    for (level, expected) in (48..=54).zip([3.0, 7.0, 12.0, 56.0, 12.0, 7.0, 3.0]) {
        let seen = percent(spawns.iter().filter(|spawn| spawn.level.get() == level).count());
        assert!((seen - expected).abs() < 0.5, "level {level}: {seen}");
    }
}
