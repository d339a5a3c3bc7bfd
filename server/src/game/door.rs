//! The one way through a door: receipt, judge, commit, answer.

use std::ops::RangeInclusive;

use app::doors::{Answer, DoorError, Snapshot};
use engine::account::Account;
use engine::door::{Intent, Outcome, Situation};
use engine::draft::Moment;
use engine::refusal::Refusal;
use engine::replay::Recording;
use sha2::{Digest, Sha256};

use super::Game;
use super::seats::Seat;
use crate::store::{AccountId, Commit, Receipt, Row, Statement, StoreError, Stored};
use crate::telemetry::{Before, Sighting};

const REQUEST_ID_LENGTH: RangeInclusive<usize> = 1..=128;
/// How often a door is tried when another process keeps writing to the account first.
pub(super) const ATTEMPTS: usize = 8;

/// Whether the caller's page shows the prices that the server would charge.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum ShownPrices {
    #[default]
    Current,
    Outdated,
}

/// A request to a door, from someone known.
struct Request {
    account: AccountId,
    id: String,
    intent: Intent,
    prices: ShownPrices,
    fingerprint: String,
}

impl Request {
    fn new(account: AccountId, id: String, intent: Intent, prices: ShownPrices) -> Result<Self, DoorError> {
        check_request_id(&id)?;
        Ok(Self { account, id, fingerprint: fingerprint(intent.route(), &intent)?, intent, prices })
    }
}

pub(super) fn check_request_id(id: &str) -> Result<(), DoorError> {
    if REQUEST_ID_LENGTH.contains(&id.len()) && !id.contains(char::is_control) {
        return Ok(());
    }
    let (shortest, longest) = REQUEST_ID_LENGTH.into_inner();
    Err(DoorError::malformed(format!("request_id must be {shortest} to {longest} bytes of printable text")))
}

pub(super) fn fingerprint(route: &str, arguments: &impl serde::Serialize) -> Result<String, DoorError> {
    let arguments = serde_json::to_vec(&(route, arguments)).map_err(super::internal)?;
    Ok(hex::encode(&Sha256::digest(arguments)[..16]))
}

impl Game {
    pub(super) async fn snapshot(&self, id: AccountId) -> Result<Snapshot, DoorError> {
        let read = async {
            let mut seat = self.seats.take(id).await;
            let stored = self.take_up(&mut seat, id, self.store.revision(id).await?).await?;
            let Stored { revision, account } = seat.insert(stored);
            Ok(Snapshot { revision: *revision, now: self.clock.now(), account: account.clone() })
        };
        read.await.map_err(|error| failure(id, error))
    }

    pub(super) async fn open_door(
        &self,
        id: AccountId,
        request_id: String,
        intent: Intent,
        prices: ShownPrices,
    ) -> Result<Answer, DoorError> {
        let request = Request::new(id, request_id, intent, prices)?;
        self.admit_change(id).await?;
        let mut seat = self.seats.take(id).await;
        for _ in 0..ATTEMPTS {
            match self.attempt(&mut seat, &request).await {
                Ok(verdict) => return verdict,
                Err(StoreError::Stale) => {}
                Err(error) => return Err(failure(id, error)),
            }
        }
        Err(failure(id, StoreError::Stale))
    }

    /// The outer error is the store's; the inner one is the answer to the request.
    async fn attempt(
        &self,
        seat: &mut Seat,
        request: &Request,
    ) -> Result<Result<Answer, DoorError>, StoreError> {
        let standing = self.store.standing(request.account, &request.id).await?;
        match standing.receipt {
            Some(receipt) if receipt.fingerprint == request.fingerprint => {
                return Ok(Ok(serde_json::from_str(&receipt.answer)?));
            }
            Some(_) => return Ok(Err(DoorError::ReusedRequestId)),
            None if request.prices == ShownPrices::Outdated && Intent::is_priced(request.intent.route()) => {
                return Ok(Err(DoorError::Repriced));
            }
            None => {}
        }
        let Stored { revision, mut account } = self.take_up(seat, request.account, standing.revision).await?;
        if revision != standing.revision {
            // The write that came in between may be this very request, so look for its receipt again.
            return Err(StoreError::Stale);
        }

        let codex = self.codex();
        let fight = account.as_ref().and_then(|account| Recording::of_fight(&codex, account));
        let old_name = folded_name(account.as_ref());
        let moment =
            Moment { now: self.clock.now(), key: self.secret.account_key(request.account), revision };
        let before = Before::of(&request.intent, account.as_ref());
        let opened = match &request.intent {
            Intent::Create(create) if account.is_none() && revision > 0 => {
                let founded = create.found(&codex, &self.store.legacy(request.account).await?, moment);
                founded.map(|(heir, outcome)| {
                    account = Some(heir);
                    outcome
                })
            }
            intent => intent.open(&codex, &mut account, moment),
        };
        let Outcome { changes, ledger, report } = match opened {
            Ok(outcome) => outcome,
            Err(refusal) => {
                **seat = Some(Stored { revision, account });
                return Ok(Err(refusal.into()));
            }
        };

        let after = account.as_ref().map(|account| Situation { codex: &codex, account, now: moment.now });
        let sighting =
            after.map(|after| (after, Sighting::of(before, &request.intent, after, &ledger, &report)));

        let answer = Answer { revision: revision + 1, now: moment.now, changes, report };
        let receipt =
            Receipt { fingerprint: request.fingerprint.clone(), answer: serde_json::to_string(&answer)? };
        let commit = Commit {
            account: request.account,
            revision: answer.revision,
            now: answer.now,
            door: request.intent.route(),
            new_name: folded_name(account.as_ref()).filter(|name| Some(name) != old_name.as_ref()),
            rows: answer.changes.iter().map(Row::new).collect::<Result<_, _>>()?,
            ledger,
            receipt: Some((request.id.clone(), receipt)),
        };
        let ended = fight.and_then(|(number, recording)| Some((number, recording.ended_by(&answer.report)?)));
        let kept =
            ended.map(|(number, recording)| Statement::keep_battle(request.account, number, &recording));
        self.store.write((commit, kept.transpose()?)).await?;
        if let Some((after, sighting)) = sighting {
            self.telemetry.note(request.account, after, sighting);
        }
        **seat = Some(Stored { revision: answer.revision, account });
        Ok(Ok(answer))
    }

    /// Takes the account out of its seat, or from the store if the seat's copy is out of date. The
    /// seat stays empty until it is put back, so a door that fails or is cut off leaves nothing
    /// uncommitted in memory.
    async fn take_up(&self, seat: &mut Seat, id: AccountId, revision: u64) -> Result<Stored, StoreError> {
        match seat.take() {
            Some(stored) if stored.revision == revision => Ok(stored),
            _ => self.store.load(id).await,
        }
    }
}

fn folded_name(account: Option<&Account>) -> Option<String> {
    account.map(|account| account.hero.name.unique_key())
}

pub(super) fn failure(id: AccountId, error: StoreError) -> DoorError {
    match error {
        StoreError::NameTaken => Refusal::NameTaken.into(),
        StoreError::Damaged(damage) => {
            tracing::error!("account {id} is damaged: {damage}; an admin can mend it at /admin/players/{id}");
            DoorError::AccountDamaged { account: id.0 }
        }
        error => super::internal(format_args!("account {id}: {error}")),
    }
}
