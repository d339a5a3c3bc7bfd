//! The engine's doors, on the server.

use std::sync::Arc;

use doors::DoorError;
use doors::game::Answer;
use engine::account::Account;
use engine::codex::Codex;
use engine::door::{Intent, Outcome};
use engine::draft::Moment;
use engine::recording::Recording;
use engine::refusal::Refusal;
use engine::situation::Situation;
use engine::units::Time;
use store::{AccountId, Commit, StoreError, StoredAccount};
use telemetry::{Before, Capture, Collector};

use crate::accounts::{Accounts, CachedAccount, Operation, Request, Writes, check_request_id, fingerprint};
use crate::core::Core;
use crate::errors::failure;
use crate::moderation::Moderation;
use crate::trials;

/// Whether the caller's page shows the prices that the server would charge.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ShownPrices {
    #[default]
    Current,
    Outdated,
}

pub struct Play {
    pub(crate) core: Arc<Core>,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) moderation: Arc<Moderation>,
    pub(crate) collector: Arc<Collector>,
}

impl Play {
    pub(crate) async fn open(
        &self,
        id: AccountId,
        request_id: &str,
        intent: &Intent,
        prices: ShownPrices,
    ) -> Result<Answer, DoorError> {
        check_request_id(request_id)?;
        self.moderation.admit_change(id).await?;
        let request =
            Request { account: id, id: Some(request_id), fingerprint: fingerprint(intent.route(), intent)? };
        let cached = self.accounts.lock(id).await;
        self.accounts
            .carry_out(request, DoorOperation { play: self, id, intent, prices, cached, unwritten: None })
            .await
    }
}

struct DoorOperation<'a> {
    play: &'a Play,
    id: AccountId,
    intent: &'a Intent,
    prices: ShownPrices,
    cached: CachedAccount,
    unwritten: Option<Unwritten>,
}

/// The account as the door leaves it, which nothing may see until it is on disk.
struct Unwritten {
    stored: StoredAccount,
    codex: Arc<Codex>,
    now: Time,
    capture: Option<Capture>,
}

impl Operation for DoorOperation<'_> {
    type Answer = Answer;

    async fn plan(&mut self, expected: u64) -> Result<Option<(Writes, Answer)>, DoorError> {
        let Self { play: Play { core, accounts, .. }, id, intent, .. } = *self;
        if self.prices == ShownPrices::Outdated && Intent::is_priced(intent.route()) {
            return Err(DoorError::Repriced);
        }
        let failed = |error| failure(id, error);
        let StoredAccount { revision, mut account } =
            accounts.take_out(&mut self.cached, id, expected).await.map_err(failed)?;
        if revision != expected {
            return Ok(None);
        }

        let (codex, moment) = (core.codex(), core.moment(id, revision));
        let fight = account.as_ref().and_then(|account| Recording::of_fight(&codex, account));
        let ranked_fight = account.as_ref().and_then(trials::ranked_fight);
        let (old_name, before) = (folded_name(account.as_ref()), Before::of(intent, account.as_ref()));
        let Outcome { changes, ledger, report } =
            match self.judge(&codex, &mut account, moment).await.map_err(failed)? {
                Ok(outcome) => outcome,
                Err(refusal) => {
                    *self.cached = Some(StoredAccount { revision, account });
                    return Err(refusal.into());
                }
            };

        let now = moment.now;
        let after = account.as_ref().map(|account| Situation { codex: &codex, account, now });
        let capture = after.map(|after| Capture::of(before, intent, after, &ledger, &report));
        let mut commit = Commit::new(id, revision, now, intent.route(), &changes, ledger)?
            .claiming(folded_name(account.as_ref()).filter(|name| Some(name) != old_name.as_ref()));
        let mut writes = Writes::default();
        if let Some((number, recording)) =
            fight.and_then(|(number, fight)| Some((number, fight.ended_by(&report)?)))
        {
            commit.keep_battle(number, &recording)?;
            let run = account.as_ref().and_then(|account| account.runs.latest.as_ref());
            if let Some((run, fight)) = run.zip(ranked_fight) {
                writes.transaction.statements.extend(trials::enter(id, run, fight, &recording, now)?);
            }
        }
        writes.transaction.commits.push(commit);
        let revision = revision + 1;
        self.unwritten = Some(Unwritten { stored: StoredAccount { revision, account }, codex, now, capture });
        Ok(Some((writes, Answer { revision, now, changes, report })))
    }

    fn recall(json: &str) -> serde_json::Result<Answer> {
        serde_json::from_str(json)
    }

    fn written(&mut self) {
        let Some(Unwritten { stored, codex, now, capture }) = self.unwritten.take() else { return };
        if let Some((account, capture)) = stored.account.as_ref().zip(capture) {
            self.play.collector.note(self.id, Situation { codex: &codex, account, now }, capture);
        }
        *self.cached = Some(stored);
    }
}

impl DoorOperation<'_> {
    /// The outer error is the store's, which a character that follows a reset is made from.
    async fn judge(
        &self,
        codex: &Codex,
        account: &mut Option<Account>,
        moment: Moment,
    ) -> Result<Result<Outcome, Refusal>, StoreError> {
        Ok(match self.intent {
            Intent::Create(create) if account.is_none() && moment.revision > 0 => {
                let carryover = self.play.core.store.carryover(self.id).await?;
                create.create_character(codex, &carryover, moment).map(|(created, outcome)| {
                    *account = Some(created);
                    outcome
                })
            }
            intent => intent.open(codex, account, moment),
        })
    }
}

fn folded_name(account: Option<&Account>) -> Option<String> {
    account.map(|account| account.hero.name.unique_key())
}
