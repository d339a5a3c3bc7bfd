//! The ready check, and challenge codes.

use doors::pvp::ChallengePreview;
use engine::pvp::{Command, Mode, Setback};
use serde_json::json;

use super::{rival, tower};
use crate::driver::Player;

async fn code_of(owner: &Player, wait: bool) -> String {
    owner.must(Command::Code { wait }).await.code.unwrap().code
}

fn challenge(code: &str, mode: Option<Mode>) -> Command {
    Command::Challenge { code: code.to_owned(), mode }
}

/// Whether the player is in the queue, whether at a ready check, and what they are told of the last.
async fn place(player: &Player) -> (bool, bool, Option<Setback>) {
    let lobby = player.lobby().await;
    (lobby.queue.is_some(), lobby.queue.is_some_and(|queued| queued.join_millis.is_some()), lobby.setback)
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
    tower.after(1).await;
    assert_eq!(place(&keen).await, (true, false, Some(Setback::RivalMissed)));
    assert_eq!(place(&absent).await, (false, false, Some(Setback::Missed)));

    assert_eq!(absent.must(Command::Queue {}).await.queue.unwrap().waited_millis, 0);
    tower.after(0).await;
    assert_eq!([place(&keen).await, place(&absent).await], [(true, true, None); 2]);
}

#[tokio::test]
async fn a_player_whose_rival_declines_is_told_and_keeps_their_place_without_having_joined() {
    let tower = tower().await;
    let [stayer, decliner] = tower.paired().await;
    decliner.must(Command::Leave {}).await;
    tower.after(20).await;
    assert_eq!(place(&stayer).await, (true, false, Some(Setback::RivalDeclined)));
    assert_eq!(place(&decliner).await, (false, false, None));
}

#[tokio::test]
async fn an_attack_holds_a_ticket_back_until_it_ends() {
    let tower = tower().await;
    let [busy, other] = tower.paired().await;
    busy.must(Command::Attack {}).await;
    for _ in 0..3 {
        tower.after(30).await;
        assert_eq!(place(&busy).await, (true, false, None));
        assert_eq!(place(&other).await, (true, false, Some(Setback::RivalDeclined)));
    }
    busy.concede().await;
    tower.after(0).await;
    assert_eq!([place(&busy).await, place(&other).await], [(true, true, None); 2]);
}

#[tokio::test]
async fn a_player_who_joins_and_then_attacks_holds_nobody_in_a_match() {
    let [busy, other] = tower().await.paired().await;
    busy.must(Command::Join {}).await;
    busy.must(Command::Attack {}).await;
    assert_eq!(other.must(Command::Join {}).await.current_match, None);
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
    owner.command(challenge(&code, None)).await.assert_refused(422, "foul", "your own");
    for _ in 0..4 {
        tower.after(20).await;
        assert!(owner.lobby().await.code.unwrap().waiting);
    }
    let typed = format!(" {} - {}", &code[..3], &code[3..]).to_lowercase();
    let current_match = guest.must(challenge(&typed, None)).await.current_match.unwrap();
    let lobby = owner.lobby().await;
    assert_eq!(
        (current_match.mode, lobby.current_match.unwrap().id, lobby.code),
        (Mode::Live, current_match.id, None)
    );
}

#[tokio::test]
async fn a_code_whose_owner_is_away_is_an_attack_until_it_expires() {
    let tower = tower().await;
    let (owner, guest) = (tower.duellist("Aldric").await, tower.duellist("Brenna").await);
    let code = code_of(&owner, true).await;
    let enter = || guest.command(challenge(&code, None));
    tower.after(60).await;
    for _ in 0..2 {
        assert!(enter().await.status.is_success());
        let current_match = guest.concede().await;
        assert_eq!((current_match.mode, rival(&current_match)), (Mode::Auto, "Aldric"));
    }
    enter().await.assert_refused(422, "foul", "as often as one day allows");
    assert_eq!(code_of(&owner, false).await, code);
    tower.after(59 * 60).await;
    enter().await.assert_refused(422, "foul", "Nobody has that code");
    assert_ne!(code_of(&owner, false).await, code);
    guest.command(challenge("ABC\0É", None)).await.assert_refused(422, "foul", "6 letters");
}

#[tokio::test]
async fn waiting_resumes_after_a_silence_and_a_challenger_gets_only_the_kind_of_match_that_they_agreed_to() {
    let tower = tower().await;
    let (owner, guest) = (tower.duellist("Aldric").await, tower.duellist("Brenna").await);
    let code = code_of(&owner, true).await;
    let preview = async || guest.ask::<ChallengePreview>("pvp_preview", json!({ "code": code })).await;
    assert_eq!(preview().await, ChallengePreview { owner: "Aldric".into(), mode: Mode::Live });

    tower.after(35).await;
    guest.command(challenge(&code, Some(Mode::Live))).await.assert_refused(422, "foul", "kind of match");
    assert_eq!(preview().await.mode, Mode::Auto);
    assert_eq!(guest.career().await, Default::default());

    assert!(owner.lobby().await.code.unwrap().waiting);
    guest.command(challenge(&code, Some(Mode::Auto))).await.assert_refused(422, "foul", "kind of match");
    assert_eq!(guest.must(challenge(&code, Some(Mode::Live))).await.current_match.unwrap().mode, Mode::Live);
}

#[tokio::test]
async fn an_owner_who_attacks_goes_on_waiting_and_their_friend_is_asked_to() {
    let tower = tower().await;
    let (owner, guest) = (tower.duellist("Aldric").await, tower.duellist("Brenna").await);
    let code = code_of(&owner, true).await;
    owner.must(Command::Attack {}).await;
    guest.send("pvp_preview", json!({ "code": code })).await.assert_refused(422, "foul", "in a moment");
    owner.concede().await;
    assert_eq!(guest.must(challenge(&code, None)).await.current_match.unwrap().mode, Mode::Live);
}
