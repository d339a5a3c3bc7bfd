//! A result that a reload kept the player from seeing.
//!
//! The page notes each round as it sends it. If a note outlives its battle, the same request is sent
//! again, and the server answers it from its receipt.

use std::sync::Arc;

use doors::DoorError;
use engine::account::{Fight, PlayedRound};
use engine::battle::Lineup;
use engine::door::{Report, Round};
use engine::recap::Recap;
use engine::recording::Turn;
use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;
use serde::{Deserialize, Serialize};

use super::Ending;
use crate::browser::fresh_id;
use crate::session::Game;
use crate::storage::Stored;

#[derive(Serialize, Deserialize)]
struct SentRound {
    battle: u64,
    request_id: String,
    round: Round,
    /// The fight before this round, for its recap. The account forgets it as it ends.
    lineup: Arc<Lineup>,
    earlier: Vec<PlayedRound>,
}

/// Plays a round. If that ends the battle, its note stays until [`mark_seen`].
pub async fn send_round(game: Game, round: Round) -> Result<Report, DoorError> {
    let request_id = fresh_id();
    game.account.with_untracked(|account| {
        if let Some(Fight { number, lineup, .. }) = account.fight.clone() {
            let (request_id, round, earlier) = (request_id.clone(), round.clone(), account.rounds.clone());
            Stored::LastRound
                .save(account, &SentRound { battle: number, request_id, round, lineup, earlier });
        }
    });
    send(game, request_id, round).await
}

async fn send(game: Game, request_id: String, round: Round) -> Result<Report, DoorError> {
    let report = game.try_send_as(request_id, round.into()).await;
    if !matches!(report, Ok(Report::Round { conclusion: Some(_), .. })) {
        mark_seen(game);
    }
    report
}

pub(super) fn mark_seen(game: Game) {
    Stored::LastRound.forget(&game.account.read_untracked());
}

/// Comes to hold the latest battle's ending, if this browser fought it and never showed that.
pub fn unseen_ending(game: Game) -> RwSignal<Option<Ending>> {
    let unseen = RwSignal::new(None);
    let sent = game.account.with_untracked(|account| {
        // With no battle under way, the request can play nothing.
        let is_over = |sent: &SentRound| account.fight.is_none() && sent.battle == account.climb.battles;
        Stored::LastRound.load(account).filter(is_over)
    });
    if let Some(sent) = sent {
        spawn_local_scoped_with_cancellation(async move {
            if let Ok(Report::Round { played, conclusion }) = send(game, sent.request_id, sent.round).await {
                let turns: Vec<_> = sent.earlier.iter().chain([&played]).map(Turn::from).collect();
                unseen.set(
                    conclusion.map(|conclusion| Ending {
                        conclusion,
                        recap: Recap::of(sent.lineup, &turns).into(),
                    }),
                );
            }
        });
    }
    unseen
}
