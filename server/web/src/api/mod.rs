//! `/api/*`: what a request passes on its way to a server function.

mod body;
mod build;
mod guards;

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, any};
use doors::DoorError;
use service::Game;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::set_header::SetResponseHeaderLayer;

use crate::cookies::signed_in;
use crate::metrics::{self, Metrics};
use crate::static_files::Assets;

pub(crate) fn route(game: &Arc<Game>, assets: &Assets, metrics: &Arc<Metrics>) -> MethodRouter {
    any(serve).with_state(Arc::clone(game)).layer((
        from_fn_with_state(Arc::clone(metrics), metrics::measure),
        from_fn_with_state(Arc::new(build::Build::new(Arc::clone(game), assets)), build::compare),
        SetResponseHeaderLayer::overriding(header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
        CatchPanicLayer::custom(|_| DoorError::Internal.into_response()),
    ))
}

/// The guards, in the order in which they refuse. They are not layers, each of which would copy all within
/// it for every request.
async fn serve(State(game): State<Arc<Game>>, request: Request) -> Result<Response, DoorError> {
    let (head, body) = request.into_parts();
    // It is read before any guard can refuse, so that a refusal leaves the connection usable.
    let body = body::read(body).await;
    let route = guards::route(&head)?;
    let caller = Arc::new(guards::caller(&game, &head, route).await?);
    caller.limit_rate(route)?;
    let _place = caller.take_place()?;
    caller.admit()?;
    // Telemetry hears only of those who are let in.
    caller.note_screen(guards::screen(&head.headers));

    let response = match body {
        Ok(body) => doors::serve(Arc::clone(&caller), Request::from_parts(head, body.into())).await,
        Err(fault) => fault.into_response(),
    };
    // A locked system outranks any fault of the arguments. When they are sound, the engine has judged it.
    if guards::faults_the_arguments(&response) {
        caller.require_open(route).await?;
    }
    Ok(match caller.issued() {
        Some(token) => signed_in(&game, token, response),
        None => response,
    })
}
