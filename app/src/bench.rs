//! `herumon sim bench` for the browser's console, to time the WASM and compare its checksum.

use engine::codex::Codex;
use engine::sim::Bench;
use wasm_bindgen::prelude::wasm_bindgen;

/// Plays the bench's battles under `codex`, the text of `/codex.json`. Answers the tally as JSON.
#[wasm_bindgen]
pub fn bench(codex: &str, battles: u32) -> Result<String, String> {
    let play = || -> Result<_, Box<dyn std::error::Error>> {
        let codex = Codex::load(&serde_json::from_str(codex)?)?;
        Ok(serde_json::to_string(&Bench::new(&codex)?.run(battles))?)
    };
    play().map_err(|error| error.to_string())
}
