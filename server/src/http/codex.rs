//! `GET /codex.json`: the tables from which the browser loads the same codex as the server.

use std::io::Write;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use engine::codex::Sources;
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

use super::headers::{self, REVALIDATE};

pub struct Download {
    json: Bytes,
    gzipped: Bytes,
    etag: String,
}

impl Download {
    pub fn new(sources: &Sources) -> anyhow::Result<Self> {
        let json = serde_json::to_vec(sources)?;
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&json)?;
        let gzipped = encoder.finish()?;
        // Weak, because it stands for both encodings.
        let etag = format!("W/\"{}\"", hex::encode(&Sha256::digest(&gzipped)[..8]));
        Ok(Self { json: json.into(), gzipped: gzipped.into(), etag })
    }
}

pub async fn serve(State(download): State<Arc<Download>>, request: HeaderMap) -> Response {
    let common = [
        (header::CONTENT_TYPE, "application/json"),
        (header::CACHE_CONTROL, REVALIDATE),
        (header::VARY, "accept-encoding"),
        (header::ETAG, &download.etag),
    ];
    if headers::text(&request, header::IF_NONE_MATCH).is_some_and(|held| held.contains(&download.etag)) {
        (StatusCode::NOT_MODIFIED, common).into_response()
    } else if headers::accepts_encoding(&request, "gzip") {
        (common, [(header::CONTENT_ENCODING, "gzip")], download.gzipped.clone()).into_response()
    } else {
        (common, download.json.clone()).into_response()
    }
}
