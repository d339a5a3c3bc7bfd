//! The pages and downloads that stand by themselves.

mod auth;
mod codex_json;
mod credits;
mod downloads;
mod legal;
mod local_player;
mod profile;
mod sign_in;
mod viewer;

use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::get;
pub use local_player::entrance;
use service::Game;
use service::identity::RETURN_ROUTE;

use crate::page_limit;
use crate::static_files::Assets;

pub(crate) fn routes(game: Arc<Game>, assets: Arc<Assets>) -> Router {
    Router::new()
        .route(RETURN_ROUTE, get(auth::arrive).post(auth::choose))
        .route(sign_in::ROUTE, get(sign_in::serve).post(sign_in::serve))
        .route(downloads::ROUTE, get(downloads::serve))
        .route("/players/{name}", get(profile::serve))
        .route("/credits", get(credits::page))
        .route("/help", get(legal::help))
        .route("/privacy", get(legal::privacy))
        .route("/terms", get(legal::terms))
        .merge(viewer::routes(Arc::clone(&game), assets))
        .route_layer(from_fn_with_state(Arc::clone(&game), page_limit::admit))
        .route("/codex.json", get(codex_json::serve))
        .route("/presentation.json", get(codex_json::serve_presentation))
        .with_state(game)
}
