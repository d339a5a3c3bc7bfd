//! Downloading the codex, in the page or in a worker.

use engine::codex::{Codex, Extract};

pub async fn fetch_codex() -> Result<Codex, String> {
    let request = gloo_net::http::Request::get("/codex.json").header("accept", Extract::MEDIA_TYPE);
    let fetched = async { request.send().await?.json::<Extract>().await };
    let extract =
        fetched.await.map_err(|error| format!("The codex did not arrive ({error}). Reload to try again."))?;
    Codex::from_extract(&extract)
        .map_err(|faults| format!("The codex could not be read. Reload to try again.\n{faults}"))
}
