//! Auto PvP.

use doors::pvp::{Lobby, PastMatch};
use engine::battle::Side;
use engine::gear::party;
use engine::pvp::{Cause, Command, ECHO, Ending};
use serde_json::json;

use super::{DAY, orders, rival, tower, tower_with};
use crate::driver::Tower;

#[tokio::test]
async fn each_mode_is_locked_below_its_floor_whatever_the_arguments() {
    let player = Tower::open().await.warrior("Aldric").await;
    player.command(Command::Attack {}).await.assert_refused(403, "locked", "FLOOR 15");
    player.command(Command::Queue {}).await.assert_refused(403, "locked", "FLOOR 60");
    player.send_raw("pvp_code", "{").await.assert_refused(403, "locked", "FLOOR 60");
}

#[tokio::test]
async fn a_lone_player_meets_tower_echo_which_costs_an_attack_and_moves_no_rating() {
    let player = tower().await.duellist("Aldric").await;
    let mut current_match = player.must(Command::Attack {}).await.current_match.unwrap();
    assert_eq!(rival(&current_match), ECHO);
    let unscaled = party(&player.tower.game().codex(), player.account()).unwrap().0[0].max_hp;
    assert_eq!(
        current_match.lineup.teams[0][0].max_hp,
        (f64::from(unscaled) * 1.26).round() as u32,
        "a Warrior's factor"
    );
    while current_match.ending.is_none() {
        current_match = player.give_orders().await;
    }
    let account = player.stored().await;
    assert_eq!((current_match.ratings, current_match.games.len()), (None, 1));
    assert_eq!((account.career.auto, account.career.engaged), (None, None));
    assert_eq!(account.career.attacks.unwrap().1, 9);
    assert_eq!((&account.hero, &account.climb), (&player.account().hero, &player.account().climb));
}

#[tokio::test]
async fn an_attack_moves_the_attackers_rating_and_is_reported_to_the_defender() {
    let tower = tower().await;
    let (attacker, defender) = (tower.duellist("Aldric").await, tower.duellist("Brenna").await);
    let current_match = attacker.attack_and_forfeit().await;
    // One loss between two new Glicko-2 ratings.
    assert_eq!((rival(&current_match), current_match.ratings), ("Brenna", Some([1500, 1338])));
    assert_eq!(tower.count("SELECT COUNT(*) FROM standings WHERE defence_rating > 1662").await, 1);

    assert_eq!(defender.snapshot().await.revision, defender.revision);
    assert_eq!(defender.lobby().await.defences, (1, 1));
    let [report]: [PastMatch; 1] = defender.ask("pvp_history", json!({})).await;
    assert_eq!((report.summary.rival[0].name.as_str(), report.summary.ratings), ("Aldric", None));
    assert_eq!(defender.must(Command::Dismiss { defences: true }).await.defences, (0, 0));
}

#[tokio::test]
async fn a_day_has_ten_attacks_and_two_on_one_defender() {
    let tower = tower().await;
    let (attacker, _) = (tower.duellist("Aldric").await, tower.duellist("Brenna").await);
    for attack in 0..10 {
        assert_eq!(rival(&attacker.attack_and_forfeit().await), if attack < 2 { "Brenna" } else { ECHO });
    }
    attacker.command(Command::Attack {}).await.assert_refused(422, "foul", "no attacks left");
    tower.after(3 * DAY).await;
    assert_eq!(rival(&attacker.attack_and_forfeit().await), "Brenna");
    assert_eq!(attacker.career().await.attacks.unwrap().1, 9);
}

#[tokio::test]
async fn the_power_window_widens_only_when_it_is_empty() {
    let tower = tower_with(&[("attacks_per_defender", "1")]).await;
    let attacker = tower.duellist("Aldric").await;
    for (name, tenths) in [("Beyond", 21), ("Far", 19), ("Wide", 14), ("Near", 9)] {
        tower.duellist(name).await;
        let own = format!("SELECT id FROM accounts WHERE folded_name = '{}'", name.to_lowercase());
        tower
            .tamper(&format!("UPDATE standings SET power = power * {tenths} / 10 WHERE account_id = ({own})"))
            .await;
    }
    for expected in ["Near", "Wide", "Far", ECHO] {
        assert_eq!(rival(&attacker.attack_and_forfeit().await), expected);
    }
}

