//! One request to the server.
//!
//! This stands in for the client halves of all the server functions, each of which would add its own
//! copy of the transport to the WASM.

use std::pin::pin;
use std::sync::LazyLock;
use std::time::Duration;

use futures::future::{Either, select};
use gloo_net::http::Request;
use serde::de::DeserializeOwned;
use web_sys::AbortController;

use super::{sleep, whim};
use crate::doors::{BUILD_HEADER, CONTEXT_HEADER, DoorError, WINDOW_HEADER};

/// A request that takes longer is given up, so that it can be sent again.
const PATIENCE: Duration = Duration::from_secs(10);

pub static WINDOW_ID: LazyLock<String> = LazyLock::new(fresh_id);

pub(super) struct Reply {
    status: u16,
    pub build: Option<String>,
    body: String,
}

/// Answers `None` if the server could not be reached in time.
pub(super) async fn post(route: &str, json: &str, context: &str, build: &str) -> Option<Reply> {
    let abort = AbortController::new().ok()?;
    let exchange = async {
        let request = Request::post(&format!("/api/{route}"))
            .header("content-type", "application/json")
            .header(WINDOW_HEADER, &WINDOW_ID)
            .header(CONTEXT_HEADER, context)
            .header(BUILD_HEADER, build)
            .abort_signal(Some(&abort.signal()));
        let response = request.body(json).ok()?.send().await.ok()?;
        let (status, build) = (response.status(), response.headers().get(BUILD_HEADER));
        Some(Reply { status, build, body: response.text().await.ok()? })
    };
    match select(pin!(exchange), pin!(sleep(PATIENCE))).await {
        Either::Left((reply, _)) => reply,
        Either::Right(_) => {
            abort.abort();
            None
        }
    }
}

impl Reply {
    /// The body of an answer, or the cause of a refusal.
    pub fn accepted(self) -> Result<String, DoorError> {
        match (self.status, self.build) {
            // A proxy whose server is down answers in words of its own, and so does a captive portal.
            (_, None) => Err(DoorError::Unreachable),
            (200, _) => Ok(self.body),
            _ => Err(read(&self.body)?),
        }
    }
}

pub fn read<T: DeserializeOwned>(body: &str) -> Result<T, DoorError> {
    serde_json::from_str(body).map_err(|_| DoorError::Outdated)
}

/// Unique within one account, which is all that a receipt or a window needs.
pub fn fresh_id() -> String {
    let word = || (whim() * f64::from(u32::MAX)) as u32;
    format!("{:08x}{:08x}{:08x}", word(), word(), word())
}
