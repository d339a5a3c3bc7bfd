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
        .route("/rehearsal/{id}/{version}", page)
        .route("/rehearsal/{id}/{version}/data", get(rehearsal))
        .with_state(game)
}

async fn rehearsal(State(game): State<Arc<Game>>, Path((id, version)): Path<(String, String)>) -> Response {
    match version.parse().ok().and_then(|version| Replay::rehearsal(&game.codex(), &id, version)) {
        Some(replay) => ([(header::CACHE_CONTROL, REVALIDATE)], Json(replay)).into_response(),
        None => (StatusCode::NOT_FOUND, "There is no such move.").into_response(),
    }
}
