//! The Competitive queue, and challenge codes.

use engine::pvp::Code;
use engine::units::Time;

use super::{small, sql, time};
use crate::store::{AccountId, Result, Statement, Store};

pub(crate) struct Ticket {
    pub account: AccountId,
    pub place: engine::pvp::Ticket,
    /// Whom it is paired with, and until when both may join.
    pub offer: Option<(AccountId, Time)>,
    pub joined: bool,
}

pub(crate) struct Invitation {
    pub owner: AccountId,
    pub code: String,
    pub expires: Time,
    pub waiting_until: Time,
}

type TicketRow = (i64, i64, i64, Option<i64>, Option<i64>, i64);

fn ticket((account, rating, since, partner, expires, joined): TicketRow) -> Ticket {
    Ticket {
        account: AccountId(account),
        place: engine::pvp::Ticket { rating: small(rating), since: time(since) },
        offer: partner.map(AccountId).zip(expires.map(time)),
        joined: joined != 0,
    }
}

fn invitation((owner, code, expires, waiting_until): (i64, String, i64, i64)) -> Invitation {
    Invitation { owner: AccountId(owner), code, expires: time(expires), waiting_until: time(waiting_until) }
}

impl Store {
    pub(crate) async fn ticket(&self, account: AccountId) -> Result<Option<Ticket>> {
        const FIND: &str = "SELECT account_id, rating, since, partner, expires_at, joined FROM tickets WHERE account_id = $1";
        Ok(sqlx::query_as(FIND).bind(account.0).fetch_optional(&self.readers).await?.map(ticket))
    }

    pub(crate) async fn tickets(&self) -> Result<Vec<Ticket>> {
        const ALL: &str =
            "SELECT account_id, rating, since, partner, expires_at, joined FROM tickets ORDER BY account_id";
        Ok(sqlx::query_as(ALL).fetch_all(&self.readers).await?.into_iter().map(ticket).collect())
    }

    pub(crate) async fn invitation_of(&self, owner: AccountId, now: Time) -> Result<Option<Invitation>> {
        const FIND: &str = "SELECT account_id, code, expires_at, waiting_until FROM challenge_codes \
            WHERE account_id = $1 AND expires_at > $2";
        let find = sqlx::query_as(FIND).bind(owner.0).bind(now.0.cast_signed());
        Ok(find.fetch_optional(&self.readers).await?.map(invitation))
    }

    pub(crate) async fn invitation(&self, code: &Code, now: Time) -> Result<Option<Invitation>> {
        const FIND: &str = "SELECT account_id, code, expires_at, waiting_until FROM challenge_codes \
            WHERE code = $1 AND expires_at > $2";
        let find = sqlx::query_as(FIND).bind(code.as_str()).bind(now.0.cast_signed());
        Ok(find.fetch_optional(&self.readers).await?.map(invitation))
    }
}

impl Statement {
    /// A player who has a ticket keeps it, and its age.
    pub fn add_ticket(account: AccountId, rating: u32, now: Time) -> Self {
        const ADD: &str = "INSERT INTO tickets (account_id, rating, since, joined) VALUES ($1, $2, $3, 0) ON CONFLICT DO NOTHING";
        sql!(ADD, account, rating, now)
    }

    pub fn drop_ticket(account: AccountId) -> Self {
        sql!("DELETE FROM tickets WHERE account_id = $1", account)
    }

    pub fn offer(account: AccountId, partner: AccountId, until: Time) -> Self {
        const OFFER: &str =
            "UPDATE tickets SET partner = $2, expires_at = $3 WHERE account_id = $1 AND partner IS NULL";
        sql!(OFFER, account, partner, until).vital()
    }

    pub fn set_joined(account: AccountId, partner: AccountId, joined: bool) -> Self {
        sql!(
            "UPDATE tickets SET joined = $3 WHERE account_id = $1 AND partner = $2",
            account,
            partner,
            joined
        )
        .vital()
    }

    pub fn spend_ticket(account: AccountId, partner: AccountId) -> Self {
        sql!("DELETE FROM tickets WHERE account_id = $1 AND partner = $2 AND joined = 1", account, partner)
            .vital()
    }

    /// Whoever joined in time goes back to the queue, and whoever did not leaves it.
    pub fn lapse_offers(now: Time) -> Vec<Self> {
        vec![
            sql!("DELETE FROM tickets WHERE expires_at <= $1 AND joined = 0", now),
            sql!(
                "UPDATE tickets SET partner = NULL, expires_at = NULL, joined = 0 WHERE expires_at <= $1",
                now
            ),
        ]
    }

    pub fn put_code(owner: AccountId, code: &Code, expires: Time) -> Self {
        const PUT: &str = "INSERT INTO challenge_codes (account_id, code, expires_at, waiting_until) \
            VALUES ($1, $2, $3, 0) ON CONFLICT (account_id) \
            DO UPDATE SET code = excluded.code, expires_at = excluded.expires_at, waiting_until = 0";
        sql!(PUT, owner, code.as_str(), expires)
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
        sql!("DELETE FROM challenge_codes WHERE code = $1 AND waiting_until > 0", code.as_str()).vital()
    }

    pub fn forget_codes(now: Time) -> Self {
        sql!("DELETE FROM challenge_codes WHERE expires_at <= $1", now)
    }
}