#[tokio::test]
async fn a_retried_attack_spends_one() {
    let player = tower().await.duellist("Aldric").await;
    let first: Lobby = player.send("pvp_attack", json!({ "request_id": "once" })).await.accepted();
    let again: Lobby = player.send("pvp_attack", json!({ "request_id": "once" })).await.accepted();
    assert_eq!((first, player.career().await.attacks.unwrap().1), (again, 9));
    player.send("look", json!({ "request_id": "once" })).await.assert_refused(
        409,
        "reused_request_id",
        "already",
    );
    player.command(Command::Attack {}).await.assert_refused(422, "in_match", "MATCH");
}

#[tokio::test]
async fn an_attack_unfinished_after_twenty_minutes_is_lost() {
    let tower = tower().await;
    let (attacker, defender) = (tower.duellist("Aldric").await, tower.duellist("Brenna").await);
    attacker.must(Command::Attack {}).await;
    tower.after(20 * 60 - 1).await;
    assert_eq!(defender.lobby().await.defences, (0, 0));
    tower.after(1).await;
    assert_eq!(defender.lobby().await.defences, (1, 1));
    assert_eq!(
        attacker.current_match().await.ending,
        Some(Ending { winner: Some(Side::Away), cause: Cause::Absent })
    );
    assert_eq!(attacker.career().await.attacks.unwrap().1, 9);
}

#[tokio::test]
async fn an_attack_waits_for_the_fight_under_way() {
    let mut player = tower().await.duellist("Aldric").await;
    player.engage().await;
    let current_match = player.must(Command::Attack {}).await.current_match.unwrap();
    player.command(Command::Order(orders(&current_match))).await.assert_refused(422, "in_battle", "BATTLE");
    player.resynchronise().await;
    player.fight_to_the_end().await;
    player.send("engage", json!({ "spawn": 2 })).await.assert_refused(422, "in_match", "MATCH");
    let current_match = player.give_orders().await;
    assert_eq!((current_match.games[0].len(), current_match.clock_held), (1, false));
}

#[tokio::test]
async fn the_clock_of_an_attack_begun_in_a_fight_starts_when_it_comes_on_stage_and_only_once() {
    let tower = tower().await;
    let mut player = tower.duellist("Aldric").await;
    player.engage().await;
    let id = player.must(Command::Attack {}).await.current_match.unwrap().id;
    player.command(Command::Start { id }).await.assert_refused(422, "in_battle", "BATTLE");
    player.resynchronise().await;
    player.fight_to_the_end().await;
    tower.after(60 * 60).await;
    let held = player.current_match().await;
    assert_eq!((held.clock_held, held.clocks[0].free_millis, held.ending), (true, 1_200_000, None));

    player.must(Command::Start { id }).await;
    tower.after(20 * 60 - 1).await;
    assert_eq!(player.must(Command::Start { id }).await.current_match.unwrap().clocks[0].free_millis, 1000);
    tower.after(1).await;
    assert_eq!(player.current_match().await.ending.unwrap().cause, Cause::Absent);
}

#[tokio::test]
async fn an_attack_that_never_comes_on_stage_is_called_off_and_moves_no_rating() {
    let tower = tower().await;
    let (mut player, _) = (tower.duellist("Aldric").await, tower.duellist("Brenna").await);
    player.engage().await;
    player.must(Command::Attack {}).await;
    tower.after(DAY).await;
    assert_eq!(player.current_match().await.ending, Some(Ending { winner: None, cause: Cause::Unstarted }));
    let career = player.career().await;
    assert_eq!((career.auto, career.engaged), (None, None));
}

#[tokio::test]
async fn a_match_says_beforehand_what_losing_it_does_to_the_rating() {
    let tower = tower().await;
    let player = tower.duellist("Aldric").await;
    assert_eq!(player.attack_and_forfeit().await.ratings_if_lost, None);
    tower.duellist("Brenna").await;
    for _ in 0..2 {
        let foretold = player.must(Command::Attack {}).await.current_match.unwrap().ratings_if_lost.unwrap();
        assert_eq!(player.concede().await.ratings, Some(foretold));
    }
}
