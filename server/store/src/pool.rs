//! Connections that are lent against a deadline.
//!
//! sqlx's pool pings each connection that comes back, and waits for ever on a frozen database. This one
//! keeps a connection only if its work ended well.

use std::fmt::{self, Debug, Formatter};
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures::future::BoxFuture;
use futures::stream::{self, BoxStream};
use futures::{FutureExt, StreamExt, TryFutureExt, TryStreamExt};
use sqlx::any::{AnyConnectOptions, AnyQueryResult, AnyRow, AnyStatement, AnyTypeInfo};
use sqlx::{Any, AssertSqlSafe, ConnectOptions, Connection as _, Either, Execute, Executor, SqlStr};
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::dialect::Dialect;
use crate::{Connection, Result, StoreError};

#[derive(Clone)]
pub(super) struct Pool(Arc<Shared>);

struct Shared {
    options: AnyConnectOptions,
    /// Run on each new connection.
    setup: String,
    size: u32,
    deadline: Duration,
    places: Arc<Semaphore>,
    idle: Mutex<Vec<Connection>>,
}

/// Dropping it ends the connection, whose state is then unknown.
pub(super) struct Lease<'a> {
    lent: Option<(Connection, OwnedSemaphorePermit)>,
    pool: &'a Pool,
}

impl Lease<'_> {
    pub fn connection(&mut self) -> &mut Connection {
        &mut self.lent.as_mut().expect("a lease holds its connection until it ends").0
    }

    pub fn give_back(mut self) {
        if let Some((connection, _place)) = self.lent.take() {
            self.pool.idle().push(connection);
        }
    }
}

impl Drop for Lease<'_> {
    /// SQLite works on in a thread of its own, and only the last connection to close folds the log in. So
    /// the place stays taken until that thread has ended.
    fn drop(&mut self) {
        if let Some((connection, place)) = self.lent.take()
            && Dialect::of(&connection) == Dialect::Sqlite
            && let Ok(runtime) = Handle::try_current()
        {
            runtime.spawn(connection.close().map(|_| drop(place)));
        }
    }
}

impl Pool {
    pub fn new(options: AnyConnectOptions, setup: String, size: u32, deadline: Duration) -> Self {
        let places = Arc::new(Semaphore::new(size as usize));
        Self(Arc::new(Shared { options, setup, size, deadline, places, idle: Mutex::default() }))
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Connection>> {
        self.0.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Call it within [`Self::in_time`].
    pub async fn lease(&self) -> sqlx::Result<Lease<'_>> {
        let place = Arc::clone(&self.0.places).acquire_owned().await.map_err(|_| sqlx::Error::PoolClosed)?;
        let lend = |connection| Lease { lent: Some((connection, place)), pool: self };
        if let Some(connection) = self.idle().pop() {
            return Ok(lend(connection));
        }
        let mut lease = lend(self.0.options.connect().await?);
        lease.connection().execute(AssertSqlSafe(self.0.setup.as_str())).await?;
        Ok(lease)
    }

    pub async fn in_time<T>(&self, work: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
        let late = |_| {
            let words = format!("no answer in {} s", self.0.deadline.as_secs());
            Err(io::Error::new(io::ErrorKind::TimedOut, words).into())
        };
        let result = tokio::time::timeout(self.0.deadline, work).await.unwrap_or_else(late);
        if result.as_ref().is_err_and(is_outage) {
            self.idle().clear();
        }
        result
    }

    /// For several statements on one connection.
    pub async fn with<T>(
        &self,
        work: impl for<'c> FnOnce(&'c mut Connection) -> BoxFuture<'c, Result<T>>,
    ) -> Result<T> {
        let lent = async {
            let mut lease = self.lease().await?;
            match work(lease.connection()).await {
                Err(StoreError::Database(error)) => Err(error),
                result => Ok(result.inspect(|_| lease.give_back())),
            }
        };
        self.in_time(lent).await?
    }

