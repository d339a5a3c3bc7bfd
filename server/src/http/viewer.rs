//! What the stage's viewer mode shows. Each page is the game's own, and finds its replay at `data`.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use engine::replay::Replay;

use super::assets::{self, Assets};
use super::headers::REVALIDATE;
use crate::game::Game;

pub fn routes(game: Arc<Game>, assets: Arc<Assets>) -> Router {
    let page = get(assets::serve_page).with_state(assets);
    Router::new()
        .route("/replay/{id}", page.clone())
        .route("/replay/{id}/data", get(replay))
        .route("/rehearsal/{id}/{version}", page)
        .route("/rehearsal/{id}/{version}/data", get(rehearsal))
        .with_state(game)
}

async fn replay(State(game): State<Arc<Game>>, Path(id): Path<String>) -> Response {
    let is_id = id.bytes().all(|byte| byte.is_ascii_hexdigit());
    match if is_id { game.store().replay(&id).await } else { Ok(None) } {
        Ok(Some(json)) => {
            ([(header::CONTENT_TYPE, "application/json"), (header::CACHE_CONTROL, REVALIDATE)], json)
                .into_response()
        }
        Ok(None) => (StatusCode::NOT_FOUND, "There is no replay at this link.").into_response(),
        Err(error) => {
            tracing::error!("a replay could not be read: {error}");
            (StatusCode::INTERNAL_SERVER_ERROR, "The replay could not be read. Reload to try again.")
                .into_response()
        }
    }
}

async fn rehearsal(State(game): State<Arc<Game>>, Path((id, version)): Path<(String, String)>) -> Response {
    match version.parse().ok().and_then(|version| Replay::rehearsal(&game.codex(), &id, version)) {
        Some(replay) => ([(header::CACHE_CONTROL, REVALIDATE)], Json(replay)).into_response(),
        None => (StatusCode::NOT_FOUND, "There is no such move.").into_response(),
    }
}
