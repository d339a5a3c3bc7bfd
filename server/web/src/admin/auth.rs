//! Signing in and out, and the guard.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, Request, State};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use service::{Admin, Game};
use store::{StoreError, Token};

use crate::kit::{Page, PageResult, Params, require_own_origin};

fn cookie_name(game: &Game) -> String {
    format!("{}_admin", game.sessions.cookie_name())
}

fn session(game: &Game, headers: &HeaderMap) -> Option<Token> {
    crate::cookies::token(headers, &cookie_name(game))
}

fn set_cookie(game: &Game, value: &str, life: Duration) -> [(header::HeaderName, String); 1] {
    let cookie = Cookie::build((cookie_name(game), value)).path("/admin").max_age(life);
    [(header::SET_COOKIE, cookie.http_only(true).same_site(SameSite::Lax).to_string())]
}

pub async fn guard(State(game): State<Arc<Game>>, mut request: Request, next: Next) -> PageResult<Response> {
    let admin = match session(&game, request.headers()) {
        Some(session) => game.admin_sessions.find(&session).await?,
        None => None,
    };
    let advice =
        "This is for the game's admins. On the server, `herumon admin-link` prints a link that signs you in.";
    let admin = admin.ok_or_else(|| Page::refusal(StatusCode::FORBIDDEN, advice))?;
    if !request.method().is_safe() {
        require_own_origin(request.headers())?;
    }
    request.extensions_mut().insert(admin);
    Ok(next.run(request).await)
}

pub async fn sign_in(
    State(game): State<Arc<Game>>,
    Path(link): Path<String>,
    method: Method,
) -> PageResult<Response> {
    // Something that only asks about the link must not spend it.
    if method == Method::HEAD {
        return Ok(StatusCode::OK.into_response());
    }
    let session = Token::random().map_err(Page::failure)?;
    match game.admin_sessions.sign_in(Token(link), session.clone()).await {
        Err(StoreError::DeadLink) => Err(Page::refusal(
            StatusCode::GONE,
            "This link has been used, or has expired. `herumon admin-link` prints another.",
        )),
        admitted => {
            admitted?;
            let cookie = set_cookie(&game, &session.0, Duration::hours(Admin::SESSION_HOURS.cast_signed()));
            Ok((cookie, [(header::CACHE_CONTROL, "no-store")], Redirect::to("/admin")).into_response())
        }
    }
}

pub async fn sign_out(
    State(game): State<Arc<Game>>,
    Extension(admin): Extension<Admin>,
    headers: HeaderMap,
    fields: Params,
) -> PageResult<Response> {
    game.admin_sessions
        .sign_out(&admin, session(&game, &headers).filter(|_| fields.get("who") != "everyone"))
        .await?;
    Ok((set_cookie(&game, "", Duration::ZERO), Redirect::to("/codex")).into_response())
}
