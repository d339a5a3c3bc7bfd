//! A result that a reload kept the player from seeing.
//!
//! The page notes each round as it sends it. If a note outlives its battle, the same request is sent
//! again, and the server answers it from its receipt.

use doors::DoorError;
use engine::door::{Report, Round};
use engine::tower::Conclusion;
use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;
use serde::{Deserialize, Serialize};

use crate::browser::fresh_id;
use crate::session::Game;
use crate::storage::Stored;

const LAST_ROUND: Stored = Stored::InBrowser("round");

#[derive(Serialize, Deserialize)]
struct SentRound {
    battle: u64,
    request_id: String,
    round: Round,
}

/// Plays a round. If that ends the battle, its note stays until [`mark_seen`].
pub async fn send_round(game: Game, round: Round) -> Result<Report, DoorError> {
    let sent =
        SentRound { battle: game.account.read_untracked().climb.battles, request_id: fresh_id(), round };
    LAST_ROUND.save(&game.account.read_untracked(), &sent);
    send(game, sent).await
}

async fn send(game: Game, sent: SentRound) -> Result<Report, DoorError> {
    let report = game.try_send_as(sent.request_id, sent.round.into()).await;
    if !matches!(report, Ok(Report::Round { conclusion: Some(_), .. })) {
        mark_seen(game);
    }
    report
}

pub(super) fn mark_seen(game: Game) {
    LAST_ROUND.forget(&game.account.read_untracked());
}

/// Comes to hold the latest battle's conclusion, if this browser fought it and never showed that.
pub fn unseen_conclusion(game: Game) -> RwSignal<Option<Conclusion>> {
    let unseen = RwSignal::new(None);
    let sent = game.account.with_untracked(|account| {
        // With no battle under way, the request can play nothing.
        let is_over = |sent: &SentRound| account.fight.is_none() && sent.battle == account.climb.battles;
        LAST_ROUND.load(account).filter(is_over)
    });
    if let Some(sent) = sent {
        spawn_local_scoped_with_cancellation(async move {
            if let Ok(Report::Round { conclusion, .. }) = send(game, sent).await {
                unseen.set(conclusion);
            }
        });
    }
    unseen
}
