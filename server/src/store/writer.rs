//! The one writer. Writes that wait together share a transaction, and so one flush to disk.

use engine::units::Time;
use sqlx::{Connection, SqliteConnection, SqlitePool};
use tokio::sync::{mpsc, oneshot};

use super::{AccountId, Commit, Result, StoreError, links};

const QUEUE_LENGTH: usize = 4096;
const LARGEST_BATCH: usize = 256;

pub(super) enum Write {
    /// Sets a setting unless it is set.
    DefaultSetting {
        name: &'static str,
        value: String,
    },
    Guest {
        token_hash: String,
        window: Option<String>,
        now: Time,
    },
    Claim {
        account: AccountId,
        window: String,
    },
    LinkedAccount {
        link_hash: String,
        now: Time,
        expires: Time,
    },
    FollowLink {
        link_hash: String,
        token_hash: String,
        now: Time,
    },
    Door(Commit),
}

struct Job {
    write: Write,
    done: oneshot::Sender<Result<()>>,
}

pub(super) struct Writer {
    queue: mpsc::Sender<Job>,
    pool: SqlitePool,
}

impl Writer {
    pub fn start(pool: SqlitePool) -> Self {
        let (queue, jobs) = mpsc::channel(QUEUE_LENGTH);
        tokio::spawn(work(pool.clone(), jobs));
        Self { queue, pool }
    }

    pub async fn write(&self, write: Write) -> Result<()> {
        let (done, result) = oneshot::channel();
        self.queue.send(Job { write, done }).await.map_err(|_| StoreError::Closed)?;
        result.await.map_err(|_| StoreError::Closed)?
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }
}

async fn work(pool: SqlitePool, mut jobs: mpsc::Receiver<Job>) {
    let mut batch = Vec::new();
    while jobs.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
        // One failure undoes the whole batch. Each write then gets a transaction to itself, so that
        // only the one at fault hears of it.
        let written = batch.len() > 1 && transact(&pool, &batch).await.is_ok();
        for job in batch.drain(..) {
            let result = if written { Ok(()) } else { transact(&pool, std::slice::from_ref(&job)).await };
            // A caller that has gone finds its receipt when it asks again.
            job.done.send(result).ok();
        }
    }
}

async fn transact(pool: &SqlitePool, jobs: &[Job]) -> Result<()> {
    let mut connection = pool.acquire().await?;
    let result = write_all(&mut connection, jobs).await;
    if matches!(result, Err(StoreError::Database(_))) {
        // After a full disk or an I/O error, the state of the connection's transaction is unknown.
        connection.close().await.ok();
    }
    result
}

async fn write_all(connection: &mut SqliteConnection, jobs: &[Job]) -> Result<()> {
    let mut transaction = connection.begin().await?;
    for job in jobs {
        job.write.execute(&mut transaction).await?;
    }
    Ok(transaction.commit().await?)
}

impl Write {
    async fn execute(&self, transaction: &mut SqliteConnection) -> Result<()> {
        match self {
            Self::DefaultSetting { name, value } => {
                sqlx::query("INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING")
                    .bind(name)
                    .bind(value)
                    .execute(transaction)
                    .await?;
            }
            Self::Guest { token_hash, window, now } => {
                let account = add_account(transaction, window.as_deref(), *now).await?;
                add_session(transaction, token_hash, account, *now).await?;
            }
            Self::LinkedAccount { link_hash, now, expires } => {
                let account = add_account(transaction, None, *now).await?;
                links::add(transaction, link_hash, account, *expires).await?;
            }
            Self::FollowLink { link_hash, token_hash, now } => {
                links::follow(transaction, link_hash, token_hash, *now).await?;
            }
            Self::Claim { account, window } => {
                sqlx::query("UPDATE accounts SET window_id = $2 WHERE id = $1")
                    .bind(account.0)
                    .bind(window)
                    .execute(transaction)
                    .await?;
            }
            Self::Door(commit) => commit.execute(transaction).await?,
        }
        Ok(())
    }
}

async fn add_account(transaction: &mut SqliteConnection, window: Option<&str>, now: Time) -> Result<i64> {
    let insert = sqlx::query_scalar(
        "INSERT INTO accounts (revision, window_id, created_at) VALUES (0, $1, $2) RETURNING id",
    );
    Ok(insert.bind(window).bind(now.0.cast_signed()).fetch_one(transaction).await?)
}

pub(super) async fn add_session(
    transaction: &mut SqliteConnection,
    token_hash: &str,
    account: i64,
    now: Time,
) -> Result<()> {
    sqlx::query("INSERT INTO sessions (token_hash, account_id, created_at) VALUES ($1, $2, $3)")
        .bind(token_hash)
        .bind(account)
        .bind(now.0.cast_signed())
        .execute(transaction)
        .await?;
    Ok(())
}
