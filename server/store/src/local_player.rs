//! The account that the desktop shell plays.

use engine::units::Time;

use crate::sessions::{add_account, add_session};
use crate::{AccountId, Connection, Result, Statement, Store, Token, Write};

impl Store {
    pub async fn set_local_player(&self, account: AccountId) -> Result<()> {
        self.write(set_local_player(account)).await
    }

    /// A game that has no local player, or has erased theirs, makes one.
    pub async fn sign_in_local_player(&self, token: &Token, now: Time) -> Result<()> {
        self.write(SignInLocalPlayer { token_hash: token.hash(), now }).await
    }
}

fn set_local_player(account: AccountId) -> Statement {
    const SET: &str = "INSERT INTO settings (name, value) VALUES ('resident', $1) ON CONFLICT (name) DO UPDATE SET value = $1";
    Statement::new(SET).bind(account.to_string())
}

struct SignInLocalPlayer {
    token_hash: String,
    now: Time,
}

impl Write for SignInLocalPlayer {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        const FIND: &str =
            "SELECT id FROM settings JOIN accounts ON id = CAST(value AS BIGINT) WHERE name = 'resident'";
        let account = match sqlx::query_scalar(FIND).fetch_optional(&mut *transaction).await? {
            Some(id) => AccountId(id),
            None => add_account(transaction, None, self.now).await?,
        };
        set_local_player(account).execute(transaction).await?;
        add_session(transaction, &self.token_hash, account, self.now).await
    }
}
