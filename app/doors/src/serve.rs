//! Which doors there are, and running the one that a request names.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use axum::extract::Request;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use leptos::prelude::provide_context;
use leptos::server_fn::axum::server_fn_paths;

use crate::account::AccountApi;
use crate::game::GameApi;
use crate::pvp::PvpApi;
use crate::runs::RunsApi;

const PREFIX: &str = "/api/";

static ROUTES: LazyLock<BTreeSet<&str>> =
    LazyLock::new(|| server_fn_paths().filter_map(|(path, _)| path.strip_prefix(PREFIX)).collect());

/// The last part of every door's path.
pub fn routes() -> impl Iterator<Item = &'static str> {
    ROUTES.iter().copied()
}

/// The door at a path. Being one of ours, its name is safe to count and label by.
pub fn route(path: &str) -> Option<&'static str> {
    ROUTES.get(path.strip_prefix(PREFIX)?).copied()
}

/// Runs the request's server function on behalf of `caller`.
pub async fn serve<C: GameApi + AccountApi + PvpApi + RunsApi + 'static>(
    caller: Arc<C>,
    mut request: Request,
) -> Response {
    // Leptos would take a request that accepts HTML for a form's, and redirect it.
    request.headers_mut().remove(header::ACCEPT);
    let provide_caller = move || {
        provide_context::<Arc<dyn GameApi>>(caller.clone());
        provide_context::<Arc<dyn AccountApi>>(caller.clone());
        provide_context::<Arc<dyn PvpApi>>(caller.clone());
        provide_context::<Arc<dyn RunsApi>>(caller.clone());
    };
    leptos_axum::handle_server_fns_with_context(provide_caller, request).await.into_response()
}
