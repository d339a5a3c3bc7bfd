//! The ready check, and challenge codes.

use app::doors::arena::Command;
use engine::pvp::Mode;

use super::{rival, tower};
use crate::driver::Player;

async fn code_of(owner: &Player, wait: bool) -> String {
    owner.must(Command::Code { wait }).await.code.unwrap().code
}

#[tokio::test]
async fn a_lone_ticket_meets_no_stand_in() {
    let tower = tower().await;
    let player = tower.duellist("Aldric").await;
    player.must(Command::Queue {}).await;
    tower.after(900).await;
    let queued = player.must(Command::Queue {}).await.queue.unwrap();
    assert_eq!((queued.waited_millis, queued.join_millis), (900_000, None));
    player.command(Command::Join {}).await.assert_refused(422, "foul", "No match is waiting");
    assert_eq!(player.must(Command::Leave {}).await.queue, None);
}

#[tokio::test]
async fn whoever_joined_returns_to_the_queue_and_the_other_leaves_it() {
    let tower = tower().await;
    let [keen, absent] = tower.paired().await;
    assert_eq!(keen.must(Command::Join {}).await.queue.unwrap().join_millis, Some(20_000));
    tower.pass_seconds(20);
    absent.command(Command::Join {}).await.assert_refused(422, "foul", "No match is waiting");
    tower.after(0).await;
    let queued = keen.lobby().await.queue.unwrap();
    assert_eq!((queued.waited_millis, queued.join_millis, queued.joined), (20_000, None, false));
    assert_eq!(absent.lobby().await.queue, None);
}

#[tokio::test]
async fn a_player_who_joins_and_then_attacks_holds_nobody_in_a_match() {
    let [busy, other] = tower().await.paired().await;
    busy.must(Command::Join {}).await;
    busy.must(Command::Attack {}).await;
    assert_eq!(other.must(Command::Join {}).await.duel, None);
    assert_eq!(other.career().await.engaged, None);
    assert!(!busy.lobby().await.queue.unwrap().joined);
}

#[tokio::test]
async fn a_code_that_its_owner_waits_on_starts_a_live_match_and_is_used_up() {
    let tower = tower().await;
    let (owner, guest) = (tower.duellist("Aldric").await, tower.duellist("Brenna").await);
    owner.must(Command::Queue {}).await;
    let code = code_of(&owner, true).await;
    assert_eq!(owner.lobby().await.queue, None);
    owner.command(Command::Challenge { code: code.clone() }).await.assert_refused(422, "foul", "your own");
    for _ in 0..4 {
        tower.after(20).await;
        assert!(owner.lobby().await.code.unwrap().waiting);
    }
    let typed = format!(" {} - {}", &code[..3], &code[3..]).to_lowercase();
    let duel = guest.must(Command::Challenge { code: typed }).await.duel.unwrap();
    let lobby = owner.lobby().await;
    assert_eq!((duel.mode, lobby.duel.unwrap().id, lobby.code), (Mode::Live, duel.id, None));
}

#[tokio::test]
async fn a_code_whose_owner_is_away_is_an_attack_until_it_expires() {
    let tower = tower().await;
    let (owner, guest) = (tower.duellist("Aldric").await, tower.duellist("Brenna").await);
    let code = code_of(&owner, true).await;
    let challenge = || guest.command(Command::Challenge { code: code.clone() });
    tower.after(60).await;
    for _ in 0..2 {
        assert!(challenge().await.status.is_success());
        let duel = guest.concede().await;
        assert_eq!((duel.mode, rival(&duel)), (Mode::Auto, "Aldric"));
    }
    challenge().await.assert_refused(422, "foul", "as often as one day allows");
    assert_eq!(code_of(&owner, false).await, code);
    tower.after(59 * 60).await;
    challenge().await.assert_refused(422, "foul", "Nobody has that code");
    assert_ne!(code_of(&owner, false).await, code);
    guest.command(Command::Challenge { code: "ABC\0É".into() }).await.assert_refused(
        422,
        "foul",
        "6 letters",
    );
}
