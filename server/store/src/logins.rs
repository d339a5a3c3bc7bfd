//! What opens an account besides its cookie: a recovery code, and providers' logins.

use doors::Provider;
use engine::units::Time;

use crate::{AccountId, Result, Session, Statement, Store, Token};

/// A person, as a provider knows them.
pub struct Login {
    pub provider: Provider,
    pub subject: String,
}

/// One step of one session's sign-in with a provider.
pub struct Attempt<'a> {
    pub session: &'a Session,
    pub provider: Provider,
    /// Goes out with the browser, and must come back with it.
    pub state: Token,
    pub stage: Stage,
}

#[derive(Clone, Copy)]
pub enum Stage {
    /// At the provider. The attempt holds the PKCE verifier.
    Away,
    /// Back, and choosing between two climbs. The attempt holds the login's subject.
    Choosing,
}

const THIS_ATTEMPT: &str = "session_hash = $1 AND state_hash = $2 AND provider = $3 AND stage = $4";

impl Attempt<'_> {
    fn key(&self) -> [String; 4] {
        let stage = match self.stage {
            Stage::Away => "away",
            Stage::Choosing => "choosing",
        };
        [self.session.token.hash(), self.state.hash(), self.provider.word().into(), stage.into()]
    }

    fn keyed(&self, sql: impl Into<String>) -> Statement {
        self.key().into_iter().fold(Statement::new(sql), Statement::bind)
    }

    /// Takes the place of the session's last attempt.
    pub fn begin(&self, held: &str, expires: Time) -> Statement {
        const BEGIN: &str = "INSERT INTO sign_in_attempts \
            (session_hash, state_hash, provider, stage, account_id, held, expires_at) \
            VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (session_hash) DO UPDATE SET \
            state_hash = $2, provider = $3, stage = $4, held = $6, expires_at = $7";
        self.keyed(BEGIN).bind(self.session.account).bind(held).bind(expires)
    }

    /// Stale if it has been ended already.
    pub fn end(&self) -> Statement {
        self.keyed(format!("DELETE FROM sign_in_attempts WHERE {THIS_ATTEMPT}")).required()
    }
}

impl Login {
    /// Stale if it opens an account already.
    pub fn link(&self, account: AccountId, now: Time) -> Statement {
        const LINK: &str = "INSERT INTO logins (provider, subject, account_id, linked_at) \
            VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING";
        Statement::new(LINK)
            .bind(self.provider.word())
            .bind(self.subject.as_str())
            .bind(account)
            .bind(now)
            .required()
    }
}

impl Session {
    /// Trades this session for one of `account`.
    pub fn trade(
        &self,
        token: &Token,
        account: AccountId,
        now: Time,
        expires: Option<Time>,
    ) -> Vec<Statement> {
        let mut statements = vec![self.end(), begin_session(token, account, now)];
        statements.extend(expires.map(|expires| {
            Statement::new("UPDATE sessions SET expires_at = $2 WHERE token_hash = $1")
                .bind(token.hash())
                .bind(expires)
        }));
        statements
    }

    pub fn end(&self) -> Statement {
        Statement::new("DELETE FROM sessions WHERE token_hash = $1").bind(self.token.hash())
    }
}

fn begin_session(token: &Token, account: AccountId, now: Time) -> Statement {
    const BEGIN: &str = "INSERT INTO sessions (token_hash, account_id, created_at) VALUES ($1, $2, $3)";
    Statement::new(BEGIN).bind(token.hash()).bind(account).bind(now)
}

pub fn end_every_session(account: AccountId) -> Vec<Statement> {
    let clear = |table| Statement::new(format!("DELETE FROM {table} WHERE account_id = $1")).bind(account);
    ["sessions", "sign_in_links", "sign_in_attempts"].map(clear).into()
}

pub fn set_recovery_hash(account: AccountId, hash: String) -> Statement {
    Statement::new("UPDATE accounts SET recovery_hash = $2 WHERE id = $1").bind(account).bind(hash)
}

pub fn move_logins(from: AccountId, to: AccountId) -> Statement {
    Statement::new("UPDATE logins SET account_id = $2 WHERE account_id = $1").bind(from).bind(to)
}

impl Store {
    /// The providers that open the account, and whether a recovery code does.
    pub async fn keys(&self, account: AccountId) -> Result<(Vec<Provider>, bool)> {
        const KEYS: &str =
            "SELECT provider, recovery_hash FROM accounts LEFT JOIN logins ON account_id = id WHERE id = $1";
        let rows: Vec<(Option<String>, Option<String>)> =
            sqlx::query_as(KEYS).bind(account.0).fetch_all(&self.readers).await?;
        let is_linked =
            |provider: &Provider| rows.iter().any(|(word, _)| word.as_deref() == Some(provider.word()));
        Ok((
            Provider::ALL.into_iter().filter(is_linked).collect(),
            rows.iter().any(|(_, code)| code.is_some()),
        ))
    }

    pub async fn set_age_band(&self, account: AccountId, band: &str) -> Result<()> {
        self.write(Statement::new("UPDATE accounts SET age_band = $2 WHERE id = $1").bind(account).bind(band))
            .await
    }

    pub async fn recovered_by(&self, hash: &str) -> Result<Option<AccountId>> {
        let find = sqlx::query_scalar("SELECT id FROM accounts WHERE recovery_hash = $1").bind(hash);
        Ok(find.fetch_optional(&self.readers).await?.map(AccountId))
    }

    pub async fn opened_by(&self, login: &Login) -> Result<Option<AccountId>> {
        let find = sqlx::query_scalar("SELECT account_id FROM logins WHERE provider = $1 AND subject = $2");
        let find = find.bind(login.provider.word()).bind(&login.subject);
        Ok(find.fetch_optional(&self.readers).await?.map(AccountId))
    }

    /// Stale unless another provider's login remains.
    pub async fn unlink(&self, account: AccountId, provider: Provider) -> Result<()> {
        // Holding the account's row keeps two unlinkings from each counting on the other's login.
        let hold = Statement::new("UPDATE accounts SET revision = revision WHERE id = $1").bind(account);
        const UNLINK: &str = "DELETE FROM logins WHERE account_id = $1 AND provider = $2 \
            AND EXISTS (SELECT 1 FROM logins WHERE account_id = $1 AND provider <> $2)";
        self.write(vec![hold, Statement::new(UNLINK).bind(account).bind(provider.word()).required()]).await
    }

    /// What the attempt holds, if it is under way.
    pub async fn held_by(&self, attempt: &Attempt<'_>, now: Time) -> Result<Option<String>> {
        let sql = format!("SELECT held FROM sign_in_attempts WHERE {THIS_ATTEMPT} AND expires_at > $5");
        let find = sqlx::query_scalar(sqlx::AssertSqlSafe(sql));
        let find = attempt.key().into_iter().fold(find, |find, part| find.bind(part));
        Ok(find.bind(now.0.cast_signed()).fetch_optional(&self.readers).await?)
    }

    /// Looks first, so that an idle game writes nothing.
    pub async fn clear_lapsed_sign_ins(&self, now: Time) -> Result<()> {
        for table in ["sessions", "sign_in_attempts"] {
            let lapsed = format!("FROM {table} WHERE expires_at <= $1");
            let any = sqlx::query(sqlx::AssertSqlSafe(format!("SELECT expires_at {lapsed} LIMIT 1")));
            if any.bind(now.0.cast_signed()).fetch_optional(&self.readers).await?.is_some() {
                self.write(Statement::new(format!("DELETE {lapsed}")).bind(now)).await?;
            }
        }
        Ok(())
    }
}
