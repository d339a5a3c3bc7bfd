//! The client side of the protocol.

use std::sync::OnceLock;

use futures::future::BoxFuture;
use serde::de::DeserializeOwned;

use crate::error::DoorError;

static TRANSPORT: OnceLock<Box<dyn Transport>> = OnceLock::new();

/// What every server function is sent by. It adds the headers, the timeout and the retries.
pub trait Transport: Send + Sync {
    /// Answers the body of a success.
    fn post<'a>(
        &'a self,
        path: &'a str,
        json: String,
        retried: bool,
    ) -> BoxFuture<'a, Result<String, DoorError>>;
}

/// A page has one for as long as it lives.
pub fn install_transport(transport: impl Transport + 'static) {
    TRANSPORT.get_or_init(|| Box::new(transport));
}

pub(super) async fn call<Answer: DeserializeOwned>(
    path: &str,
    json: serde_json::Result<String>,
    retried: bool,
) -> Result<Answer, DoorError> {
    let transport = TRANSPORT.get().ok_or(DoorError::Unreachable)?;
    let body = transport.post(path, json.map_err(DoorError::malformed)?, retried).await?;
    serde_json::from_str(&body).map_err(|_| DoorError::Outdated)
}
