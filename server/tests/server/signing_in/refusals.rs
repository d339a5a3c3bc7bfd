//! Every way in which a sign-in with a provider fails.

use axum::http::StatusCode;
use doors::Provider::{self, Discord, Google, Steam};

use super::stand_in::{Fields, fields};
use super::{PERSON, open};
use crate::driver::{Player, Reply};

async fn assert_turned_away(player: &Player, reply: &Reply, status: u16, words: &str) {
    assert!(reply.status == status && reply.text().contains(words), "{}: {}", reply.status, reply.text());
    assert_eq!((reply.header("set-cookie"), player.linked().await), ("", vec![]));
    player.assert_in_step().await;
}

#[tokio::test]
async fn a_player_who_declines_or_a_provider_that_errs_changes_nothing() {
    let (tower, stand_in) = open().await;
    let mut player = tower.warrior("Aldric").await;
    let cases = [
        (Steam, ("openid.mode", "cancel"), 200, "cancelled"),
        (Steam, ("openid.mode", "error"), 403, "did not confirm"),
        (Google, ("error", "access_denied"), 200, "cancelled"),
        (Discord, ("error", "access_denied"), 200, "cancelled"),
        (Discord, ("error", "<b>invalid_scope"), 403, "did not confirm"),
        (Google, ("error", "temporarily_unavailable"), 502, "could not be reached"),
    ];
    for (provider, field, status, words) in cases {
        let approval = stand_in.approve(provider, &player.depart(provider).await, PERSON);
        let reply = player.come_back(provider, &fields([field, ("state", &approval["state"])])).await;
        assert_turned_away(&player, &reply, status, words).await;
        assert!(!reply.text().contains("<b>"));
    }
    stand_in.go_down(StatusCode::SERVICE_UNAVAILABLE);
    for provider in Provider::ALL {
        let reply = player.sign_in(&stand_in, provider).await;
        assert_turned_away(&player, &reply, 502, "could not be reached").await;
    }
}

#[tokio::test]
async fn an_answer_counts_only_once_in_time_and_in_the_browser_that_asked() {
    let (tower, stand_in) = open().await;
    for provider in Provider::ALL {
        let (mut player, mut other) = (tower.guest().await, tower.guest().await);
        let approval = stand_in.approve(provider, &player.depart(provider).await, PERSON);
        other.depart(provider).await;
        let reply = other.come_back(provider, &approval).await;
        assert_turned_away(&other, &reply, 400, "another browser").await;

        assert_eq!(player.come_back(provider, &approval).await.status, 303);
        assert_eq!(player.come_back(provider, &approval).await.status, 400);

        let late = stand_in.approve(provider, &other.depart(provider).await, PERSON);
        tower.pass_seconds(15 * 60);
        let reply = other.come_back(provider, &late).await;
        assert_turned_away(&other, &reply, 400, "expired").await;
    }
}

#[tokio::test]
async fn a_code_from_another_attempt_or_issuer_is_refused() {
    let (tower, stand_in) = open().await;
    let mut player = tower.warrior("Aldric").await;
    for provider in [Google, Discord] {
        let earlier = stand_in.approve(provider, &player.depart(provider).await, PERSON);
        for (name, value) in [("code", earlier["code"].as_str()), ("iss", "https://other.test")] {
            let mut approval = stand_in.approve(provider, &player.depart(provider).await, PERSON);
            approval.extend(fields([(name, value)]));
            let reply = player.come_back(provider, &approval).await;
            assert_turned_away(&player, &reply, 403, "did not confirm").await;
        }
    }
}

#[tokio::test]
async fn a_steam_assertion_must_be_steams_own_and_meant_for_this_game() {
    let (tower, stand_in) = open().await;
    let mut player = tower.warrior("Aldric").await;
    let as_someone = |id| fields([("openid.claimed_id", id), ("openid.identity", id)]);
    let cases: [(Fields, bool); 6] = [
        (as_someone("https://steamcommunity.com/openid/id/2"), false),
        (as_someone("https://other.test/openid/id/2"), true),
        (fields([("openid.identity", "https://steamcommunity.com/openid/id/2")]), true),
        (fields([("openid.return_to", "http://other.test/auth/steam")]), true),
        (fields([("openid.op_endpoint", "https://other.test/openid")]), true),
        (fields([("openid.signed", "signed,op_endpoint,return_to,response_nonce,assoc_handle")]), true),
    ];
    for (changes, is_signed) in cases {
        let mut assertion = stand_in.approve(Steam, &player.depart(Steam).await, PERSON);
        assertion.extend(changes);
        if is_signed {
            stand_in.sign(&assertion);
        }
        let reply = player.come_back(Steam, &assertion).await;
        assert_turned_away(&player, &reply, 403, "did not confirm").await;
    }
}

#[tokio::test]
async fn steam_is_asked_about_its_own_ten_fields_and_never_about_a_control_character() {
    let (tower, stand_in) = open().await;
    let mut player = tower.warrior("Aldric").await;
    for (name, value) in [("openid.extra", "a\rb"), ("openid.a\nb", "c"), ("openid.sig", "c2ln\0")] {
        let mut assertion = stand_in.approve(Steam, &player.depart(Steam).await, PERSON);
        assertion.extend(fields([(name, value)]));
        stand_in.sign(&assertion);
        let reply = player.come_back(Steam, &assertion).await;
        assert_turned_away(&player, &reply, 403, "did not confirm").await;
    }

    // The stand-in confirms only an assertion that reaches it with nothing added.
    let mut assertion = stand_in.approve(Steam, &player.depart(Steam).await, PERSON);
    assertion.extend(fields([("openid.invalidate_handle", "mine")]));
    player.come_back(Steam, &assertion).await;
    assert_eq!(player.linked().await, [Steam]);
}

#[tokio::test]
async fn a_steam_that_turns_the_server_away_is_worth_another_try() {
    let (tower, stand_in) = open().await;
    let mut player = tower.warrior("Aldric").await;
    for status in [StatusCode::FORBIDDEN, StatusCode::TOO_MANY_REQUESTS] {
        stand_in.go_down(status);
        let reply = player.sign_in(&stand_in, Steam).await;
        assert_turned_away(&player, &reply, 502, "Try again").await;
    }
}
