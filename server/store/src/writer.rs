//! The one writer. Writes that wait together share a transaction, and so one flush to disk.

use std::panic::AssertUnwindSafe;
use std::time::Instant;
use std::{io, thread};

use futures::FutureExt;
use futures::future::BoxFuture;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use sqlx::Connection as _;
use tokio::runtime;
use tokio::sync::{mpsc, oneshot, watch};

use crate::commit::write_together;
use crate::dialect::Dialect;
use crate::pool::Pool;
use crate::{Commit, Connection, Result, StoreError, checkpoints, plain_words};

const QUEUE_LENGTH: usize = 4096;
const LARGEST_BATCH: usize = 256;

/// Statements that take effect together or not at all. A pair, a list or an option of writes is a write.
pub trait Write: Send + Sync + 'static {
    type Output: Send;

    /// It runs again if a neighbour's failure undoes its first run.
    fn execute(&self, transaction: &mut Connection) -> impl Future<Output = Result<Self::Output>> + Send;

    /// The commit that it begins with, which the writer then writes together with its neighbours'.
    fn opening_commit(&self) -> Option<&Commit> {
        None
    }

    /// All but the opening commit.
    fn execute_the_rest(
        &self,
        transaction: &mut Connection,
    ) -> impl Future<Output = Result<Self::Output>> + Send {
        self.execute(transaction)
    }
}

impl Write for Commit {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        write_together(transaction, &[self]).await
    }

    fn opening_commit(&self) -> Option<&Commit> {
        Some(self)
    }

    async fn execute_the_rest(&self, _: &mut Connection) -> Result<()> {
        Ok(())
    }
}

impl<A: Write, B: Write> Write for (A, B) {
    type Output = (A::Output, B::Output);

    async fn execute(&self, transaction: &mut Connection) -> Result<Self::Output> {
        Ok((self.0.execute(transaction).await?, self.1.execute(transaction).await?))
    }

    fn opening_commit(&self) -> Option<&Commit> {
        self.0.opening_commit()
    }

    async fn execute_the_rest(&self, transaction: &mut Connection) -> Result<Self::Output> {
        Ok((self.0.execute_the_rest(transaction).await?, self.1.execute(transaction).await?))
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
    fn opening_commit(&self) -> Option<&Commit>;
    fn run_the_rest<'a>(&'a mut self, transaction: &'a mut Connection) -> BoxFuture<'a, Result<()>>;
    fn answer(self: Box<Self>, committed: Result<()>);
}

struct Waiting<W: Write> {
    write: W,
    output: Option<W::Output>,
    done: oneshot::Sender<Result<W::Output>>,
}

impl<W: Write> Job for Waiting<W> {
    fn opening_commit(&self) -> Option<&Commit> {
        self.write.opening_commit()
    }

