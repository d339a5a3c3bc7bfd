//! `GET /healthz`: whether this server can reach its game.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::http::StatusCode;
use service::Game;

/// A balancer that asks gives up soon after.
const PATIENCE: Duration = Duration::from_secs(3);

pub async fn serve(State(game): State<Arc<Game>>) -> (StatusCode, &'static str) {
    let cause = match tokio::time::timeout(PATIENCE, game.store().probe()).await {
        Ok(Ok(())) => return (StatusCode::OK, "ok\n"),
        Ok(Err(error)) => error.to_string(),
        Err(_) => format!("no answer in {} s", PATIENCE.as_secs()),
    };
    tracing::warn!("the database cannot be read: {cause}");
    (StatusCode::SERVICE_UNAVAILABLE, "the database cannot be read\n")
}
