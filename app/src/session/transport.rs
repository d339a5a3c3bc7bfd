//! The transport of every server function: its headers, its timeout and its retries.

use std::pin::pin;
use std::sync::LazyLock;
use std::time::Duration;

use doors::retry::{Sender, until_answered};
use doors::{BUILD_HEADER, CONTEXT_HEADER, DoorError, Transport, WINDOW_HEADER};
use futures::future::{BoxFuture, Either, select};
use gloo_net::http::Request;
use send_wrapper::SendWrapper;
use serde::de::DeserializeOwned;
use web_sys::{AbortController, AbortSignal};

use super::Connection;
use crate::browser::{fresh_id, sleep};

/// A request that takes longer is given up, so that it can be sent again.
const TIMEOUT: Duration = Duration::from_secs(10);

pub(super) static WINDOW_ID: LazyLock<String> = LazyLock::new(fresh_id);

impl Transport for Connection {
    fn post<'a>(
        &'a self,
        path: &'a str,
        json: String,
        retried: bool,
    ) -> BoxFuture<'a, Result<String, DoorError>> {
        // A page has one thread.
        Box::pin(SendWrapper::new(async move {
            let call = Call { connection: *self, path, json };
            let result = if retried { until_answered(&call).await } else { call.send().await };
            self.unless_fatal(result).await
        }))
    }
}

struct Call<'a> {
    connection: Connection,
    path: &'a str,
    json: String,
}

impl Call<'_> {
    /// The status and the body, if it was the game that answered.
    async fn fetch(&self, abort: &AbortSignal) -> Option<(u16, String)> {
        let request = Request::post(self.path)
            .header("content-type", "application/json")
            .header(WINDOW_HEADER, &WINDOW_ID)
            .header(CONTEXT_HEADER, &self.connection.context())
            .header(BUILD_HEADER, &self.connection.build())
            .abort_signal(Some(abort));
        let response = request.body(&self.json).ok()?.send().await.ok()?;
        // A proxy whose server is down answers in words of its own, and so does a captive portal.
        let (build, body) = (response.headers().get(BUILD_HEADER)?, response.text().await.ok()?);
        self.connection.compare_build(&build);
        Some((response.status(), body))
    }
}

impl Sender for Call<'_> {
    async fn send(&self) -> Result<String, DoorError> {
        let abort = AbortController::new().map_err(|_| DoorError::Unreachable)?;
        match select(pin!(self.fetch(&abort.signal())), pin!(sleep(TIMEOUT))).await {
            Either::Left((Some((200, body)), _)) => Ok(body),
            Either::Left((Some((_, refusal)), _)) => Err(read(&refusal)?),
            Either::Left((None, _)) | Either::Right(_) => {
                abort.abort();
                Err(DoorError::Unreachable)
            }
        }
    }

    async fn sleep(&self, duration: Duration) {
        sleep(duration).await;
    }

    fn note_outage(&self, outage: Option<&DoorError>) {
        self.connection.set_outage(outage);
    }
}

/// Reads what the server sent. What this page cannot read is from another build.
pub fn read<T: DeserializeOwned>(body: &str) -> Result<T, DoorError> {
    serde_json::from_str(body).map_err(|_| DoorError::Outdated)
}
