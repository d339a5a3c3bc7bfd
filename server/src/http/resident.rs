//! The entrance of a local game. Its player is whoever last came in by it, cookie or no cookie.

use std::sync::Arc;

use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{Redirect, Response};
use axum::routing::{MethodRouter, get};

use super::auth::{session, signed_in};
use crate::game::Game;
use crate::secret::Token;
use crate::site::{Page, PageResult};

pub(crate) fn resident(game: Arc<Game>) -> MethodRouter {
    get(enter).with_state(game)
}

async fn enter(State(game): State<Arc<Game>>, headers: HeaderMap) -> PageResult<Response> {
    let token = match session(&game, &headers).await? {
        Some(session) => {
            game.store().set_resident(session.account).await?;
            session.token
        }
        None => {
            let token = Token::random().map_err(Page::failure)?;
            game.store().sign_in_resident(&token, game.now()).await?;
            token
        }
    };
    Ok(signed_in(&game, &token, Redirect::to("/")))
}
