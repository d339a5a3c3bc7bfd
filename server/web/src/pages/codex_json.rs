//! `GET /codex.json`: the live tables. A program gets the CSV files, and the page asks for them already read.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse, Response};
use engine::codex::Extract;
use service::Game;

use crate::headers::{self, REVALIDATE};
use crate::static_files::send_file;

pub async fn serve(State(game): State<Arc<Game>>, request: HeaderMap) -> Response {
    let edition = game.core.editions.live();
    let wants_extract = headers::text(&request, header::ACCEPT) == Some(Extract::MEDIA_TYPE);
    let read = move |name: &str| {
        let download = if wants_extract { edition.extract_download() } else { edition.files_download() };
        match name {
            "codex.json" => Some(download.json.clone()),
            "codex.json.gz" => download.gzipped.clone(),
            _ => None,
        }
    };
    let file = send_file(read, "codex.json", REVALIDATE, &request).await;
    (AppendHeaders([(header::VARY, "accept")]), file.ok_or(StatusCode::INTERNAL_SERVER_ERROR)).into_response()
}
