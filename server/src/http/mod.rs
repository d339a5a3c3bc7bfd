//! The routes.

mod api;
mod assets;
mod codex;
mod headers;

use std::sync::Arc;

pub use assets::Assets;
use axum::Router;
use axum::middleware::map_response;
use axum::routing::{any, get};

use crate::game::Game;

pub fn router(game: Arc<Game>, assets: Assets) -> anyhow::Result<Router> {
    let codex = Arc::new(codex::Download::new(game.sources())?);
    Ok(Router::new()
        .route("/healthz", get("ok\n"))
        .route("/api/{*door}", any(api::serve).with_state(game))
        .route("/codex.json", get(codex::serve).with_state(codex))
        .fallback_service(get(assets::serve).with_state(Arc::new(assets)))
        .layer(map_response(headers::secure)))
}
