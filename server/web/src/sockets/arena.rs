//! The arena's WebSocket. It carries a match's orders in, and the lobby out whenever it changes.

use std::time::Duration;

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message, WebSocket};
use axum::response::Response;
use doors::DoorError;
use doors::pvp::{ClientFrame, SOCKET_PATH, ServerFrame};
use engine::pvp::Command;
use store::{AccountId, Notification};
use tokio::time::{Instant, sleep, sleep_until};

use super::{Peer, send};

/// A browser sends heartbeats far more often than this.
const SILENCE: Duration = Duration::from_secs(20);
/// The least time between two calls, which holds a flood to the pace of a quick player.
const PAUSE: Duration = Duration::from_millis(20);

struct ArenaSocket {
    peer: Peer,
    /// The account's revision and the version of its match, as last sent.
    sent: Option<(u64, u64)>,
}

pub async fn serve(peer: Peer, upgrade: WebSocketUpgrade) -> Response {
    let converse = |peer, socket, account| ArenaSocket { peer, sent: None }.converse(socket, account);
    peer.accept(SOCKET_PATH, upgrade, converse).await
}

impl ArenaSocket {
    async fn converse(mut self, mut socket: WebSocket, account: AccountId) {
        let (mut notices, news) = (
            self.peer.game.store().notices(),
            [Notification::Arena(account), Notification::Account(account)],
        );
        let (mut call, mut heard) = (Ok(ClientFrame::Beat), Instant::now());
        loop {
            let admitted = self.peer.account().await;
            let is_last = admitted.is_err();
            let push =
                async { self.answer(admitted?, call?).await }.await.unwrap_or_else(ServerFrame::Refused);
            if !send(&mut socket, &push).await || is_last {
                return;
            }
            sleep(PAUSE).await;
            call = tokio::select! {
                () = sleep_until(heard + SILENCE) => return,
                () = notices.any_of(&news) => Ok(ClientFrame::Beat),
                frame = socket.recv() => {
                    heard = Instant::now();
                    match frame {
                        Some(Ok(Message::Text(text))) => serde_json::from_str(&text).map_err(DoorError::malformed),
                        Some(Ok(Message::Binary(_))) => Err(DoorError::malformed("a frame must be text")),
                        Some(Ok(Message::Ping(_) | Message::Pong(_))) => Ok(ClientFrame::Beat),
                        _ => return,
                    }
                }
            };
        }
    }

    /// Every heartbeat reads the store, so a lost notification costs only one heartbeat's delay.
    async fn answer(&mut self, account: AccountId, call: ClientFrame) -> Result<ServerFrame, DoorError> {
        if let ClientFrame::Order(order) = call {
            self.peer.game.arena.command(account, None, &Command::Order(order)).await?;
        }
        let lobby = self.peer.game.arena.lobby(account).await?;
        let stamp = lobby
            .current_match
            .as_ref()
            .filter(|current_match| current_match.ending.is_none())
            .map(|current_match| (lobby.revision, current_match.version));
        let is_known = stamp.is_some() && stamp == self.sent;
        self.sent = stamp;
        Ok(if is_known { ServerFrame::Beat } else { ServerFrame::Lobby(Box::new(lobby)) })
    }
}
