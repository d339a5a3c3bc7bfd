//! The session cookie.

use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use cookie::{Cookie, SameSite};
use service::Game;
use store::{Session, StoreError, Token};

/// The longest that browsers allow.
const COOKIE_LIFE: cookie::time::Duration = cookie::time::Duration::days(400);

pub(crate) fn token(request: &HeaderMap, cookie_name: &str) -> Option<Token> {
    // Another program on this host may have set a cookie that is not ASCII.
    let lines = request.get_all(header::COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    let mut cookies = lines.flat_map(Cookie::split_parse).flatten();
    cookies.find(|cookie| cookie.name() == cookie_name).map(|cookie| Token(cookie.value().to_owned()))
}

pub(crate) fn session_token(game: &Game, request: &HeaderMap) -> Option<Token> {
    token(request, &game.sessions.cookie_name())
}

pub(crate) async fn session(game: &Game, request: &HeaderMap) -> Result<Option<Session>, StoreError> {
    game.sessions.find(session_token(game, request)).await
}

/// Adds the cookie to an answer.
pub(crate) fn signed_in(game: &Game, token: &Token, answer: impl IntoResponse) -> Response {
    let cookie =
        Cookie::build((game.sessions.cookie_name(), token.0.as_str())).path("/").max_age(COOKIE_LIFE);
    let cookie = cookie.http_only(true).same_site(SameSite::Lax).to_string();
    ([(header::SET_COOKIE, cookie), (header::CACHE_CONTROL, "no-store".into())], answer).into_response()
}
