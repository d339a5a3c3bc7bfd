//! Players' creature ratings and bug reports.

use std::sync::Arc;

use doors::{BugReport, DoorError, Filed};
use engine::account::Account;
use engine::codex::{Bag, Codex};
use engine::units::FormId;
use serde_json::{Value, json};
use store::{AccountId, FileReport, Filing, Opinion, Rating, StoreError};

use crate::accounts::{Accounts, check_request_id};
use crate::core::Core;
use crate::errors::{failure, internal};
use crate::moderation::Moderation;

const LINES_ATTACHED: usize = 20;
const LONGEST_LINE: usize = 500;

#[derive(Debug, thiserror::Error)]
pub enum OpinionFault {
    #[error("Choose from 1 to 5 stars.")]
    Stars,
    #[error("A comment may have {} characters, and this one has {length}.", Opinion::LONGEST_COMMENT)]
    TooLong { length: usize },
    #[error("Your comment holds a word that is not allowed.")]
    Blocked,
    #[error("You have saved {} ratings in a minute. Wait a little, and save again.", Opinion::MOST_A_MINUTE)]
    TooOften,
    #[error(transparent)]
    Barred(DoorError),
}

pub struct Feedback {
    pub(crate) core: Arc<Core>,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) moderation: Arc<Moderation>,
}

impl Feedback {
    /// The outer error is the store's; the inner one is the answer to the player.
    pub async fn rate(
        &self,
        account: AccountId,
        form: FormId,
        opinion: &Opinion,
    ) -> Result<Result<(), OpinionFault>, StoreError> {
        let admitted = self.moderation.admit_change(account).await.map_err(OpinionFault::Barred);
        if let Err(fault) = admitted.and_then(|()| check(opinion, &self.core.codex())) {
            return Ok(Err(fault));
        }
        let saved = self
            .core
            .store
            .write(Rating { account, form, opinion: opinion.clone(), at: self.core.now() })
            .await?;
        Ok(saved.then_some(()).ok_or(OpinionFault::TooOften))
    }

    /// A locked account and a read-only game still take reports, since that is when players have most to say.
    pub(crate) async fn file_report(
        &self,
        id: AccountId,
        request_id: String,
        report: BugReport,
    ) -> Result<Filed, DoorError> {
        check_request_id(&request_id)?;
        if self
            .core
            .store
            .request_status(id, &request_id)
            .await
            .map_err(|error| failure(id, error))?
            .receipt
            .is_some()
        {
            return Err(DoorError::ReusedRequestId);
        }
        let report = BugReport { title: plain_text(&report.title), text: plain_text(&report.text), ..report };
        report.check()?;
        let latest = |lines: &[String]| -> Vec<String> {
            let lines = lines[lines.len().saturating_sub(LINES_ATTACHED)..].iter();
            lines.map(|line| plain_text(line).chars().take(LONGEST_LINE).collect()).collect()
        };
        let snapshot = self.accounts.snapshot(id).await?;
        let attached = json!({
            "version": env!("CARGO_PKG_VERSION"),
            "codex": self.core.codex().digest(),
            "build": latest(std::slice::from_ref(&report.build)).concat(),
            "revision": snapshot.revision,
            "state": snapshot.account.as_ref().map(state),
            "notices": latest(&report.notices),
            "errors": latest(&report.errors),
        });
        let filed = FileReport {
            account: id,
            request_id,
            kind: report.kind.word(),
            title: report.title,
            text: report.text,
            attached: serde_json::to_string_pretty(&attached).map_err(internal)?,
            now: snapshot.now,
        };
        match self.core.store.write(filed).await.map_err(|error| failure(id, error))? {
            Filing::Filed(number) => Ok(Filed { number }),
            Filing::ReusedId => Err(DoorError::ReusedRequestId),
            Filing::TooMany => Err(DoorError::TooManyReports),
        }
    }
}

/// Enough to reproduce a bug, and nothing that names the player: a report outlives its account.
fn state(account: &Account) -> Value {
    let in_use: Vec<_> = account.things.values().filter(|thing| !thing.place.is_stored()).collect();
    json!({
        "class": account.hero.class,
        "classes": account.hero.classes,
        "climb": account.climb,
        "wallet": account.wallet,
        "bags": Bag::ALL.map(|bag| format!("{bag}: {} of {}", account.used_slots(bag), account.bags.slots(bag))),
        "in_use": in_use,
        "battle": account.fight.as_ref().map(|fight| json!({ "foes": fight.foes, "rounds": account.rounds })),
        "settings": account.settings,
    })
}

fn check(opinion: &Opinion, codex: &Codex) -> Result<(), OpinionFault> {
    match opinion.comment.chars().count() {
        _ if !Opinion::STARS.contains(&opinion.stars) => Err(OpinionFault::Stars),
        length if length > Opinion::LONGEST_COMMENT => Err(OpinionFault::TooLong { length }),
        _ if codex.blocks_text(&opinion.comment) => Err(OpinionFault::Blocked),
        _ => Ok(()),
    }
}

/// Trimmed, and without control characters but line breaks and tabs. PostgreSQL cannot store a NUL.
pub fn plain_text(typed: &str) -> String {
    let kept = |report: &char| !report.is_control() || matches!(report, '\n' | '\t');
    typed.chars().filter(kept).collect::<String>().trim().to_owned()
}
