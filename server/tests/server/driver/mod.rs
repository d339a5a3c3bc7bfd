//! Plays the real router in process, on a real database and a clock that the test winds.

mod player;
mod reply;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::Body;
use axum::http::request::Builder;
use axum::http::{Request, header};
use engine::units::Time;
pub use player::{Player, floor};
pub use reply::Reply;
use server::clock::Clock;
use server::game::{Game, Setup};
use server::http::{self, Assets};
use server::secret::Secret;
use server::shelf::Shelf;
use server::store::Database;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, SqliteConnection};
use tempfile::TempDir;
use tower::ServiceExt;

pub const HOST: &str = "tower.test";

struct WoundClock(AtomicI64);

impl Clock for WoundClock {
    fn now(&self) -> Time {
        Time(self.0.load(Ordering::Relaxed).cast_unsigned())
    }
}

/// One server. Its clones are the same server.
#[derive(Clone)]
pub struct Tower {
    folder: Arc<TempDir>,
    clock: Arc<WoundClock>,
    running: Arc<Mutex<(Arc<Game>, Router)>>,
}

impl Tower {
    /// A new game. Every one has the same secret, and so the same rolls.
    pub async fn open() -> Self {
        Self::with_secret(1).await
    }

    pub async fn with_secret(secret: u8) -> Self {
        let clock = Arc::new(WoundClock(AtomicI64::new(1_800_000_000_000)));
        Self::start(Arc::new(TempDir::new().unwrap()), clock, secret).await
    }

    /// Another server on the same database. It offers another secret, which the game must not take.
    pub async fn twin(&self) -> Self {
        Self::start(self.folder.clone(), self.clock.clone(), u8::MAX).await
    }

    pub async fn restart(&self) {
        self.game().close().await;
        let fresh = self.twin().await.running.lock().unwrap().clone();
        *self.running.lock().unwrap() = fresh;
    }

    async fn start(folder: Arc<TempDir>, clock: Arc<WoundClock>, secret: u8) -> Self {
        let setup = Setup {
            database: Database::in_folder(folder.path()),
            codex: server::codex::embedded(),
            clock: clock.clone(),
            secret: Secret::new([secret; 32]),
        };
        let game = Arc::new(Game::open(setup).await.unwrap());
        let shelf = |name| Shelf::Folder(folder.path().join(name));
        let assets = Assets { site: shelf("site"), public: shelf("public"), art: shelf("art") };
        let router = http::router(game.clone(), assets).unwrap();
        Self { folder, clock, running: Arc::new(Mutex::new((game, router))) }
    }

    pub fn game(&self) -> Arc<Game> {
        self.running.lock().unwrap().0.clone()
    }

    /// Holds the database, and the folders `site`, `public` and `art`.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn database_file(&self) -> PathBuf {
        Database::in_folder(self.folder()).file().unwrap().to_owned()
    }

    /// A negative number steps the clock back.
    pub fn pass_seconds(&self, seconds: i64) {
        self.clock.0.fetch_add(seconds * 1000, Ordering::Relaxed);
    }

    pub async fn request(&self, request: Builder, body: impl Into<Body>) -> Reply {
        let router = self.running.lock().unwrap().1.clone();
        let request = request.header(header::HOST, HOST).body(body.into()).unwrap();
        Reply::read(router.oneshot(request).await.unwrap()).await
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.request(Request::get(path), "").await
    }

    /// Changes the database behind the server's back.
    pub async fn tamper(&self, sql: &'static str) {
        let mut database = self.database().await;
        sqlx::raw_sql(sql).execute(&mut database).await.unwrap();
        database.close().await.unwrap();
    }

    pub async fn count(&self, sql: &'static str) -> i64 {
        sqlx::query_scalar(sql).fetch_one(&mut self.database().await).await.unwrap()
    }

    async fn database(&self) -> SqliteConnection {
        SqliteConnectOptions::new().filename(self.database_file()).connect().await.unwrap()
    }
}

/// A well-formed request to a door, from nobody.
pub fn post(door: &str) -> Builder {
    Request::post(format!("/api/{door}")).header(header::CONTENT_TYPE, "application/json")
}
