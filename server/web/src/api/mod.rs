//! `/api/*`: the layers that a request passes on its way to a server function, outermost first.

mod body;
mod build;
mod guards;

use std::sync::Arc;

use axum::Extension;
use axum::extract::Request;
use axum::http::{HeaderValue, header};
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, any};
use doors::DoorError;
use service::{Caller, Game};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::set_header::SetResponseHeaderLayer;

use crate::metrics::{self, Metrics};
use crate::static_files::Assets;

/// The door that a request names.
#[derive(Clone, Copy)]
struct Route(&'static str);

pub(crate) fn route(game: &Arc<Game>, assets: &Assets, metrics: &Arc<Metrics>) -> MethodRouter {
    any(serve).layer((
        from_fn_with_state(Arc::clone(metrics), metrics::measure),
        from_fn_with_state(Arc::new(build::Build::new(Arc::clone(game), assets)), build::compare),
        SetResponseHeaderLayer::overriding(header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
        CatchPanicLayer::custom(|_| DoorError::Internal.into_response()),
        from_fn(body::buffer),
        from_fn(guards::form),
        from_fn_with_state(Arc::clone(game), guards::session),
        from_fn(guards::rate),
        from_fn(guards::moderation),
        from_fn(guards::lock),
        from_fn(body::require_whole),
    ))
}

async fn serve(Extension(caller): Extension<Arc<Caller>>, request: Request) -> Response {
    doors::serve(caller, request).await
}
