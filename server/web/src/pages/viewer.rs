//! What the stage's viewer mode shows. Each page is the game's own, and finds its replay at `data`.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use engine::replay::Replay;
use leptos::prelude::*;
use service::Game;

use crate::headers::REVALIDATE;
use crate::kit::Page;
use crate::kit::parts::link;
use crate::static_files::{Assets, serve_page};

type Found<T> = Result<T, (StatusCode, &'static str)>;

pub fn routes(game: Arc<Game>, assets: Arc<Assets>) -> Router<Arc<Game>> {
    let pages = Router::new()
        .route("/replay/{id}", get(replay_page))
        .route("/rehearsal/{id}/{version}", get(rehearsal_page))
        .with_state((game, assets));
    Router::new()
        .route("/replay/{id}/data", get(replay_data))
        .route("/rehearsal/{id}/{version}/data", get(rehearsal_data))
        .merge(pages)
}

async fn replay_page(
    State((game, assets)): State<(Arc<Game>, Arc<Assets>)>,
    Path(id): Path<String>,
) -> Response {
    page(replay(&game, &id).await.map(drop), assets).await
}

async fn rehearsal_page(
    State((game, assets)): State<(Arc<Game>, Arc<Assets>)>,
    Path((id, version)): Path<(String, String)>,
) -> Response {
    page(rehearsal(&game, &id, &version).map(drop), assets).await
}

/// A link that leads nowhere is answered without the game's download.
async fn page(found: Found<()>, assets: Arc<Assets>) -> Response {
    let Err((status, words)) = found else { return serve_page(assets).await };
    let body =
        view! { <p class="plate panel notice" role="alert">{words}" "{link("/", "Climb the tower")}</p> };
    Page::new("Nothing to watch", body.into_any()).with_status(status).into_response()
}

async fn replay_data(State(game): State<Arc<Game>>, Path(id): Path<String>) -> Found<impl IntoResponse> {
    let json = replay(&game, &id).await?;
    Ok(([(header::CONTENT_TYPE, "application/json"), (header::CACHE_CONTROL, REVALIDATE)], json))
}

async fn rehearsal_data(
    State(game): State<Arc<Game>>,
    Path((id, version)): Path<(String, String)>,
) -> Found<impl IntoResponse> {
    Ok(([(header::CACHE_CONTROL, REVALIDATE)], Json(rehearsal(&game, &id, &version)?)))
}

async fn replay(game: &Game, id: &str) -> Found<String> {
    const MISSING: &str =
        "There is no replay at this link. It may be mistyped, or its owner may have deleted their account.";
    let is_id = id.bytes().all(|byte| byte.is_ascii_hexdigit());
    match if is_id { game.store().replay(id).await } else { Ok(None) } {
        Ok(json) => json.ok_or((StatusCode::NOT_FOUND, MISSING)),
        Err(error) => {
            tracing::error!("a replay could not be read: {error}");
            Err((StatusCode::INTERNAL_SERVER_ERROR, "The replay could not be read. Reload to try again."))
        }
    }
}

fn rehearsal(game: &Game, id: &str, version: &str) -> Found<Replay> {
    let replay = version.parse().ok().and_then(|version| Replay::rehearsal(&game.codex(), id, version));
    replay.ok_or((StatusCode::NOT_FOUND, "There is no such move."))
}
