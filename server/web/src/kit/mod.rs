//! What the pages that the server renders are built from. None of them is in the game's WASM.
//!
//! A handler answers a [`Page`], built from [`parts`]. Views are erased with `into_any` wherever
//! they leave a function, which keeps their types, and so the build, small.

pub mod cards;
pub mod chart;
mod layout;
mod params;
pub mod parts;
pub mod sorting;

use axum::http::{HeaderMap, StatusCode};
use doors::DoorError;
pub use layout::{Menu, Page, PageResult, glyph_credit, tokens};
pub use params::{FormError, FormResult, Params, unusable};
use service::Game;
use store::AccountId;

use crate::cookies::session_token;
use crate::origin::is_foreign;

/// The caller's account, if it has a character.
pub async fn player(game: &Game, headers: &HeaderMap) -> PageResult<Option<AccountId>> {
    Ok(game.sessions.player(session_token(game, headers)).await?)
}

pub fn require_own_origin(headers: &HeaderMap) -> PageResult<()> {
    if is_foreign(headers) {
        Err(Page::refusal(StatusCode::FORBIDDEN, DoorError::ForeignOrigin))
    } else {
        Ok(())
    }
}
