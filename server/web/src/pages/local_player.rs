//! The sign-in URL of a local game. Its player is whoever last used it, cookie or no cookie.

use std::sync::Arc;

use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{Redirect, Response};
use axum::routing::{MethodRouter, get};
use service::Game;
use store::Token;

use crate::cookies::{session, signed_in};
use crate::kit::{Page, PageResult};

pub fn entrance(game: Arc<Game>) -> MethodRouter {
    get(enter).with_state(game)
}

async fn enter(State(game): State<Arc<Game>>, headers: HeaderMap) -> PageResult<Response> {
    let token = match session(&game, &headers).await? {
        Some(session) => {
            game.store().set_local_player(session.account).await?;
            session.token
        }
        None => {
            let token = Token::random().map_err(Page::failure)?;
            game.store().sign_in_local_player(&token, game.now()).await?;
            token
        }
    };
    Ok(signed_in(&game, &token, Redirect::to("/")))
}
