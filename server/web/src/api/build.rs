//! `Herumon-Build`: which page and codex the server has, and whether the caller's page is the same.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use doors::BUILD_HEADER;
use service::{Game, ShownPrices};
use sha2::{Digest, Sha256};

use crate::static_files::Assets;

pub(super) struct Build {
    game: Arc<Game>,
    /// The page names its program and styles by their hashes, so its own hash covers them.
    page: String,
}

impl Build {
    pub fn new(game: Arc<Game>, assets: &Assets) -> Self {
        let page = Sha256::digest(assets.site.read("index.html").unwrap_or_default());
        Self { game, page: hex::encode(&page[..4]) }
    }

    /// Changes whenever an open page must reload.
    fn name(&self) -> String {
        format!("{}{}", self.page, self.game.codex().digest())
    }
}

pub(super) async fn compare(State(build): State<Arc<Build>>, mut request: Request, next: Next) -> Response {
    // A program names no build, and neither does a page before its first answer.
    let theirs = request.headers().get(BUILD_HEADER).filter(|theirs| !theirs.is_empty());
    if theirs.is_some_and(|theirs| *theirs != build.name()) {
        request.extensions_mut().insert(ShownPrices::Outdated);
    }
    let response = next.run(request).await;
    ([(BUILD_HEADER, build.name())], response).into_response()
}
