//! The server's HTTP: the layers before the doors, the sockets, the static files and the rendered pages.

pub mod admin;
mod api;
mod codex_site;
mod cookies;
mod headers;
mod health;
mod kit;
mod metrics;
mod origin;
mod page_limit;
mod pages;
mod proxy;
mod sockets;
pub mod static_files;

use std::sync::Arc;

use axum::Router;
use axum::middleware::{from_fn_with_state, map_request_with_state, map_response};
use axum::routing::get;
pub use pages::entrance;
pub use proxy::Hosting;
use service::Game;
use static_files::Assets;

pub fn router(game: Arc<Game>, assets: Assets, hosting: Hosting) -> Router {
    let metrics = Arc::new(metrics::Metrics::new(game.store(), hosting.metrics_token.as_deref()));
    let assets = Arc::new(assets);
    Router::new()
        .route(doors::pvp::SOCKET_PATH, get(sockets::arena::serve))
        .route(doors::ACCOUNT_SOCKET_PATH, get(sockets::account::serve))
        .route("/healthz", get(health::serve))
        .merge(codex_site::routes().route_layer(from_fn_with_state(Arc::clone(&game), page_limit::admit)))
        .with_state(Arc::clone(&game))
        .route("/api/{*door}", api::route(&game, &assets, &metrics))
        .route("/metrics", get(metrics::serve).with_state(metrics))
        .route("/tokens.css", get(kit::tokens))
        .merge(pages::routes(Arc::clone(&game), Arc::clone(&assets)))
        .merge(admin::routes(game, Arc::clone(&assets)))
        .fallback_service(get(static_files::serve).with_state(assets))
        .layer((
            map_response(headers::secure),
            map_request_with_state(Arc::default(), origin::log_mismatch),
            from_fn_with_state(Arc::new(hosting), proxy::receive),
        ))
}
