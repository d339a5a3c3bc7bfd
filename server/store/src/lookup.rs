//! Batches a read that every request makes: those that wait together share one statement.

use sqlx::Row;
use sqlx::any::AnyRow;
use tokio::sync::{mpsc, oneshot};

use crate::pool::Pool;
use crate::value::Value;
use crate::{Connection, Result, StoreError, rows};

const QUEUE_LENGTH: usize = 4096;
const LARGEST_BATCH: usize = 128;

type Question = (Vec<Value<'static>>, oneshot::Sender<Result<Option<AnyRow>>>);

pub(super) struct Lookup(mpsc::Sender<Question>);

impl Lookup {
    /// Each row of the statement's `VALUES ..` is a question's number and then its key. It selects
    /// that number last.
    pub fn start(pool: &Pool, sql: &'static str) -> Self {
        let (queue, questions) = mpsc::channel(QUEUE_LENGTH);
        tokio::spawn(work(pool.clone(), sql, questions));
        Self(queue)
    }

    pub async fn find(&self, key: Vec<Value<'static>>) -> Result<Option<AnyRow>> {
        let (answer, found) = oneshot::channel();
        self.0.send((key, answer)).await.map_err(|_| StoreError::Closed)?;
        found.await.map_err(|_| StoreError::Closed)?
    }
}

async fn work(pool: Pool, sql: &'static str, mut questions: mpsc::Receiver<Question>) {
    let mut batch = Vec::new();
    while questions.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
        let (keys, mut askers): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
        let mut found = pool.with(|connection| Box::pin(find_all(connection, sql, keys))).await;
        // Those that wait would each sit out a deadline of their own.
        while found.is_err()
            && let Ok((_, asker)) = questions.try_recv()
        {
            askers.push(asker);
        }
        for (number, asker) in askers.into_iter().enumerate() {
            let answer = found.as_mut().map(|rows| rows[number].take());
            asker.send(answer.map_err(|error| StoreError::Unread(error.to_string()))).ok();
        }
    }
}

async fn find_all(
    connection: &mut Connection,
    sql: &str,
    mut keys: Vec<Vec<Value<'static>>>,
) -> Result<Vec<Option<AnyRow>>> {
    for (number, key) in (0_i64..).zip(&mut keys) {
        key.insert(0, number.into());
    }
    let mut found: Vec<_> = keys.iter().map(|_| None).collect();
    for row in rows::fetch(connection, sql, &keys).await? {
        let number: i64 = row.try_get(row.len() - 1)?;
        found[number as usize] = Some(row);
    }
    Ok(found)
}
