//! `/api/*`: the guards that stand before the server functions, and the form of a refusal.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use app::doors::{CONTEXT_HEADER, Context, Denial, DoorError, Host, Reception, WINDOW_HEADER};
use axum::Json;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse, Response};
use cookie::{Cookie, SameSite};
use engine::refusal::Refusal;
use futures::{FutureExt, StreamExt};
use leptos::prelude::provide_context;
use serde::Serialize;

use super::front::ClientAddress;
use super::{doors, headers, is_foreign};
use crate::game::{Desk, Game, Visit};
use crate::secret::Token;

/// The one door that needs no session.
const GUEST_ROUTE: &str = "guest";
/// The doors that an account may use while it waits to be erased.
const LAST_ROUTES: [&str; 2] = ["keep_account", "sign_out"];
const LONGEST_WINDOW_ID: usize = 64;
const BODY_LIMIT: usize = 64 * 1024;
/// An oversized body is read and dropped up to here: a client that is cut off in mid-send sees a
/// broken connection instead of the refusal.
const DRAIN_LIMIT: usize = 32 * 1024 * 1024;
const BODY_PATIENCE: Duration = Duration::from_secs(20);
/// The longest that browsers allow.
const COOKIE_LIFE: cookie::time::Duration = cookie::time::Duration::days(400);

pub async fn serve(State(game): State<Arc<Game>>, request: Request) -> Response {
    let answered = AssertUnwindSafe(answer(game, request)).catch_unwind().await;
    let response = answered.unwrap_or(Err(DoorError::Internal)).unwrap_or_else(|error| refuse(&error));
    ([(header::CACHE_CONTROL, "no-store")], response).into_response()
}

async fn answer(game: Arc<Game>, request: Request) -> Result<Response, DoorError> {
    let (head, body) = request.into_parts();
    let body = read_body(body).await;
    let route = doors::route(head.uri.path()).ok_or(DoorError::UnknownDoor)?;
    guard(&head)?;

    let cookie_name = game.cookie_name();
    let mut visit = Visit::begin(game, token(&head.headers, &cookie_name), window(&head.headers)?).await?;
    visit.prices = head.extensions.get().copied().unwrap_or_default();
    let visit = Arc::new(visit);
    match visit.account() {
        Err(DoorError::Denied(Denial::Leaving { .. })) if LAST_ROUTES.contains(&route) => {}
        Err(error) if route != GUEST_ROUTE => return Err(error),
        _ => {}
    }
    visit.admit(route, ClientAddress::of(&head.extensions).0)?;
    let context = head.headers.get(CONTEXT_HEADER).and_then(|context| Context::read(context.to_str().ok()?));
    visit.arrive(ClientAddress::of(&head.extensions).0, context)?;

    let answered = async { call(&visit, &head, body?).await }.await;
    if let Err(DoorError::Malformed { .. } | DoorError::TooLarge { .. } | DoorError::ReusedRequestId) =
        answered
    {
        // A lock outranks any fault of the arguments. When they are sound, the engine has judged it.
        visit.require_open(route).await?;
    }
    let cookie = visit.issued().map(|token| (header::SET_COOKIE, session_cookie(&cookie_name, token)));
    Ok((AppendHeaders(cookie), answered?).into_response())
}

fn guard(head: &Parts) -> Result<(), DoorError> {
    let media_type =
        headers::text(&head.headers, header::CONTENT_TYPE).and_then(|value| value.split(';').next());
    if head.method != Method::POST {
        Err(DoorError::NotPost)
    } else if is_foreign(&head.headers) {
        Err(DoorError::ForeignOrigin)
    } else if !media_type.is_some_and(|media_type| media_type.trim().eq_ignore_ascii_case("application/json"))
    {
        Err(DoorError::NotJson)
    } else {
        Ok(())
    }
}

async fn read_body(body: Body) -> Result<Vec<u8>, DoorError> {
    let read = async {
        let (mut chunks, mut kept, mut length) = (body.into_data_stream(), Vec::new(), 0);
        while length <= DRAIN_LIMIT
            && let Some(chunk) = chunks.next().await
        {
            let chunk = chunk.map_err(DoorError::malformed)?;
            length += chunk.len();
            if length <= BODY_LIMIT {
                kept.extend_from_slice(&chunk);
            }
        }
        if length <= BODY_LIMIT { Ok(kept) } else { Err(DoorError::TooLarge { limit: BODY_LIMIT }) }
    };
    let in_time = tokio::time::timeout(BODY_PATIENCE, read).await;
    in_time.unwrap_or_else(|_| Err(DoorError::malformed("its body did not arrive in time")))
}

