//! The WebSocket by which an open page hears that its account has changed. It takes nothing in.

use std::time::Duration;

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message, WebSocket};
use axum::response::Response;
use doors::ACCOUNT_SOCKET_PATH;
use doors::game::AccountFrame;
use store::AccountId;
use tokio::time::interval;

use super::{Peer, send};

/// The version is sent again this often, so that neither a proxy nor the page takes the connection for dead.
const KEEP_ALIVE: Duration = Duration::from_secs(30);

pub async fn serve(peer: Peer, upgrade: WebSocketUpgrade) -> Response {
    peer.accept(ACCOUNT_SOCKET_PATH, upgrade, report).await
}

async fn report(peer: Peer, mut socket: WebSocket, account: AccountId) {
    let (mut subscription, mut keep_alive) = (peer.game.open_pages.subscribe(account), interval(KEEP_ALIVE));
    loop {
        tokio::select! {
            _ = keep_alive.tick() => {}
            () = subscription.changed() => {}
            frame = socket.recv() => match frame {
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
                _ => return,
            },
        }
        let admitted = peer.account().await.and_then(|_| peer.game.moderation.admit_reading(Some(account)));
        match (admitted, subscription.version()) {
            (Err(refusal), _) => {
                send(&mut socket, &AccountFrame::Refused(refusal)).await;
                return;
            }
            (Ok(()), Some(version)) if !send(&mut socket, &AccountFrame::Version(version)).await => return,
            _ => {}
        }
    }
}
