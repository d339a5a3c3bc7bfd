//! The limit on public pages that are drawn afresh for each request.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use service::Game;

use crate::kit::Page;
use crate::proxy::ClientAddress;

pub async fn admit(State(game): State<Arc<Game>>, request: Request, next: Next) -> Response {
    let Err(refusal) = game.limits.admit_reader(ClientAddress::of(request.extensions()).0) else {
        return next.run(request).await;
    };
    let wait = [(header::RETRY_AFTER, refusal.retry_after().unwrap_or_default().as_secs().to_string())];
    (wait, Page::refusal(StatusCode::TOO_MANY_REQUESTS, refusal)).into_response()
}
