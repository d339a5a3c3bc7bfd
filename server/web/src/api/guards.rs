//! The guards that a request passes before its door.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, Method, header};
use axum::middleware::Next;
use axum::response::Response;
use doors::{AccountError, CONTEXT_HEADER, DoorError, ScreenContext, WINDOW_HEADER};
use service::{Caller, Credentials, Game};

use super::Route;
use crate::cookies::{session_token, signed_in};
use crate::headers;
use crate::origin::is_foreign;
use crate::proxy::ClientAddress;

/// The one door that needs no session.
const GUEST_ROUTE: &str = "guest";
/// The doors that an account may use while it waits to be erased.
const LAST_ROUTES: [&str; 2] = ["keep_account", "sign_out"];
const LONGEST_WINDOW_ID: usize = 64;

type Guarded = Result<Response, DoorError>;

/// A door takes JSON, by POST, from the game's own pages or from a program.
pub(super) async fn form(mut request: Request, next: Next) -> Guarded {
    let route = doors::route(request.uri().path()).ok_or(DoorError::UnknownDoor)?;
    let media_type =
        headers::text(request.headers(), header::CONTENT_TYPE).and_then(|value| value.split(';').next());
    if request.method() != Method::POST {
        Err(DoorError::NotPost)
    } else if is_foreign(request.headers()) {
        Err(DoorError::ForeignOrigin)
    } else if !media_type.is_some_and(|media_type| media_type.trim().eq_ignore_ascii_case("application/json"))
    {
        Err(DoorError::NotJson)
    } else {
        request.extensions_mut().insert(Route(route));
        Ok(next.run(request).await)
    }
}

/// Finds the caller, and sets whatever cookie the door issues.
pub(super) async fn session(
    State(game): State<Arc<Game>>,
    Extension(Route(route)): Extension<Route>,
    mut request: Request,
    next: Next,
) -> Guarded {
    let credentials = Credentials {
        token: session_token(&game, request.headers()),
        window: window(request.headers())?,
        address: ClientAddress::of(request.extensions()).0,
        prices: request.extensions().get().copied().unwrap_or_default(),
    };
    let caller = Arc::new(Caller::identify(Arc::clone(&game), credentials).await?);
    match caller.account() {
        Err(DoorError::Denied(AccountError::Leaving { .. })) if LAST_ROUTES.contains(&route) => {}
        Err(error) if route != GUEST_ROUTE => return Err(error),
        _ => {}
    }
    request.extensions_mut().insert(Arc::clone(&caller));
    let response = next.run(request).await;
    Ok(match caller.issued() {
        Some(token) => signed_in(&game, token, response),
        None => response,
    })
}

pub(super) async fn rate(
    Extension(caller): Extension<Arc<Caller>>,
    Extension(Route(route)): Extension<Route>,
    request: Request,
    next: Next,
) -> Guarded {
    caller.limit_rate(route)?;
    let _place = caller.take_place()?;
    Ok(next.run(request).await)
}

/// Telemetry hears only of those who are let in.
pub(super) async fn moderation(
    Extension(caller): Extension<Arc<Caller>>,
    request: Request,
    next: Next,
) -> Guarded {
    caller.admit()?;
    caller.note_screen(
        request.headers().get(CONTEXT_HEADER).and_then(|context| ScreenContext::read(context.to_str().ok()?)),
    );
    Ok(next.run(request).await)
}

/// A locked system outranks any fault of the arguments. When they are sound, the engine has judged it.
pub(super) async fn lock(
    Extension(caller): Extension<Arc<Caller>>,
    Extension(Route(route)): Extension<Route>,
    request: Request,
    next: Next,
) -> Guarded {
    let response = next.run(request).await;
    if let Some(DoorError::Malformed { .. } | DoorError::TooLarge { .. } | DoorError::ReusedRequestId) =
        response.extensions().get()
    {
        caller.require_open(route).await?;
    }
    Ok(response)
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
