//! What the two WebSockets share: who may open one, and sending a frame.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use app::doors::DoorError;
use axum::extract::ws::{Message, WebSocket};
use axum::extract::{FromRequestParts, Query, WebSocketUpgrade};
use axum::http::request::Parts;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use tokio::time::timeout;

use super::api::{refuse, token};
use super::{ClientAddress, is_foreign};
use crate::game::{Game, Visit};
use crate::secret::Token;
use crate::store::AccountId;

const LARGEST_FRAME: usize = 4096;
const SEND_PATIENCE: Duration = Duration::from_secs(20);

pub struct Caller {
    pub game: Arc<Game>,
    token: Option<Token>,
    window: Option<String>,
    address: IpAddr,
}

#[derive(Deserialize)]
struct Arguments {
    /// A browser cannot set a header on a socket, so its window is named here.
    window: Option<String>,
}

impl FromRequestParts<Arc<Game>> for Caller {
    type Rejection = Response;

    async fn from_request_parts(head: &mut Parts, game: &Arc<Game>) -> Result<Self, Response> {
        if is_foreign(&head.headers) {
            return Err(refuse(&DoorError::ForeignOrigin));
        }
        let Query(Arguments { window }) =
            Query::try_from_uri(&head.uri).map_err(|error| refuse(&DoorError::malformed(error)))?;
        let (token, address) =
            (token(&head.headers, &game.cookie_name()), ClientAddress::of(&head.extensions).0);
        Ok(Self { game: Arc::clone(game), token, window, address })
    }
}

impl Caller {
    pub async fn accept<F: Future<Output = ()> + Send + 'static>(
        self,
        path: &'static str,
        upgrade: WebSocketUpgrade,
        converse: fn(Self, WebSocket, AccountId) -> F,
    ) -> Response {
        let admitted =
            self.visit().await.and_then(|visit| visit.admit(path, self.address).and(visit.account()));
        let upgrade = upgrade
            .max_message_size(LARGEST_FRAME)
            .max_frame_size(LARGEST_FRAME)
            .read_buffer_size(LARGEST_FRAME);
        match admitted {
            Ok(account) => upgrade.on_upgrade(move |socket| converse(self, socket, account)),
            Err(error) => refuse(&error),
        }
    }

    /// Asked for every frame, since a session can end and another window can take over.
    pub async fn account(&self) -> Result<AccountId, DoorError> {
        self.visit().await?.account()
    }

    async fn visit(&self) -> Result<Visit, DoorError> {
        self.game.edicts().admit_address(self.address)?;
        Visit::begin(Arc::clone(&self.game), self.token.clone(), self.window.clone()).await
    }
}

/// Answers whether the frame went out.
pub async fn send(socket: &mut WebSocket, frame: &impl Serialize) -> bool {
    let Ok(json) = serde_json::to_string(frame) else { return false };
    matches!(timeout(SEND_PATIENCE, socket.send(Message::text(json))).await, Ok(Ok(())))
}