    /// For several reads that must see one instant.
    pub async fn at_one_instant<T: Send>(
        &self,
        read: impl for<'c> FnOnce(&'c mut Connection) -> BoxFuture<'c, Result<T>> + Send + 'static,
    ) -> Result<T> {
        self.with(|connection| {
            Box::pin(async move {
                let begin = Dialect::of(connection).begin_reading();
                let mut instant = connection.begin_with(begin).await?;
                let found = read(&mut instant).await?;
                instant.commit().await?;
                Ok(found)
            })
        })
        .await
    }

    /// Waits for the work under way.
    pub async fn close(&self) {
        let close = async {
            let _every_place = self.0.places.acquire_many(self.0.size).await;
            let idle = std::mem::take(&mut *self.idle());
            self.0.places.close();
            for connection in idle {
                connection.close().await.ok();
            }
            Ok(())
        };
        self.in_time(close).await.ok();
    }
}

/// Whether the idle connections are as dead as this one. PostgreSQL says 57P when it shuts down.
fn is_outage(error: &sqlx::Error) -> bool {
    let code = error.as_database_error().and_then(|error| error.code());
    matches!(error, sqlx::Error::Io(_)) || code.is_some_and(|code| code.starts_with("57P"))
}

/// The options may hold a password.
impl Debug for Pool {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("Pool")
    }
}

/// Lends a connection to one call, for as long as the deadline allows.
macro_rules! lend {
    ($pool:ident, $connection:ident => $call:expr) => {
        $pool.in_time(async move {
            let mut lease = $pool.lease().await?;
            let $connection = lease.connection();
            let answer = $call.await?;
            lease.give_back();
            Ok(answer)
        })
    };
}

impl<'p> Executor<'p> for &'p Pool {
    type Database = Any;

    /// Reads every row before it yields one, so that a slow reader holds no connection.
    fn fetch_many<'e, 'q: 'e, E>(
        self,
        query: E,
    ) -> BoxStream<'e, sqlx::Result<Either<AnyQueryResult, AnyRow>>>
    where
        'p: 'e,
        E: 'q + Execute<'q, Any>,
    {
        let steps = lend!(self, connection => connection.fetch_many(query).try_collect::<Vec<_>>());
        steps.map_ok(|steps| stream::iter(steps).map(Ok)).try_flatten_stream().boxed()
    }

    fn fetch_optional<'e, 'q: 'e, E>(self, query: E) -> BoxFuture<'e, sqlx::Result<Option<AnyRow>>>
    where
        'p: 'e,
        E: 'q + Execute<'q, Any>,
    {
        lend!(self, connection => connection.fetch_optional(query)).boxed()
    }

    fn prepare_with<'e>(
        self,
        sql: SqlStr,
        types: &'e [AnyTypeInfo],
    ) -> BoxFuture<'e, sqlx::Result<AnyStatement>>
    where
        'p: 'e,
    {
        lend!(self, connection => connection.prepare_with(sql, types)).boxed()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn work_that_overruns_fails_and_its_connection_is_replaced() -> anyhow::Result<()> {
        sqlx::any::install_default_drivers();
        let pool = Pool::new("sqlite::memory:".parse()?, "SELECT 1".into(), 1, Duration::from_secs(2));
        let marks =
            || sqlx::query_scalar::<_, i64>("SELECT COUNT(*) FROM sqlite_temp_schema").fetch_one(&pool);
        sqlx::query("CREATE TEMP TABLE mark (id)").execute(&pool).await?;
        assert_eq!(marks().await?, 1);

        let stuck = pool.with::<()>(|_| Box::pin(std::future::pending())).await;
        assert!(stuck.is_err_and(|error| error.to_string().contains("no answer in 2 s")));
        assert_eq!(marks().await?, 0);
        Ok(())
    }

    #[tokio::test]
    async fn closing_waits_for_a_query_whose_caller_has_gone() -> anyhow::Result<()> {
        const SLOW: &str = "WITH RECURSIVE steps (step) AS \
            (SELECT 1 UNION ALL SELECT step + 1 FROM steps WHERE step < 1000000) \
            SELECT COUNT(*) FROM steps, settings";
        let folder = tempfile::tempdir()?;
        let store = crate::Store::open(&crate::Database::in_folder(folder.path())).await?;
        store.secret("kept".into()).await?;
        let slow = sqlx::query(SLOW).fetch_one(&store.readers);
        tokio::time::timeout(Duration::from_millis(20), slow).await.ok();
        store.close().await;
        assert!(!folder.path().join("herumon.db-wal").exists(), "the log was not folded in");
        Ok(())
    }
}
