//! The account that the desktop shell plays.

use engine::units::Time;

use super::sessions::{add_account, add_session};
use super::{AccountId, Connection, Result, Statement, Store, Write};
use crate::secret::Token;

impl Store {
    pub(crate) async fn set_resident(&self, account: AccountId) -> Result<()> {
        self.write(set_resident(account)).await
    }

    /// A game that has no resident, or has erased theirs, makes one.
    pub(crate) async fn sign_in_resident(&self, token: &Token, now: Time) -> Result<()> {
        self.write(Homecoming { token_hash: token.hash(), now }).await
    }
}

fn set_resident(account: AccountId) -> Statement {
    const SET: &str = "INSERT INTO settings (name, value) VALUES ('resident', $1) ON CONFLICT (name) DO UPDATE SET value = $1";
    Statement::new(SET).bind(account.to_string())
}

struct Homecoming {
    token_hash: String,
    now: Time,
}

impl Write for Homecoming {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        const FIND: &str =
            "SELECT id FROM settings JOIN accounts ON id = CAST(value AS BIGINT) WHERE name = 'resident'";
        let account = match sqlx::query_scalar(FIND).fetch_optional(&mut *transaction).await? {
            Some(id) => AccountId(id),
            None => add_account(transaction, None, self.now).await?,
        };
        set_resident(account).execute(transaction).await?;
        add_session(transaction, &self.token_hash, account, self.now).await
    }
}
