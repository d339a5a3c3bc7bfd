//! The Daily Trial's board, and the replays behind its rows.

use std::sync::Arc;

use doors::DoorError;
use doors::pvp::Shared;
use doors::runs::{TrialBoard, TrialDetails, TrialRow};
use engine::account::{Account, Portrait, Run};
use engine::calendar::day;
use engine::codex::TRIAL;
use engine::recording::Recording;
use engine::refusal::{PvpError, Refusal, RunError};
use engine::units::Time;
use store::{AccountId, Statement, StoreError};

use crate::accounts::Accounts;
use crate::arena::Replays;
use crate::core::Core;

pub struct Trials {
    pub(crate) core: Arc<Core>,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) replays: Arc<Replays>,
}

impl Trials {
    pub(crate) async fn board(&self, id: AccountId, yesterday: bool) -> Result<TrialBoard, DoorError> {
        let day = day(self.core.now()).saturating_sub(yesterday.into());
        let (is_revealed, most) = (self.is_revealed(id, day).await?, self.core.codex().rules.board_rows);
        let mut board = TrialBoard { day, rows: Vec::new(), own: None };
        for (owner, row) in self.core.store.trial_rows(day, id, most).await? {
            let row = TrialRow { details: row.details.filter(|_| is_revealed || owner == id), ..row };
            if owner == id {
                board.own = Some(row.clone());
            }
            board.rows.extend((row.rank <= most.into()).then_some(row));
        }
        Ok(board)
    }

    /// The link is its fighter's, and so goes when they are erased.
    pub(crate) async fn replay(
        &self,
        id: AccountId,
        day: u64,
        name: &str,
        fight: u8,
    ) -> Result<Shared, DoorError> {
        let owner = self.core.character_named(name).await?;
        if owner != id && !self.is_revealed(id, day).await? {
            return Err(Refusal::from(RunError::Unrevealed).into());
        }
        let recording = self.core.store.trial_fight(day, owner, fight).await?;
        self.replays.publish(owner, recording.ok_or(Refusal::from(PvpError::NoSuchBattle))?, &[]).await
    }

    /// Whether the player can no longer gain by seeing how others played that day.
    async fn is_revealed(&self, id: AccountId, shown: u64) -> Result<bool, DoorError> {
        let runs = self.accounts.character(id).await?.runs;
        let is_playing = runs.under_way().is_some_and(|run| is_ranked(run) && run.period == shown);
        Ok(!is_playing
            && (shown < day(self.core.now())
                || runs.paid.get(TRIAL).is_some_and(|&began| day(began) >= shown)))
    }
}

fn is_ranked(run: &Run) -> bool {
    run.is_paid && run.mode == TRIAL
}

/// The number of the ranked fight that is under way, from 1.
pub(crate) fn ranked_fight(account: &Account) -> Option<u32> {
    account.run_fight().filter(|(run, _)| is_ranked(run)).map(|(run, _)| run.score.wins + 1)
}

/// Puts a ranked run on its day's board, as that fight left it.
pub(crate) fn enter(
    id: AccountId,
    run: &Run,
    fight: u32,
    recording: &Recording,
    now: Time,
) -> Result<[Statement; 2], StoreError> {
    let details = TrialDetails {
        party: Portrait::of(&recording.lineup.teams[0]),
        picks: run.picks.clone(),
        fights: fight,
    };
    Statement::enter_trial_fight((run.period, id), run.score, &details, recording, now)
}
