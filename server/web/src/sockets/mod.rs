//! What the two WebSockets share: who may open one, and sending a frame.

pub mod account;
pub mod arena;

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use axum::extract::{FromRequestParts, Query, WebSocketUpgrade};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use doors::DoorError;
use serde::{Deserialize, Serialize};
use service::{Caller, Credentials, Game, ShownPrices};
use store::AccountId;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::cookies::session_token;
use crate::origin::is_foreign;
use crate::proxy::ClientAddress;

const LARGEST_FRAME: usize = 4096;
const SEND_PATIENCE: Duration = Duration::from_secs(20);
const FULL_WAIT_SECONDS: u64 = 30;

/// A socket never makes way, so they get only half of the process's connections. A page without one polls.
static PLACES: LazyLock<Semaphore> =
    LazyLock::new(|| Semaphore::new(service::process::connection_limit() / 2));

/// Whoever opened a socket.
pub struct Peer {
    pub game: Arc<Game>,
    credentials: Credentials,
}

#[derive(Deserialize)]
struct Arguments {
    /// A browser cannot set a header on a socket, so its window is named here.
    window: Option<String>,
}

impl FromRequestParts<Arc<Game>> for Peer {
    type Rejection = DoorError;

    async fn from_request_parts(head: &mut Parts, game: &Arc<Game>) -> Result<Self, DoorError> {
        if is_foreign(&head.headers) {
            return Err(DoorError::ForeignOrigin);
        }
        let Query(Arguments { window }) = Query::try_from_uri(&head.uri).map_err(DoorError::malformed)?;
        let (token, address) = (session_token(game, &head.headers), ClientAddress::of(&head.extensions).0);
        let credentials = Credentials { token, window, address, prices: ShownPrices::Current };
        Ok(Self { game: Arc::clone(game), credentials })
    }
}

impl Peer {
    pub async fn accept<F: Future<Output = ()> + Send + 'static>(
        self,
        path: &'static str,
        upgrade: WebSocketUpgrade,
        converse: fn(Self, WebSocket, AccountId) -> F,
    ) -> Response {
        let admitted = self.caller().await.and_then(|caller| caller.limit_rate(path).and(caller.account()));
        let upgrade = upgrade
            .max_message_size(LARGEST_FRAME)
            .max_frame_size(LARGEST_FRAME)
            .read_buffer_size(LARGEST_FRAME);
        match (admitted, PLACES.try_acquire()) {
            (Ok(account), Ok(place)) => upgrade.on_upgrade(async move |socket| {
                converse(self, socket, account).await;
                drop(place);
            }),
            (Ok(_), Err(_)) => DoorError::Busy { seconds: FULL_WAIT_SECONDS }.into_response(),
            (Err(error), _) => error.into_response(),
        }
    }

    /// Asked for every frame, since a session can end and another window can take over.
    pub async fn account(&self) -> Result<AccountId, DoorError> {
        self.caller().await?.account()
    }

    async fn caller(&self) -> Result<Caller, DoorError> {
        self.game.moderation.admit_address(self.credentials.address)?;
        Caller::identify(Arc::clone(&self.game), self.credentials.clone()).await
    }
}

/// Answers whether the frame went out.
pub async fn send(socket: &mut WebSocket, frame: &impl Serialize) -> bool {
    let Ok(json) = serde_json::to_string(frame) else { return false };
    matches!(timeout(SEND_PATIENCE, socket.send(Message::text(json))).await, Ok(Ok(())))
}
