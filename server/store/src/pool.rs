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
use tokio::sync::{Semaphore, SemaphorePermit};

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
    places: Semaphore,
    idle: Mutex<Vec<Connection>>,
}

/// Dropping it drops the connection, whose state is then unknown.
pub(super) struct Lease<'a> {
    pub connection: Connection,
    pool: &'a Pool,
    _place: SemaphorePermit<'a>,
}

impl Lease<'_> {
    pub fn give_back(self) {
        self.pool.idle().push(self.connection);
    }
}

impl Pool {
    pub fn new(options: AnyConnectOptions, setup: String, size: u32, deadline: Duration) -> Self {
        let places = Semaphore::new(size as usize);
        Self(Arc::new(Shared { options, setup, size, deadline, places, idle: Mutex::default() }))
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Connection>> {
        self.0.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Call it within [`Self::in_time`].
    pub async fn lease(&self) -> sqlx::Result<Lease<'_>> {
        let place = self.0.places.acquire().await.map_err(|_| sqlx::Error::PoolClosed)?;
        let idle = self.idle().pop();
        let connection = match idle {
            Some(connection) => connection,
            None => {
                let mut connection = self.0.options.connect().await?;
                connection.execute(AssertSqlSafe(self.0.setup.as_str())).await?;
                connection
            }
        };
        Ok(Lease { connection, pool: self, _place: place })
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
            match work(&mut lease.connection).await {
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
            let $connection = &mut lease.connection;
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
}
