//! The doors as both sides see them: their paths, and what goes in and comes out.
//!
//! Each of the engine's doors gets its server function here from [`engine::for_each_door!`], so a
//! new door needs no line in this crate.

mod error;
#[cfg(feature = "ssr")]
mod host;

use engine::account::{Account, Change};
use engine::door::{Intent, Report};
use engine::units::Time;
pub use error::DoorError;
#[cfg(feature = "ssr")]
pub use host::{Host, HostFuture};
use leptos::server;
use leptos::server_fn::client::Client;
use leptos::server_fn::client::browser::BrowserClient;
use leptos::server_fn::codec::Json;
use leptos::server_fn::request::ClientReq;
use leptos::server_fn::response::ClientRes;
use serde::{Deserialize, Serialize};

/// The whole account. There is none until a character is created.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub revision: u64,
    pub now: Time,
    pub account: Option<Account>,
}

/// What one door did. Its changes lead from the revision before this one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub revision: u64,
    pub now: Time,
    pub changes: Vec<Change>,
    pub report: Report,
}

/// The answer to [`guest`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    /// Whether the caller already had a session.
    pub returning: bool,
}

/// Sets the session cookie: the caller's own if it is valid, or else a new account's.
#[server(prefix = "/api", endpoint = "guest", input = Json)]
pub async fn guest() -> Result<Welcome, DoorError> {
    host::current()?.guest().await
}

#[server(name = AskSnapshot, prefix = "/api", endpoint = "snapshot", input = Json)]
pub async fn snapshot() -> Result<Snapshot, DoorError> {
    host::current()?.snapshot().await
}

/// Asks any door. Sending the same intent again under the same id is safe: it is answered, not redone.
///
/// This one function stands in for the client halves of all the doors' server functions, each of
/// which would add its own copy of the transport to the WASM.
pub async fn send(request_id: String, intent: Intent) -> Result<Answer, DoorError> {
    #[derive(Serialize)]
    struct Arguments<'a> {
        request_id: &'a str,
        #[serde(flatten)]
        intent: &'a Intent,
    }
    const JSON: &str = "application/json";

    let body = serde_json::to_string(&Arguments { request_id: &request_id, intent: &intent })
        .map_err(DoorError::malformed)?;
    let request =
        ClientReq::<DoorError>::try_new_post(&format!("/api/{}", intent.route()), JSON, JSON, body)?;
    let response = <BrowserClient as Client<DoorError>>::send(request).await?;
    let status = ClientRes::<DoorError>::status(&response);
    let body = ClientRes::<DoorError>::try_into_bytes(response).await?;
    match status {
        200 => serde_json::from_slice(&body).map_err(|_| DoorError::Outdated),
        400..500 => Err(serde_json::from_slice(&body).unwrap_or(DoorError::Outdated)),
        // A proxy whose server is down answers in words of its own.
        _ => Err(serde_json::from_slice(&body).unwrap_or(DoorError::Unreachable)),
    }
}
