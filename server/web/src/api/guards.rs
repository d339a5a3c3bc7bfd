//! What the guards read of a request.

use std::sync::Arc;

use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, header};
use axum::response::Response;
use doors::{AccountError, CONTEXT_HEADER, DoorError, ScreenContext, WINDOW_HEADER};
use service::{Caller, Credentials, Game};

use crate::cookies::session_token;
use crate::headers;
use crate::origin::is_foreign;
use crate::proxy::ClientAddress;

/// The one door that needs no session.
const GUEST_ROUTE: &str = "guest";
/// The doors that an account may use while it waits to be erased.
const LAST_ROUTES: [&str; 2] = ["keep_account", "sign_out"];
const LONGEST_WINDOW_ID: usize = 64;

/// The door that a request names. A door takes JSON, by POST, from the game's own pages or from a program.
pub(super) fn route(request: &Parts) -> Result<&'static str, DoorError> {
    let route = doors::route(request.uri.path()).ok_or(DoorError::UnknownDoor)?;
    let media_type =
        headers::text(&request.headers, header::CONTENT_TYPE).and_then(|value| value.split(';').next());
    if request.method != Method::POST {
        Err(DoorError::NotPost)
    } else if is_foreign(&request.headers) {
        Err(DoorError::ForeignOrigin)
    } else if !media_type.is_some_and(|media_type| media_type.trim().eq_ignore_ascii_case("application/json"))
    {
        Err(DoorError::NotJson)
    } else {
        Ok(route)
    }
}

/// Refuses one whose session cannot use that door.
pub(super) async fn caller(game: &Arc<Game>, request: &Parts, route: &str) -> Result<Caller, DoorError> {
    let credentials = Credentials {
        token: session_token(game, &request.headers),
        window: window(&request.headers)?,
        address: ClientAddress::of(&request.extensions).0,
        prices: request.extensions.get().copied().unwrap_or_default(),
    };
    let caller = Caller::identify(Arc::clone(game), credentials).await?;
    match caller.account() {
        Err(DoorError::Denied(AccountError::Leaving { .. })) if LAST_ROUTES.contains(&route) => Ok(caller),
        Err(error) if route != GUEST_ROUTE => Err(error),
        _ => Ok(caller),
    }
}

pub(super) fn screen(request: &HeaderMap) -> Option<ScreenContext> {
    ScreenContext::read(request.get(CONTEXT_HEADER)?.to_str().ok()?)
}

pub(super) fn faults_the_arguments(response: &Response) -> bool {
    matches!(
        response.extensions().get(),
        Some(DoorError::Malformed { .. } | DoorError::TooLarge { .. } | DoorError::ReusedRequestId)
    )
}

fn window(request: &HeaderMap) -> Result<Option<String>, DoorError> {
    let Some(id) = request.get(WINDOW_HEADER) else { return Ok(None) };
    let is_plain = |id: &&str| {
        (1..=LONGEST_WINDOW_ID).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    id.to_str().ok().filter(is_plain).map(|id| Some(id.to_owned())).ok_or_else(|| {
        DoorError::malformed(format_args!(
            "{WINDOW_HEADER} must be 1 to {LONGEST_WINDOW_ID} letters or digits"
        ))
    })
}
