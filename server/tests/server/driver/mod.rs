//! Plays the real router in process, on a real database and a clock that the test winds.
//!
//! The database is SQLite, or PostgreSQL under `scripts/with-postgres`.

mod database;
mod membership;
mod player;
mod process;
mod reply;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::Body;
use axum::http::request::Builder;
use axum::http::{Request, header};
pub use database::TestDatabase;
use engine::codex::Sources;
use engine::units::Time;
pub use player::{Player, floor};
pub use reply::Reply;
use service::clock::Clock;
use service::identity::SignInConfig;
use service::{Game, Secret, Setup};
use sqlx::Row;
use tower::ServiceExt;
use web::Hosting;
use web::static_files::{Assets, Folder};

pub const HOST: &str = "tower.test";

struct WoundClock(AtomicI64);

impl Clock for WoundClock {
    fn now(&self) -> Time {
        Time(self.0.load(Ordering::Relaxed).cast_unsigned())
    }
}

/// How a server is started.
#[derive(Clone)]
pub struct Options {
    pub secret: u8,
    pub codex: Sources,
    pub hosting: Hosting,
    pub admission: SignInConfig,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            secret: 1,
            codex: server::embedded::codex(),
            hosting: Hosting::default(),
            admission: SignInConfig::default(),
        }
    }
}

/// One server. Its clones are the same server.
#[derive(Clone)]
pub struct Tower {
    pub keep: Arc<TestDatabase>,
    clock: Arc<WoundClock>,
    options: Arc<Options>,
    running: Arc<Mutex<(Arc<Game>, Router)>>,
}

impl Tower {
    /// A new game. Every one has the same secret, and so the same rolls.
    pub async fn open() -> Self {
        Self::with(Options::default()).await
    }

    pub async fn with_secret(secret: u8) -> Self {
        Self::with(Options { secret, ..Options::default() }).await
    }

    pub async fn with(options: Options) -> Self {
        Self::at(TestDatabase::new().await, options).await
    }

    /// A new game in SQLite whatever the kind under test, for a test that reads its file.
    pub async fn in_a_file() -> Self {
        Self::at(TestDatabase::sqlite(), Options::default()).await
    }

    /// Serves whatever game is kept there.
    pub async fn at(keep: TestDatabase, options: Options) -> Self {
        let clock = Arc::new(WoundClock(AtomicI64::new(1_800_000_000_000)));
        Self::start(Arc::new(keep), clock, options).await
    }

    /// Another server on the same database. It offers another secret, which the game must not take.
    pub async fn twin(&self) -> Self {
        let options = Options { secret: u8::MAX, ..Options::clone(&self.options) };
        Self::start(self.keep.clone(), self.clock.clone(), options).await
    }

    pub async fn restart(&self) {
        self.game().close().await;
        let fresh = self.twin().await.running.lock().unwrap().clone();
        *self.running.lock().unwrap() = fresh;
    }

    async fn start(keep: Arc<TestDatabase>, clock: Arc<WoundClock>, options: Options) -> Self {
        let setup = Setup {
            database: keep.database(),
            codex: options.codex.clone(),
            built_in_codex: server::embedded::codex(),
            admission: options.admission.clone(),
            clock: clock.clone(),
            secret: Secret::new([options.secret; 32]),
        };
        let game = Arc::new(Game::open(setup).await.unwrap());
        let folder = |name| Folder(keep.folder().join(name));
        let assets =
            Assets { site: Box::new(folder("site")), public: Box::new(folder("public")), art: folder("art") };
        let router = web::router(game.clone(), assets, options.hosting.clone());
        Self { keep, clock, options: Arc::new(options), running: Arc::new(Mutex::new((game, router))) }
    }

    pub fn game(&self) -> Arc<Game> {
        self.running.lock().unwrap().0.clone()
    }

    /// Holds a SQLite database, and the folders `site`, `public` and `art`.
    pub fn folder(&self) -> &Path {
        self.keep.folder()
    }

    pub fn database_file(&self) -> PathBuf {
        self.keep.database().file().expect("open this game with `Tower::in_a_file`").to_owned()
    }

    pub fn set_clock(&self, now: Time) {
        self.clock.0.store(now.0.cast_signed(), Ordering::Relaxed);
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

    /// Serves on a free port of this machine until the test ends, for what needs a real connection.
    pub async fn listen(&self) -> std::net::SocketAddr {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (address, router) = (listener.local_addr().unwrap(), self.running.lock().unwrap().1.clone());
        tokio::spawn(axum::serve(listener, router).into_future());
        address
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.request(Request::get(path), "").await
    }

    /// Changes the database behind the server's back.
    pub async fn tamper(&self, sql: &str) {
        self.keep.execute(sql).await;
    }

    pub async fn count(&self, sql: &str) -> i64 {
        self.keep.rows(sql).await[0].get(0)
    }
}

/// A well-formed request to a door, from nobody.
pub fn post(door: &str) -> Builder {
    Request::post(format!("/api/{door}")).header(header::CONTENT_TYPE, "application/json")
}
