//! The Competitive queue, and challenge codes.

use engine::pvp::{Code, Setback};
use engine::units::Time;

use super::{small, sql, time};
use crate::{AccountId, Result, Statement, Store};

/// A ticket is passed over once it has missed a ready check, and while its player is in an attack.
macro_rules! in_the_queue {
    () => {
        "COALESCE(setback, '') <> 'missed' AND NOT EXISTS (SELECT 1 FROM match_players \
            WHERE match_players.account_id = tickets.account_id AND seen = 0 AND summary IS NULL AND part <> 'defence')"
    };
}

pub struct Ticket {
    pub account: AccountId,
    pub place: engine::pvp::Ticket,
    /// Whom it is paired with, and until when both may join.
    pub offer: Option<(AccountId, Time)>,
    pub joined: bool,
    pub setback: Option<Setback>,
    pub is_demo: bool,
}

pub struct StoredCode {
    pub owner: AccountId,
    pub code: String,
    pub expires: Time,
    /// Until when its owner counts as present, if they have chosen to wait on it.
    pub waiting_until: Option<Time>,
    pub is_for_a_draft: bool,
}

type TicketRow = (i64, i64, i64, Option<i64>, Option<i64>, i64, Option<String>, i64);

fn ticket((account, rating, since, partner, expires, joined, setback, is_demo): TicketRow) -> Ticket {
    Ticket {
        account: AccountId(account),
        place: engine::pvp::Ticket { rating: small(rating), since: time(since) },
        offer: partner.map(AccountId).zip(expires.map(time)),
        joined: joined != 0,
        setback: setback.and_then(|word| word.parse().ok()),
        is_demo: is_demo != 0,
    }
}

fn invitation((owner, code, expires, waiting_until, draft): (i64, String, i64, i64, i64)) -> StoredCode {
    let waiting_until = (waiting_until > 0).then(|| time(waiting_until));
    StoredCode {
        owner: AccountId(owner),
        code,
        expires: time(expires),
        waiting_until,
        is_for_a_draft: draft != 0,
    }
}

impl Store {
    pub async fn ticket(&self, account: AccountId) -> Result<Option<Ticket>> {
        const FIND: &str = "SELECT account_id, rating, since, partner, expires_at, joined, setback, is_demo \
            FROM tickets JOIN accounts ON id = account_id WHERE id = $1";
        Ok(sqlx::query_as(FIND).bind(account.0).fetch_optional(&self.readers).await?.map(ticket))
    }

    /// Those that can be paired, or are.
    pub async fn tickets(&self) -> Result<Vec<Ticket>> {
        const ALL: &str = concat!(
            "SELECT account_id, rating, since, partner, expires_at, joined, setback, is_demo \
            FROM tickets JOIN accounts ON id = account_id WHERE ",
            in_the_queue!(),
            " ORDER BY account_id"
        );
        Ok(sqlx::query_as(ALL).fetch_all(&self.readers).await?.into_iter().map(ticket).collect())
    }

    pub async fn invitation_of(&self, owner: AccountId, now: Time) -> Result<Option<StoredCode>> {
        const FIND: &str = "SELECT account_id, code, expires_at, waiting_until, is_for_a_draft FROM challenge_codes \
            WHERE account_id = $1 AND expires_at > $2";
        let find = sqlx::query_as(FIND).bind(owner.0).bind(now.0.cast_signed());
        Ok(find.fetch_optional(&self.readers).await?.map(invitation))
    }

    pub async fn invitation(&self, code: &Code, now: Time) -> Result<Option<StoredCode>> {
        const FIND: &str = "SELECT account_id, code, expires_at, waiting_until, is_for_a_draft FROM challenge_codes \
            WHERE code = $1 AND expires_at > $2";
        let find = sqlx::query_as(FIND).bind(code.as_str()).bind(now.0.cast_signed());
        Ok(find.fetch_optional(&self.readers).await?.map(invitation))
    }
}

impl Statement {
    /// A player who is in the queue keeps their ticket, and its age.
    pub fn add_ticket(account: AccountId, rating: u32, now: Time) -> Self {
        const ADD: &str = "INSERT INTO tickets (account_id, rating, since, joined) VALUES ($1, $2, $3, 0) \
            ON CONFLICT (account_id) DO UPDATE SET rating = excluded.rating, since = excluded.since, setback = NULL \
            WHERE tickets.setback = 'missed'";
        sql!(ADD, account, rating, now)
    }

