//! The limit on a request's size.

use std::time::Duration;

use axum::body::Body;
use doors::{BODY_LIMIT, DoorError};
use futures::StreamExt;

/// An oversized body is read and dropped up to here: a client that is cut off in mid-send sees a
/// broken connection instead of the refusal.
const DRAIN_LIMIT: usize = 32 * 1024 * 1024;
const BODY_PATIENCE: Duration = Duration::from_secs(20);

pub(super) async fn read(body: Body) -> Result<Vec<u8>, DoorError> {
    let read = async {
        let (mut chunks, mut kept, mut length) = (body.into_data_stream(), Vec::new(), 0);
        while length <= DRAIN_LIMIT
            && let Some(chunk) = chunks.next().await
        {
            let chunk = chunk.map_err(DoorError::malformed)?;
            length += chunk.len();
            if length <= BODY_LIMIT {
                kept.extend_from_slice(&chunk);
            }
        }
        if length <= BODY_LIMIT { Ok(kept) } else { Err(DoorError::TooLarge { limit: BODY_LIMIT }) }
    };
    let in_time = tokio::time::timeout(BODY_PATIENCE, read).await;
    in_time.unwrap_or_else(|_| Err(DoorError::malformed("its body did not arrive in time")))
}
