//! `/sign-in/{link}`: trades a one-time link for a session.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use service::Game;
use store::{StoreError, Token};

use crate::cookies::{session_token, signed_in};
use crate::origin::is_foreign;

pub const ROUTE: &str = "/sign-in/{link}";

const DEAD: &str = r#"<p>This sign-in link has been used, or has expired.<p><a href="/">To the game</a>"#;
const FAILED: &str = "<p>The server could not sign you in. Try the link again.";
const ASK: &str = r#"<p>This browser holds the only key to another character. Signing in here loses it for good.
<p>To keep both, open this link in a private window.
<form method="post"><button>Lose it and sign in</button></form>
<p><a href="/">Keep it, and go to the game</a>"#;

pub async fn serve(
    State(game): State<Arc<Game>>,
    Path(link): Path<String>,
    method: Method,
    headers: HeaderMap,
) -> Response {
    let response = answer(&game, &Token(link), method, &headers).await.unwrap_or_else(|error| {
        if let Some(StoreError::DeadLink) = error.downcast_ref() {
            return page(StatusCode::GONE, DEAD);
        }
        tracing::error!("a sign-in failed: {error}");
        page(StatusCode::INTERNAL_SERVER_ERROR, FAILED)
    });
    ([(header::CACHE_CONTROL, "no-store")], response).into_response()
}

async fn answer(game: &Game, link: &Token, method: Method, headers: &HeaderMap) -> anyhow::Result<Response> {
    let displaces = game.sessions.link_displaces(link, session_token(game, headers)).await?;
    // Another site's form arrives without the cookie, so it is asked again from ours.
    let confirmed = method == Method::POST && !is_foreign(headers);
    if !confirmed && (displaces || method != Method::GET) {
        return Ok(page(StatusCode::OK, ASK));
    }
    let session = Token::random().map_err(anyhow::Error::msg)?;
    game.store().follow_link(link, &session, game.now()).await?;
    Ok(signed_in(game, &session, Redirect::to("/")))
}

fn page(status: StatusCode, body: &str) -> Response {
    let head = r#"<!doctype html><html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="dark">
<meta name="viewport" content="width=device-width"><title>Herumon Tower</title>
<body style="max-width: 34em; margin: 15vh auto; padding: 1em; font: 20px/1.5 Georgia, serif"><h1>Herumon Tower</h1>"#;
    (status, Html(format!("{head}\n{body}\n"))).into_response()
}
