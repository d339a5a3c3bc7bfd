//! The one writer. Writes that wait together share a transaction, and so one flush to disk.

use futures::future::BoxFuture;
use sqlx::{AnyPool, Connection as _};
use tokio::sync::{mpsc, oneshot};

use super::database::Dialect;
use super::{Connection, Result, StoreError};

const QUEUE_LENGTH: usize = 4096;
const LARGEST_BATCH: usize = 256;

/// Statements that take effect together or not at all. A pair, a list or an option of writes is a write.
pub(crate) trait Write: Send + Sync + 'static {
    type Output: Send;

    /// It runs again if a neighbour's failure undoes its first run.
    fn execute(&self, transaction: &mut Connection) -> impl Future<Output = Result<Self::Output>> + Send;
}

impl<A: Write, B: Write> Write for (A, B) {
    type Output = (A::Output, B::Output);

    async fn execute(&self, transaction: &mut Connection) -> Result<Self::Output> {
        Ok((self.0.execute(transaction).await?, self.1.execute(transaction).await?))
    }
}

impl<W: Write<Output = ()>> Write for Vec<W> {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        for write in self {
            write.execute(transaction).await?;
        }
        Ok(())
    }
}

impl<W: Write<Output = ()>> Write for Option<W> {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        match self {
            Some(write) => write.execute(transaction).await,
            None => Ok(()),
        }
    }
}

/// A write of any type, and the caller that waits for it.
trait Job: Send {
    fn run<'a>(&'a mut self, transaction: &'a mut Connection) -> BoxFuture<'a, Result<()>>;
    fn answer(self: Box<Self>, committed: Result<()>);
}

struct Waiting<W: Write> {
    write: W,
    output: Option<W::Output>,
    done: oneshot::Sender<Result<W::Output>>,
}

impl<W: Write> Job for Waiting<W> {
    fn run<'a>(&'a mut self, transaction: &'a mut Connection) -> BoxFuture<'a, Result<()>> {
        Box::pin(async {
            self.output = Some(self.write.execute(transaction).await?);
            Ok(())
        })
    }

    fn answer(self: Box<Self>, committed: Result<()>) {
        let Self { output, done, .. } = *self;
        // A caller that has gone finds its receipt when it asks again.
        done.send(committed.and_then(|()| output.ok_or(StoreError::Closed))).ok();
    }
}

pub(super) struct Writer {
    queue: mpsc::Sender<Box<dyn Job>>,
    pool: AnyPool,
}

impl Writer {
    pub fn start(pool: AnyPool, dialect: Dialect) -> Self {
        let (queue, jobs) = mpsc::channel(QUEUE_LENGTH);
        tokio::spawn(work(pool.clone(), dialect, jobs));
        Self { queue, pool }
    }

    pub async fn write<W: Write>(&self, write: W) -> Result<W::Output> {
        let (done, result) = oneshot::channel();
        let job = Box::new(Waiting { write, output: None, done });
        self.queue.send(job).await.map_err(|_| StoreError::Closed)?;
        result.await.map_err(|_| StoreError::Closed)?
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }
}

async fn work(pool: AnyPool, dialect: Dialect, mut jobs: mpsc::Receiver<Box<dyn Job>>) {
    let mut batch = Vec::new();
    while jobs.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
        // One failure undoes the whole batch. Each write then gets a transaction to itself, so that
        // only the one at fault hears of it.
        let written = batch.len() > 1 && transact(&pool, dialect, &mut batch).await.is_ok();
        for mut job in batch.drain(..) {
            let committed =
                if written { Ok(()) } else { transact(&pool, dialect, std::slice::from_mut(&mut job)).await };
            job.answer(committed);
        }
    }
}

async fn transact(pool: &AnyPool, dialect: Dialect, jobs: &mut [Box<dyn Job>]) -> Result<()> {
    let mut connection = pool.acquire().await?;
    let result = run_all(&mut connection, dialect, jobs).await;
    if matches!(result, Err(StoreError::Database(_))) {
        // After a full disk or an I/O error, the state of the connection's transaction is unknown.
        connection.close().await.ok();
    }
    result
}

async fn run_all(connection: &mut Connection, dialect: Dialect, jobs: &mut [Box<dyn Job>]) -> Result<()> {
    let mut transaction = connection.begin_with(dialect.begin_writing()).await?;
    for job in jobs {
        job.run(&mut transaction).await?;
    }
    Ok(transaction.commit().await?)
}
