//! The routes.

mod api;
mod assets;
mod codex;
mod headers;
mod sign_in;

use std::future::ready;
use std::sync::Arc;

use app::doors::BUILD_HEADER;
pub use assets::Assets;
use axum::Router;
use axum::http::HeaderValue;
use axum::middleware::map_response;
use axum::response::Response;
use axum::routing::{any, get};
use sha2::{Digest, Sha256};
pub(crate) use sign_in::path as sign_in_path;

use crate::game::Game;

pub fn router(game: Arc<Game>, assets: Assets) -> anyhow::Result<Router> {
    let codex = Arc::new(codex::Download::new(game.sources())?);
    let build = HeaderValue::try_from(build(&game, &assets))?;
    let name_the_build =
        map_response(move |response: Response| ready(([(BUILD_HEADER, build.clone())], response)));
    Ok(Router::new()
        .route("/healthz", get("ok\n"))
        .route(sign_in::ROUTE, get(sign_in::serve).post(sign_in::serve).with_state(Arc::clone(&game)))
        .route("/api/{*door}", any(api::serve).with_state(game).layer(name_the_build))
        .route("/codex.json", get(codex::serve).with_state(codex))
        .fallback_service(get(assets::serve).with_state(Arc::new(assets)))
        .layer(map_response(headers::secure)))
}

/// Changes whenever an open page must reload. The page names its program and styles by their hashes.
fn build(game: &Game, assets: &Assets) -> String {
    let page = assets.site.read("index.html").unwrap_or_default();
    hex::encode(&Sha256::new().chain_update(page).chain_update(game.codex().digest()).finalize()[..8])
}
