//! Downloading the codex, in the page or in a worker.

use engine::codex::{Codex, Extract};

pub async fn fetch_codex() -> Result<Codex, String> {
    let extract = fetch_extract("/codex.json").await;
    let extract =
        extract.map_err(|error| format!("The codex did not arrive ({error}). Reload to try again."))?;
    Codex::from_extract(&extract)
        .map_err(|faults| format!("The codex could not be read. Reload to try again.\n{faults}"))
}

pub async fn fetch_extract(path: &str) -> Result<Extract, gloo_net::Error> {
    gloo_net::http::Request::get(path).header("accept", Extract::MEDIA_TYPE).send().await?.json().await
}
