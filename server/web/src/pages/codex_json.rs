//! The live tables. A program gets the CSV files, and the page asks for them already read.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse, Response};
use engine::codex::Extract;
use service::Game;
use service::editions::{Download, Edition};

use crate::headers::{self, REVALIDATE};
use crate::static_files::send_file;

/// `GET /codex.json`.
pub async fn serve(State(game): State<Arc<Game>>, request: HeaderMap) -> Response {
    let wants_extract = headers::text(&request, header::ACCEPT) == Some(Extract::MEDIA_TYPE);
    let part = if wants_extract { Edition::extract_download } else { Edition::files_download };
    (AppendHeaders([(header::VARY, "accept")]), send(&game, part, &request).await).into_response()
}

/// `GET /presentation.json`.
pub async fn serve_presentation(State(game): State<Arc<Game>>, request: HeaderMap) -> Response {
    send(&game, Edition::presentation_download, &request).await
}

async fn send(game: &Game, part: fn(&Edition) -> &Download, request: &HeaderMap) -> Response {
    let edition = game.core.editions.live();
    let read = move |name: &str| match name {
        "codex.json" => Some(part(&edition).json.clone()),
        "codex.json.gz" => part(&edition).gzipped.clone(),
        _ => None,
    };
    send_file(read, "codex.json", REVALIDATE, request)
        .await
        .ok_or(StatusCode::INTERNAL_SERVER_ERROR)
        .into_response()
}
