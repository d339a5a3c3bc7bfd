//! The routes.

mod api;
mod assets;
mod auth;
mod codex;
mod doors;
mod downloads;
mod front;
mod headers;
mod metrics;
mod resident;
mod sign_in;
mod socket;
mod viewer;

use std::future::ready;
use std::sync::Arc;

pub(crate) use api::{is_foreign, token};
use app::doors::BUILD_HEADER;
pub use assets::Assets;
use axum::Router;
use axum::middleware::{from_fn_with_state, map_response};
use axum::response::Response;
use axum::routing::{any, get};
pub use doors::routes as door_routes;
pub use front::{ClientAddress, Front};
pub(crate) use resident::resident;
use sha2::{Digest, Sha256};
pub(crate) use sign_in::path as sign_in_path;

use crate::game::Game;
use crate::{identity, site};

pub fn router(game: Arc<Game>, assets: Assets, front: Front) -> anyhow::Result<Router> {
    let metrics = Arc::new(metrics::Metrics::new(game.store(), front.metrics_token.as_deref()));
    let measure = from_fn_with_state(Arc::clone(&metrics), metrics::measure);
    let build = build(Arc::clone(&game), &assets);
    let name_the_build = map_response(move |response: Response| ready(([(BUILD_HEADER, build())], response)));
    let assets = Arc::new(assets);
    Ok(Router::new()
        .route(app::doors::arena::SOCKET_PATH, get(socket::serve).with_state(Arc::clone(&game)))
        .route("/players/{name}", get(site::profile::serve).with_state(Arc::clone(&game)))
        .merge(viewer::routes(Arc::clone(&game), Arc::clone(&assets)))
        .merge(accounts().with_state(Arc::clone(&game)))
        .merge(site::routes(Arc::clone(&game), Arc::clone(&assets)))
        .route("/healthz", get("ok\n"))
        .route(sign_in::ROUTE, get(sign_in::serve).post(sign_in::serve).with_state(Arc::clone(&game)))
        .route("/api/{*door}", any(api::serve).with_state(Arc::clone(&game)).layer((measure, name_the_build)))
        .route("/metrics", get(metrics::serve).with_state(metrics))
        .route("/codex.json", get(codex::serve).with_state(game))
        .fallback_service(get(assets::serve).with_state(assets))
        .layer((map_response(headers::secure), from_fn_with_state(Arc::new(front), front::receive))))
}

fn accounts() -> Router<Arc<Game>> {
    Router::new()
        .route(identity::RETURN_ROUTE, get(auth::arrive).post(auth::choose))
        .route(downloads::ROUTE, get(downloads::serve))
        .route("/help", get(site::papers::help))
        .route("/privacy", get(site::papers::privacy))
        .route("/terms", get(site::papers::terms))
}

/// Changes whenever an open page must reload. The page names its program and styles by their hashes.
fn build(game: Arc<Game>, assets: &Assets) -> impl Fn() -> String + Clone + use<> {
    let page = hex::encode(&Sha256::digest(assets.site.read("index.html").unwrap_or_default())[..4]);
    move || format!("{page}{}", game.codex().digest())
}
