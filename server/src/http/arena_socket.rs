//! The arena's WebSocket. It carries a match's orders in, and the lobby out whenever it changes.

use std::time::Duration;

use app::doors::DoorError;
use app::doors::arena::{Call, Command, Push, SOCKET_PATH};
use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message, WebSocket};
use axum::response::Response;
use tokio::time::{Instant, sleep, sleep_until};

use super::sockets::{Caller, send};
use crate::store::{AccountId, Notice};

/// A browser beats far more often than this.
const SILENCE: Duration = Duration::from_secs(20);
/// The least time between two calls, which holds a flood to the pace of a quick player.
const PAUSE: Duration = Duration::from_millis(20);

struct Line {
    caller: Caller,
    /// The account's revision and the version of its match, as last sent.
    sent: Option<(u64, u64)>,
}

pub async fn serve(caller: Caller, upgrade: WebSocketUpgrade) -> Response {
    let converse = |caller, socket, account| Line { caller, sent: None }.converse(socket, account);
    caller.accept(SOCKET_PATH, upgrade, converse).await
}

impl Line {
    async fn converse(mut self, mut socket: WebSocket, account: AccountId) {
        let (mut notices, news) =
            (self.caller.game.store().notices(), [Notice::Arena(account), Notice::Account(account)]);
        let (mut call, mut heard) = (Ok(Call::Beat), Instant::now());
        loop {
            let admitted = self.caller.account().await;
            let is_last = admitted.is_err();
            let push = async { self.answer(admitted?, call?).await }.await.unwrap_or_else(Push::Refused);
            if !send(&mut socket, &push).await || is_last {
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
            self.caller.game.command(account, None, &Command::Order(order)).await?;
        }
        let lobby = self.caller.game.lobby(account).await?;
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