    pub fn drop_ticket(account: AccountId) -> Self {
        sql!("DELETE FROM tickets WHERE account_id = $1", account)
    }

    pub fn offer(account: AccountId, partner: AccountId, until: Time) -> Self {
        const OFFER: &str = concat!(
            "UPDATE tickets SET partner = $2, expires_at = $3, setback = NULL WHERE account_id = $1 AND partner IS NULL AND ",
            in_the_queue!()
        );
        sql!(OFFER, account, partner, until).required()
    }

    /// Ends a player's side of a ready check, and keeps their place.
    pub fn withdraw_offer(account: AccountId) -> Self {
        sql!(
            "UPDATE tickets SET partner = NULL, expires_at = NULL, joined = 0 WHERE account_id = $1",
            account
        )
    }

    /// Sends a player whose partner has gone back to the queue.
    pub fn offer_declined(account: AccountId, partner: AccountId, until: Time) -> Self {
        const RETURN: &str = "UPDATE tickets SET partner = NULL, expires_at = NULL, joined = 0, setback = $4 \
            WHERE account_id = $1 AND partner = $2 AND expires_at = $3";
        sql!(RETURN, account, partner, until, Setback::RivalDeclined.word())
    }

    pub fn set_joined(account: AccountId, partner: AccountId, joined: bool) -> Self {
        sql!(
            "UPDATE tickets SET joined = $3 WHERE account_id = $1 AND partner = $2",
            account,
            partner,
            joined
        )
        .required()
    }

    pub fn spend_ticket(account: AccountId, partner: AccountId) -> Self {
        sql!("DELETE FROM tickets WHERE account_id = $1 AND partner = $2 AND joined = 1", account, partner)
            .required()
    }

    /// Whoever joined in time goes back to the queue, and whoever did not leaves it.
    pub fn lapse_offers(now: Time) -> Self {
        const LAPSE: &str = "UPDATE tickets SET partner = NULL, expires_at = NULL, joined = 0, \
            setback = CASE WHEN joined = 1 THEN $2 ELSE $3 END WHERE expires_at <= $1";
        sql!(LAPSE, now, Setback::RivalMissed.word(), Setback::Missed.word())
    }

    pub fn forget_missed_tickets(before: Time) -> Self {
        sql!("DELETE FROM tickets WHERE setback = $1 AND since < $2", Setback::Missed.word(), before)
    }

    pub fn put_code(owner: AccountId, code: &Code, expires: Time, is_for_a_draft: bool) -> Self {
        const PUT: &str = "INSERT INTO challenge_codes (account_id, code, expires_at, waiting_until, is_for_a_draft) \
            VALUES ($1, $2, $3, 0, $4) ON CONFLICT (account_id) DO UPDATE SET code = excluded.code, \
            expires_at = excluded.expires_at, waiting_until = 0, is_for_a_draft = excluded.is_for_a_draft";
        sql!(PUT, owner, code.as_str(), expires, is_for_a_draft)
    }

    pub fn wait_on_code(owner: AccountId, until: Option<Time>) -> Self {
        sql!(
            "UPDATE challenge_codes SET waiting_until = $2 WHERE account_id = $1",
            owner,
            until.unwrap_or_default()
        )
    }

    /// It does nothing for an owner who has stopped waiting meanwhile.
    pub fn keep_waiting(owner: AccountId, until: Time) -> Self {
        sql!(
            "UPDATE challenge_codes SET waiting_until = $2 WHERE account_id = $1 AND waiting_until > 0",
            owner,
            until
        )
    }

    pub fn spend_code(code: &Code) -> Self {
        sql!("DELETE FROM challenge_codes WHERE code = $1 AND waiting_until > 0", code.as_str()).required()
    }

    pub fn drop_code(owner: AccountId) -> Self {
        sql!("DELETE FROM challenge_codes WHERE account_id = $1", owner)
    }

    pub fn forget_codes(now: Time) -> Self {
        sql!("DELETE FROM challenge_codes WHERE expires_at <= $1", now)
    }
}
