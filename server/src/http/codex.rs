//! `GET /codex.json`: the tables from which the browser loads the same codex as the server.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::headers::{self, REVALIDATE};
use crate::game::Game;

pub async fn serve(State(game): State<Arc<Game>>, request: HeaderMap) -> Response {
    let edition = game.edition();
    let download = edition.download();
    let common = [
        (header::CONTENT_TYPE, "application/json"),
        (header::CACHE_CONTROL, REVALIDATE),
        (header::VARY, "accept-encoding"),
        (header::ETAG, &download.etag),
    ];
    if headers::text(&request, header::IF_NONE_MATCH).is_some_and(|held| held.contains(&download.etag)) {
        (StatusCode::NOT_MODIFIED, common).into_response()
    } else if let Some(gzipped) = &download.gzipped
        && headers::accepts_encoding(&request, "gzip")
    {
        (common, [(header::CONTENT_ENCODING, "gzip")], gzipped.clone()).into_response()
    } else {
        (common, download.json.clone()).into_response()
    }
}