    fn run_the_rest<'a>(&'a mut self, transaction: &'a mut Connection) -> BoxFuture<'a, Result<()>> {
        Box::pin(async {
            self.output = Some(self.write.execute_the_rest(transaction).await?);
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
    batcher: Batcher,
    checkpoints: Option<Pool>,
}

impl Writer {
    /// It has a thread of its own. Among the doors' tasks it would queue anew after every statement.
    pub fn start(pool: Pool, checkpoints: Option<Pool>) -> io::Result<Self> {
        let batcher = Batcher {
            pool,
            commits: watch::Sender::new(()),
            sizes: Histogram::new(exponential_buckets(1.0, 2.0, 9)),
            seconds: Histogram::new(exponential_buckets(0.000_5, 2.0, 12)),
        };
        let (queue, jobs) = mpsc::channel(QUEUE_LENGTH);
        let (runtime, work) =
            (runtime::Builder::new_current_thread().enable_all().build()?, batcher.clone().work(jobs));
        if let Some(pool) = &checkpoints {
            runtime.spawn(checkpoints::follow(pool.clone(), batcher.commits.subscribe()));
        }
        thread::Builder::new().name("writer".into()).spawn(move || runtime.block_on(work))?;
        Ok(Self { queue, batcher, checkpoints })
    }

    pub async fn write<W: Write>(&self, write: W) -> Result<W::Output> {
        let (done, result) = oneshot::channel();
        let job = Box::new(Waiting { write, output: None, done });
        self.queue.send(job).await.map_err(|_| StoreError::Closed)?;
        result.await.map_err(|_| StoreError::Closed)?
    }

    pub fn register_metrics(&self, registry: &mut Registry) {
        registry.register("commit_writes", "Writes that shared one transaction", self.batcher.sizes.clone());
        registry.register(
            "commit_seconds",
            "Time to make one transaction durable",
            self.batcher.seconds.clone(),
        );
    }

    pub async fn close(&self) {
        for pool in self.checkpoints.iter().chain([&self.batcher.pool]) {
            pool.close().await;
        }
    }
}

#[derive(Clone)]
struct Batcher {
    pool: Pool,
    commits: watch::Sender<()>,
    sizes: Histogram,
    seconds: Histogram,
}

impl Batcher {
    async fn work(self, mut jobs: mpsc::Receiver<Box<dyn Job>>) {
        let mut batch = Vec::new();
        while jobs.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
            let mut batches = vec![std::mem::take(&mut batch)];
            if let Err(error) = self.settle(&mut batches).await {
                // Those that wait would each sit out a deadline of their own.
                let waiting: Vec<_> = std::iter::from_fn(|| jobs.try_recv().ok()).collect();
                for job in batches.into_iter().flatten().chain(waiting) {
                    job.answer(Err(StoreError::Unwritten(plain_words(&error))));
                }
            }
        }
    }

    /// One write's failure undoes its whole batch, which is then halved until that write is alone.
    ///
    /// When the database fails, the unanswered stay in `batches`. If that was while committing they may
    /// have taken effect, so they must not run again.
    async fn settle(&self, batches: &mut Vec<Vec<Box<dyn Job>>>) -> sqlx::Result<()> {
        while let Some(batch) = batches.last_mut() {
            let written = self.pool.in_time(self.transact(batch)).await?;
            let mut batch = batches.pop().unwrap_or_default();
            match written {
                Ok(()) => batch.into_iter().for_each(|job| job.answer(Ok(()))),
                Err(error) if batch.len() == 1 => batch.remove(0).answer(Err(error)),
                Err(_) => batches.extend([batch.split_off(batch.len() / 2), batch]),
            }
        }
        Ok(())
    }

    /// The outer error is the database's, and the inner one a write's.
    async fn transact(&self, jobs: &mut [Box<dyn Job>]) -> sqlx::Result<Result<()>> {
        let began = Instant::now();
        let mut lease = self.pool.lease().await?;
        let begin = Dialect::of(lease.connection()).begin_writing();
        let mut transaction = lease.connection().begin_with(begin).await?;
        let written = run_all(&mut transaction, jobs).await;
        if written.is_ok() {
            transaction.commit().await?;
            self.commits.send_replace(());
            self.sizes.observe(jobs.len() as f64);
            self.seconds.observe(began.elapsed().as_secs_f64());
        } else if transaction.rollback().await.is_err() || matches!(written, Err(StoreError::Database(_))) {
            // After a full disk its transaction's state is unknown, and after a failover it may be read-only.
            return Ok(written);
        }
        lease.give_back();
        Ok(written)
    }
}

async fn run_all(transaction: &mut Connection, jobs: &mut [Box<dyn Job>]) -> Result<()> {
    let commits: Vec<_> = jobs.iter().filter_map(|job| job.opening_commit()).collect();
    write_together(transaction, &commits).await?;
    for job in jobs {
        // Every player needs the writer, so it outlives one write's panic.
        let ran = AssertUnwindSafe(job.run_the_rest(transaction)).catch_unwind().await;
        ran.unwrap_or_else(|_| Err(StoreError::Unwritten("the write panicked".into())))?;
    }
    Ok(())
}
