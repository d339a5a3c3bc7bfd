//! The page, its scripts and stylesheet, and the pictures and fonts.
//!
//! The site's files carry a hash in their names. Public files do not, so they are also served
//! under `/a/<version of them all>/`. Either way a browser may keep a file for good.

mod file_tree;
mod rigs;
mod send;

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Response};
pub use file_tree::{Embedded, FileTree, Folder};
pub(crate) use send::send_file;
use tokio::task::spawn_blocking;

use crate::headers::{IMMUTABLE, REVALIDATE};

pub struct Assets {
    /// What `cargo xtask site` builds.
    pub site: Box<dyn FileTree>,
    pub public: Box<dyn FileTree>,
    /// The operator's pictures, which replace those of the same name under `public/art`.
    pub art: Folder,
}

pub(crate) async fn serve(State(assets): State<Arc<Assets>>, uri: Uri, request: HeaderMap) -> Response {
    let (name, caching) = match uri.path().strip_prefix("/a/").and_then(|rest| rest.split_once('/')) {
        Some((_version, name)) => (name, IMMUTABLE),
        None => (uri.path().trim_start_matches('/'), REVALIDATE),
    };
    if matches!(name, "" | "index.html") {
        return serve_page(assets).await;
    }
    let site = Arc::clone(&assets);
    let found = match send_file(move |name| site.site.read(name), name, IMMUTABLE, &request).await {
        None => send_file(move |name| assets.public_file(name), name, caching, &request).await,
        found => found,
    };
    found.unwrap_or_else(|| (StatusCode::NOT_FOUND, "There is nothing here.\n").into_response())
}

pub(crate) async fn serve_page(assets: Arc<Assets>) -> Response {
    spawn_blocking(move || assets.page())
        .await
        .unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

impl Assets {
    fn page(&self) -> Response {
        let Some(template) = self.site.read("index.html") else {
            let advice = "The game's page has not been built. Start the game with ./play.\n";
            return (StatusCode::SERVICE_UNAVAILABLE, advice).into_response();
        };
        let prefix = format!("/a/{:016x}", self.public.version().wrapping_add(self.art.version()));
        let page = String::from_utf8_lossy(&template).replace("{{assets}}", &prefix);
        ([(header::CACHE_CONTROL, REVALIDATE)], Html(page)).into_response()
    }

    pub(crate) fn public_file(&self, name: &str) -> Option<Bytes> {
        let Some(picture) = name.strip_prefix("art/") else { return self.public.read(name) };
        match picture.strip_suffix(".rig.json") {
            Some(figure) => Some(self.rig(figure)),
            None => self.art.read(picture).or_else(|| self.public.read(name)),
        }
    }
}
