//! The page, its scripts and stylesheet, and the pictures and fonts.
//!
//! The site's files carry a hash in their names. Public files do not, so they are also served
//! under `/a/<version of them all>/`. Either way a browser may keep a file for good.

use std::hash::{DefaultHasher, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Response};

use super::headers::{self, IMMUTABLE, REVALIDATE};
use crate::shelf::Shelf;

pub struct Assets {
    /// What `cargo xtask site` builds.
    pub site: Shelf,
    pub public: Shelf,
    /// The operator's pictures, which replace those of the same name under `public/art`.
    pub art: Shelf,
}

pub async fn serve(State(assets): State<Arc<Assets>>, uri: Uri, request: HeaderMap) -> Response {
    tokio::task::spawn_blocking(move || assets.respond(uri.path(), &request))
        .await
        .unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

/// The game's page, for a path at which the stage shows something other than the game.
pub async fn serve_page(assets: State<Arc<Assets>>, request: HeaderMap) -> Response {
    serve(assets, Uri::from_static("/"), request).await
}

impl Assets {
    pub fn built_in(art: PathBuf) -> Self {
        let (site, public) = Shelf::built_in();
        Self { site, public, art: Shelf::Folder(art) }
    }

    fn respond(&self, path: &str, request: &HeaderMap) -> Response {
        let (name, caching) = match path.strip_prefix("/a/").and_then(|rest| rest.split_once('/')) {
            Some((_version, name)) => (name, IMMUTABLE),
            None => (path.trim_start_matches('/'), REVALIDATE),
        };
        if matches!(name, "" | "index.html") {
            return self.page();
        }
        self.site_file(name, request)
            .or_else(|| self.public_file(name).map(|bytes| tagged(name, caching, bytes, request)))
            .unwrap_or_else(|| (StatusCode::NOT_FOUND, "There is nothing here.\n").into_response())
    }

    fn page(&self) -> Response {
        let Some(template) = self.site.read("index.html") else {
            let advice = "The game's page has not been built. Start the game with ./play.\n";
            return (StatusCode::SERVICE_UNAVAILABLE, advice).into_response();
        };
        let mut version = DefaultHasher::new();
        self.public.hash_version(&mut version);
        self.art.hash_version(&mut version);
        let prefix = format!("/a/{:016x}", version.finish());
        let page = String::from_utf8_lossy(&template).replace("{{assets}}", &prefix);
        ([(header::CACHE_CONTROL, REVALIDATE)], Html(page)).into_response()
    }

    fn site_file(&self, name: &str, request: &HeaderMap) -> Option<Response> {
        let vary = [(header::VARY, "accept-encoding")];
        for (encoding, suffix) in [("br", "br"), ("gzip", "gz")] {
            if headers::accepts_encoding(request, encoding)
                && let Some(bytes) = self.site.read(&format!("{name}.{suffix}"))
            {
                let encoded = [(header::CONTENT_ENCODING, encoding)];
                return Some((vary, encoded, file(name, IMMUTABLE, bytes)).into_response());
            }
        }
        Some((vary, file(name, IMMUTABLE, self.site.read(name)?)).into_response())
    }

    pub(crate) fn public_file(&self, name: &str) -> Option<Bytes> {
        name.strip_prefix("art/")
            .and_then(|picture| self.art.read(picture))
            .or_else(|| self.public.read(name))
    }
}

/// The pages that the server renders name no version, so browsers ask whether a file has changed.
fn tagged(name: &str, caching: &'static str, bytes: Bytes, request: &HeaderMap) -> Response {
    if caching == IMMUTABLE {
        return file(name, caching, bytes);
    }
    let mut content = DefaultHasher::new();
    content.write(&bytes);
    let etag = format!("\"{:016x}\"", content.finish());
    if headers::text(request, header::IF_NONE_MATCH).is_some_and(|held| held.contains(&etag)) {
        return StatusCode::NOT_MODIFIED.into_response();
    }
    ([(header::ETAG, etag)], file(name, caching, bytes)).into_response()
}

fn file(name: &str, caching: &'static str, bytes: Bytes) -> Response {
    ([(header::CONTENT_TYPE, media_type(name)), (header::CACHE_CONTROL, caching)], bytes).into_response()
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        Some("txt") => "text/plain; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("webp") => "image/webp",
        Some("woff2") => "font/woff2",
        _ => "application/octet-stream",
    }
}
