//! The pages that the server renders. None of them is in the game's WASM.
//!
//! A handler answers a [`Page`], built from [`parts`]. Views are erased with `into_any` wherever
//! they leave a function, which keeps their types, and so the build, small.

pub mod admin;
mod cards;
pub(crate) mod chart;
mod codex;
pub mod credits;
mod layout;
pub mod papers;
mod params;
pub mod parts;
pub mod profile;
mod sorting;

use std::sync::Arc;

use app::doors::DoorError;
use axum::Router;
use axum::http::{HeaderMap, StatusCode};
use axum::routing::get;
pub use layout::{Menu, Page, PageResult};
pub(crate) use params::plain_text;
use params::{FormError, FormResult, Params, unusable};

use crate::game::Game;
use crate::http::{self, Assets};
use crate::store::AccountId;

pub(crate) fn routes(game: Arc<Game>, assets: Arc<Assets>) -> Router {
    let codex = codex::routes().with_state(Arc::clone(&game));
    Router::new().route("/tokens.css", get(layout::tokens)).merge(codex).merge(admin::routes(game, assets))
}

/// The caller's account, if it has a character.
async fn player(game: &Game, headers: &HeaderMap) -> PageResult<Option<AccountId>> {
    Ok(game.player(http::token(headers, &game.cookie_name())).await?)
}

fn require_own_origin(headers: &HeaderMap) -> PageResult<()> {
    if http::is_foreign(headers) {
        Err(Page::refusal(StatusCode::FORBIDDEN, DoorError::ForeignOrigin))
    } else {
        Ok(())
    }
}
