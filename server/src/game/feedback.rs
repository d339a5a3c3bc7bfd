//! What players tell the game's keepers: ratings, and the report form.

use app::doors::{DoorError, Filed, Letter};
use engine::account::{Account, Bag};
use engine::units::FormId;
use serde_json::{Value, json};

use super::door::{check_request_id, failure};
use super::{Game, internal};
use crate::feedback::{Opinion, OpinionFault, Rating};
use crate::secret::Token;
use crate::site::plain_text;
use crate::store::{AccountId, FileReport, Filing, StoreError};

const LINES_ATTACHED: usize = 20;
const LONGEST_LINE: usize = 500;

impl Game {
    /// The account that a session signs in to, if it has a character.
    pub(crate) async fn player(&self, session: Option<Token>) -> Result<Option<AccountId>, StoreError> {
        let Some(token) = session else { return Ok(None) };
        let Some(session) = self.store.session(token).await? else { return Ok(None) };
        let has_character = session.erase_at.is_none() && self.store.has_character(session.account).await?;
        Ok(has_character.then_some(session.account))
    }

    /// The outer error is the store's; the inner one is the answer to the player.
    pub(crate) async fn rate(
        &self,
        account: AccountId,
        form: FormId,
        opinion: &Opinion,
    ) -> Result<Result<(), OpinionFault>, StoreError> {
        let admitted = self.admit_change(account).await.map_err(OpinionFault::Barred);
        if let Err(fault) = admitted.and_then(|()| opinion.check(&self.codex())) {
            return Ok(Err(fault));
        }
        let saved = self
            .store
            .write(Rating { account, form, opinion: opinion.clone(), at: self.clock.now() })
            .await?;
        Ok(saved.then_some(()).ok_or(OpinionFault::TooOften))
    }

    /// A locked account and a read-only game still take reports, since that is when players have most to say.
    pub(super) async fn file_report(
        &self,
        id: AccountId,
        request_id: String,
        letter: Letter,
    ) -> Result<Filed, DoorError> {
        check_request_id(&request_id)?;
        if self.store.standing(id, &request_id).await.map_err(|error| failure(id, error))?.receipt.is_some() {
            return Err(DoorError::ReusedRequestId);
        }
        let letter = Letter { title: plain_text(&letter.title), text: plain_text(&letter.text), ..letter };
        letter.check()?;
        let latest = |lines: &[String]| -> Vec<String> {
            let lines = lines[lines.len().saturating_sub(LINES_ATTACHED)..].iter();
            lines.map(|line| plain_text(line).chars().take(LONGEST_LINE).collect()).collect()
        };
        let snapshot = self.snapshot(id).await?;
        let attached = json!({
            "version": env!("CARGO_PKG_VERSION"),
            "codex": self.codex().digest(),
            "build": latest(std::slice::from_ref(&letter.build)).concat(),
            "revision": snapshot.revision,
            "state": snapshot.account.as_ref().map(state),
            "notices": latest(&letter.notices),
            "errors": latest(&letter.errors),
        });
        let report = FileReport {
            account: id,
            request_id,
            kind: letter.kind.word(),
            title: letter.title,
            text: letter.text,
            attached: serde_json::to_string_pretty(&attached).map_err(internal)?,
            now: snapshot.now,
        };
        match self.store.write(report).await.map_err(|error| failure(id, error))? {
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
