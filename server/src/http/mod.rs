//! The routes.

mod account_socket;
mod api;
mod arena_socket;
mod assets;
mod auth;
mod build;
mod codex;
mod doors;
mod downloads;
mod front;
mod headers;
mod metrics;
mod origin;
mod resident;
mod sign_in;
mod sockets;
mod viewer;

use std::sync::Arc;

pub(crate) use api::token;
pub use assets::Assets;
use axum::Router;
use axum::middleware::{from_fn_with_state, map_request_with_state, map_response};
use axum::routing::{any, get};
pub use doors::routes as door_routes;
pub use front::{ClientAddress, Front};
pub(crate) use origin::is_foreign;
pub(crate) use resident::resident;
pub(crate) use sign_in::path as sign_in_path;

use crate::game::Game;
use crate::{identity, site};

pub fn router(game: Arc<Game>, assets: Assets, front: Front) -> anyhow::Result<Router> {
    let metrics = Arc::new(metrics::Metrics::new(game.store(), front.metrics_token.as_deref()));
    let measure = from_fn_with_state(Arc::clone(&metrics), metrics::measure);
    let compare_build =
        from_fn_with_state(Arc::new(build::Build::new(Arc::clone(&game), &assets)), build::compare);
    let assets = Arc::new(assets);
    Ok(Router::new()
        .route(app::doors::arena::SOCKET_PATH, get(arena_socket::serve).with_state(Arc::clone(&game)))
        .route("/players/{name}", get(site::profile::serve).with_state(Arc::clone(&game)))
        .merge(viewer::routes(Arc::clone(&game), Arc::clone(&assets)))
        .merge(accounts().with_state(Arc::clone(&game)))
        .merge(site::routes(Arc::clone(&game), Arc::clone(&assets)))
        .route("/healthz", get("ok\n"))
        .route(sign_in::ROUTE, get(sign_in::serve).post(sign_in::serve).with_state(Arc::clone(&game)))
        .route("/api/{*door}", any(api::serve).with_state(Arc::clone(&game)).layer((measure, compare_build)))
        .route("/metrics", get(metrics::serve).with_state(metrics))
        .route("/codex.json", get(codex::serve).with_state(game))
        .fallback_service(get(assets::serve).with_state(assets))
        .layer((
            map_response(headers::secure),
            map_request_with_state(Arc::default(), origin::log_mismatch),
            from_fn_with_state(Arc::new(front), front::receive),
        )))
}

fn accounts() -> Router<Arc<Game>> {
    Router::new()
        .route(identity::RETURN_ROUTE, get(auth::arrive).post(auth::choose))
        .route(app::doors::ACCOUNT_SOCKET_PATH, get(account_socket::serve))
        .route(downloads::ROUTE, get(downloads::serve))
        .route("/credits", get(site::credits::page))
        .route("/help", get(site::papers::help))
        .route("/privacy", get(site::papers::privacy))
        .route("/terms", get(site::papers::terms))
}
