//! A database that stops answering fails its doors in time, and play resumes by itself.

use std::sync::Arc;

use engine::door::Look;
use reqwest::Url;
use serde_json::json;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, copy, sink};
use tokio::net::{UnixListener, UnixStream};
use tokio::sync::watch;

use crate::driver::{Options, TestDatabase, Tower};

const SOCKET: &str = ".s.PGSQL.5432";

/// A connection that has been silenced stays open and silent, as to a machine that has gone.
async fn pass_on(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    mut silenced: watch::Receiver<bool>,
) {
    tokio::select! {
        biased;
        _ = silenced.wait_for(|&silenced| silenced) => {}
        _ = copy(&mut from, &mut to) => return,
    }
    copy(&mut from, &mut sink()).await.ok();
    to.shutdown().await.ok();
}

/// Stands between the game and the throwaway PostgreSQL, if that is the kind under test.
async fn behind_a_relay() -> Option<(Tower, Arc<watch::Sender<bool>>)> {
    let mut database = TestDatabase::new().await;
    let mut url = Url::parse(database.url()).ok().filter(|url| url.scheme() == "postgres")?;
    let (_, cluster) = url.query_pairs().find(|(name, _)| name == "host").unwrap();
    let cluster = format!("{cluster}/{SOCKET}");
    let listener = UnixListener::bind(database.folder().join(SOCKET)).unwrap();
    url.set_query(Some(&format!("host={}", database.folder().display())));
    database.reach_at(url.into());

    let silenced = Arc::new(watch::Sender::new(false));
    let switch = Arc::clone(&silenced);
    tokio::spawn(async move {
        loop {
            let (from_game, to_game) = listener.accept().await.unwrap().0.into_split();
            let (from_cluster, to_cluster) = UnixStream::connect(&cluster).await.unwrap().into_split();
            tokio::spawn(pass_on(from_game, to_cluster, silenced.subscribe()));
            tokio::spawn(pass_on(from_cluster, to_game, silenced.subscribe()));
        }
    });
    Some((Tower::at(database, Options::default()).await, switch))
}

#[tokio::test]
async fn play_resumes_after_postgres_has_gone_silent() {
    let Some((tower, silenced)) = behind_a_relay().await else { return };
    let mut player = tower.warrior("Aldric").await;
    silenced.send_replace(true);
    let game = tower.game();
    let write = game.store().cancel_erasure(store::AccountId(1));
    let (door, health, written) = tokio::join!(player.send("look", json!({})), tower.get("/healthz"), write);
    assert_eq!((door.status.as_u16(), health.status.as_u16()), (500, 503));
    assert!(written.unwrap_err().to_string().contains("no answer in 10 s"));

    silenced.send_replace(false);
    assert_eq!(tower.get("/healthz").await.text(), "ok\n");
    player.act(Look {}).await;
    player.assert_in_step().await;
}

#[tokio::test]
async fn a_server_that_cannot_read_its_game_is_not_healthy() {
    let tower = Tower::open().await;
    assert_eq!(tower.get("/healthz").await.status, 200);
    tower.tamper("ALTER TABLE accounts RENAME TO mislaid").await;
    assert_eq!(tower.get("/healthz").await.status, 503);
    tower.tamper("ALTER TABLE mislaid RENAME TO accounts").await;
    assert_eq!(tower.get("/healthz").await.status, 200);
}
