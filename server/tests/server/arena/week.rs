//! The weekly close. The test's clock starts on a Friday at 08:00.

use engine::codex::Boon;
use engine::units::Currency;

use super::{DAY, tower};
use crate::driver::Player;

const TO_SUNDAY: i64 = DAY + 16 * 60 * 60;

/// Wraithgold, and the days of each boon.
async fn winnings(player: &Player) -> (u64, [u64; 2]) {
    let account = player.stored().await;
    let days = |boon| {
        let spells = account.boons.spells.iter().filter(|spell| spell.boon == boon);
        spells.map(|spell| spell.until.millis_since(spell.from) / (DAY as u64 * 1000)).sum()
    };
    (account.wallet.balance(Currency::Wraithgold), Boon::ALL.map(days))
}

#[tokio::test]
async fn five_attacks_on_tower_echo_are_paid_at_midnight_on_sunday_and_earn_no_rank() {
    let tower = tower().await;
    let player = tower.duellist("Aldric").await;
    for _ in 0..5 {
        player.attack_and_forfeit().await;
    }
    tower.after(TO_SUNDAY - 1).await;
    assert_eq!(winnings(&player).await, (0, [0, 0]));
    tower.after(1).await;
    assert_eq!(winnings(&player).await, (3, [0, 0]));
    assert_eq!(player.career().await.prize.unwrap().rank, None);
}

#[tokio::test]
async fn a_late_close_by_two_servers_at_once_pays_once() {
    let tower = tower().await;
    let (first, second) = (tower.duellist("Aldric").await, tower.duellist("Brenna").await);
    let idle = tower.duellist("Corvin").await;
    for attacker in [&second, &second, &first] {
        attacker.attack_and_forfeit().await;
    }
    let rating = first.career().await.auto.unwrap().skill;
    tower.pass_seconds(TO_SUNDAY + 20 * DAY);
    tower.restart().await;
    let twin = tower.twin().await;
    for _ in 0..2 {
        tokio::join!(tower.after(0), twin.after(0));
    }
    // Fewer than ten attacked, so the days are halved and there is no medal.
    assert_eq!([winnings(&first).await, winnings(&second).await], [(30, [15, 15]), (20, [15, 15])]);
    assert_eq!(winnings(&idle).await, (0, [0, 0]));
    let career = first.career().await;
    assert_eq!((career.medals.len(), career.auto.unwrap().skill), (0, rating));
    assert_eq!(tower.count("SELECT COUNT(*) FROM ledger WHERE reason = 'weekly_close'").await, 2);
    assert_eq!(tower.count("SELECT COUNT(*) FROM attack_weeks").await, 0);
}

#[tokio::test]
async fn an_attack_timed_by_a_late_clock_counts_for_the_week_after_a_closed_one() {
    let tower = tower().await;
    let (player, _) = (tower.duellist("Aldric").await, tower.duellist("Brenna").await);
    player.attack_and_forfeit().await;
    tower.after(TO_SUNDAY).await;
    let prize = winnings(&player).await;
    assert_eq!(prize.0, 30);

    tower.pass_seconds(-5);
    player.attack_and_forfeit().await;
    tower.after(10).await;
    assert_eq!(winnings(&player).await, prize);
    tower.after(7 * DAY).await;
    assert_eq!(winnings(&player).await.0, 60);
}

#[tokio::test]
async fn a_damaged_entrant_delays_only_its_own_prize() {
    let tower = tower().await;
    let (damaged, sound) = (tower.duellist("Aldric").await, tower.duellist("Brenna").await);
    damaged.attack_and_forfeit().await;
    tower.damage(1).await;
    tower.after(TO_SUNDAY).await;
    sound.attack_and_forfeit().await;
    tower.after(7 * DAY).await;
    assert_eq!(winnings(&sound).await.0, 30);

    tower.repair(1).await;
    tower.after(0).await;
    assert_eq!(winnings(&damaged).await.0, 30);
}
