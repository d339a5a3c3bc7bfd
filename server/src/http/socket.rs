//! The arena's WebSocket. It carries a live match's orders in, and the lobby out whenever it changes.

use std::sync::Arc;
use std::time::Duration;

use app::doors::DoorError;
use app::doors::arena::{Call, Command, Push};
use axum::extract::ws::{Message, WebSocket};
use axum::extract::{Extension, Query, State, WebSocketUpgrade};
use axum::http::HeaderMap;
use axum::response::Response;
use serde::Deserialize;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::ClientAddress;
use super::api::{is_foreign, refuse, token};
use crate::game::{Game, Visit};
use crate::secret::Token;
use crate::store::{AccountId, Notice};

/// A browser beats far more often than this.
const SILENCE: Duration = Duration::from_secs(20);
/// The least time between two calls, which holds a flood to the pace of a quick player.
const PAUSE: Duration = Duration::from_millis(20);
const LARGEST_FRAME: usize = 4096;

#[derive(Deserialize)]
pub struct Caller {
    /// A browser cannot set a header on a socket, so its window is named here.
    window: Option<String>,
}

struct Line {
    game: Arc<Game>,
    token: Option<Token>,
    window: Option<String>,
    /// The account's revision and the version of its match, as last sent.
    sent: Option<(u64, u64)>,
}

pub async fn serve(
    State(game): State<Arc<Game>>,
    Query(Caller { window }): Query<Caller>,
    Extension(from): Extension<ClientAddress>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if is_foreign(&headers) {
        return refuse(&DoorError::ForeignOrigin);
    }
    if let Err(blocked) = game.edicts().admit_address(from.0) {
        return refuse(&blocked);
    }
    let line = Line { token: token(&headers, &game.cookie_name()), game, window, sent: None };
    let upgrade =
        upgrade.max_message_size(LARGEST_FRAME).max_frame_size(LARGEST_FRAME).read_buffer_size(LARGEST_FRAME);
    match line.account().await {
        Ok(account) => upgrade.on_upgrade(move |socket| line.converse(socket, account)),
        Err(error) => refuse(&error),
    }
}

impl Line {
    /// Asked for every frame, since a session can end and another window can take over.
    async fn account(&self) -> Result<AccountId, DoorError> {
        Visit::begin(Arc::clone(&self.game), self.token.clone(), self.window.clone()).await?.account()
    }

    async fn converse(mut self, mut socket: WebSocket, account: AccountId) {
        let (mut notices, news) =
            (self.game.store().notices(), [Notice::Arena(account), Notice::Account(account)]);
        let (mut call, mut heard) = (Ok(Call::Beat), Instant::now());
        loop {
            let admitted = self.account().await;
            let is_last = admitted.is_err();
            let push = async { self.answer(admitted?, call?).await }.await.unwrap_or_else(Push::Refused);
            let Ok(frame) = serde_json::to_string(&push) else { return };
            if !matches!(timeout(SILENCE, socket.send(Message::text(frame))).await, Ok(Ok(()))) || is_last {
                return;
            }
            sleep(PAUSE).await;
            call = tokio::select! {
                () = sleep_until(heard + SILENCE) => return,
                () = notices.any_of(&news) => Ok(Call::Beat),
                frame = socket.recv() => {
                    heard = Instant::now();
                    match frame {
                        Some(Ok(Message::Text(text))) => serde_json::from_str(&text).map_err(DoorError::malformed),
                        Some(Ok(Message::Binary(_))) => Err(DoorError::malformed("a frame must be text")),
                        Some(Ok(Message::Ping(_) | Message::Pong(_))) => Ok(Call::Beat),
                        _ => return,
                    }
                }
            };
        }
    }

    /// Every beat reads the store, so a notice that was lost costs only a beat's delay.
    async fn answer(&mut self, account: AccountId, call: Call) -> Result<Push, DoorError> {
        if let Call::Order(order) = call {
            self.game.command(account, None, &Command::Order(order)).await?;
        }
        let lobby = self.game.lobby(account).await?;
        let stamp = lobby
            .duel
            .as_ref()
            .filter(|duel| duel.ending.is_none())
            .map(|duel| (lobby.revision, duel.version));
        let is_known = stamp.is_some() && stamp == self.sent;
        self.sent = stamp;
        Ok(if is_known { Push::Beat } else { Push::Lobby(Box::new(lobby)) })
    }
}