/// Runs the server function. It is shown no headers, because some would make it answer with a
/// redirect; and it reports every error as a 500, so the error is read back out.
async fn call(visit: &Arc<Visit>, head: &Parts, body: Vec<u8>) -> Result<Response, DoorError> {
    // A server function skips the arguments that it does not know, however broken they are.
    serde_json::from_slice::<serde_json::Map<_, _>>(&body).map_err(DoorError::malformed)?;
    let request = Request::post(head.uri.clone()).body(body.into()).map_err(DoorError::malformed)?;
    let host: Arc<dyn Host> = visit.clone();
    let desk: Arc<dyn Reception> =
        Arc::new(Desk { visit: visit.clone(), address: ClientAddress::of(&head.extensions).0 });
    let provide_host = move || {
        provide_context(Arc::clone(&host));
        provide_context(Arc::clone(&desk));
    };
    let response = leptos_axum::handle_server_fns_with_context(provide_host, request).await.into_response();
    if response.status().is_success() {
        return Ok(response);
    }
    let error = axum::body::to_bytes(response.into_body(), BODY_LIMIT).await.unwrap_or_default();
    Err(serde_json::from_slice(&error).unwrap_or(DoorError::Internal))
}

pub(crate) fn token(request: &HeaderMap, cookie_name: &str) -> Option<Token> {
    // Another program on this host may have set a cookie that is not ASCII.
    let lines = request.get_all(header::COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    let mut cookies = lines.flat_map(Cookie::split_parse).flatten();
    cookies.find(|cookie| cookie.name() == cookie_name).map(|cookie| Token(cookie.value().to_owned()))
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

pub(super) fn session_cookie(name: &str, token: &Token) -> String {
    let cookie = Cookie::build((name, token.0.as_str())).path("/").max_age(COOKIE_LIFE);
    cookie.http_only(true).same_site(SameSite::Lax).to_string()
}

pub(super) fn refuse(error: &DoorError) -> Response {
    #[derive(Serialize)]
    struct Explained<'a> {
        #[serde(flatten)]
        error: &'a DoorError,
        message: String,
    }
    let wait = error.retry_after().map(|wait| (header::RETRY_AFTER, wait.as_secs_f64().ceil().to_string()));
    (status(error), AppendHeaders(wait), Json(Explained { error, message: error.to_string() }))
        .into_response()
}

fn status(error: &DoorError) -> StatusCode {
    match error {
        DoorError::Malformed { .. } => StatusCode::BAD_REQUEST,
        DoorError::NoSession | DoorError::NoCookies => StatusCode::UNAUTHORIZED,
        DoorError::ForeignOrigin | DoorError::Refused(Refusal::Locked { .. }) => StatusCode::FORBIDDEN,
        DoorError::Banned { .. } | DoorError::AccountLocked { .. } | DoorError::AddressBlocked => {
            StatusCode::FORBIDDEN
        }
        DoorError::ReadOnly { .. } | DoorError::Closed => StatusCode::SERVICE_UNAVAILABLE,
        DoorError::TooManyReports => StatusCode::TOO_MANY_REQUESTS,
        DoorError::UnknownDoor => StatusCode::NOT_FOUND,
        DoorError::NotPost => StatusCode::METHOD_NOT_ALLOWED,
        DoorError::ReusedRequestId
        | DoorError::Superseded
        | DoorError::Repriced
        | DoorError::AccountDamaged { .. } => StatusCode::CONFLICT,
        DoorError::TooLarge { .. } => StatusCode::PAYLOAD_TOO_LARGE,
        DoorError::NotJson => StatusCode::UNSUPPORTED_MEDIA_TYPE,
        DoorError::RateLimited { .. } | DoorError::Refused(Refusal::TooSoon { .. }) => {
            StatusCode::TOO_MANY_REQUESTS
        }
        DoorError::Denied(Denial::TooManyGuesses { .. }) => StatusCode::TOO_MANY_REQUESTS,
        DoorError::Denied(Denial::AgeUnanswered | Denial::TooYoung | Denial::Leaving { .. }) => {
            StatusCode::FORBIDDEN
        }
        DoorError::BadLetter { .. } | DoorError::Denied(_) | DoorError::Refused(_) => {
            StatusCode::UNPROCESSABLE_ENTITY
        }
        DoorError::Internal | DoorError::Outdated | DoorError::Unreachable => {
            StatusCode::INTERNAL_SERVER_ERROR
        }
    }
}
