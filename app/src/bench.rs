//! Benchmarks for the browser's console. In each, `codex` is the text of `/codex.json`.

use std::error::Error;

use engine::account::Account;
use engine::codex::Codex;
use engine::gear::party;
use engine::sim::{Bench, Forecaster};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::state::steady_millis;

/// `herumon sim bench`, to time the WASM and compare its checksum. Answers the tally as JSON.
#[wasm_bindgen]
pub fn bench(codex: &str, battles: u32) -> Result<String, String> {
    under(codex, |codex| Ok(serde_json::to_string(&Bench::new(codex)?.run(battles))?))
}

/// The milliseconds that the odds take where an account, given as JSON, stands.
#[wasm_bindgen]
pub fn time_forecast(codex: &str, account: &str, battles: u32) -> Result<f64, String> {
    under(codex, |codex| {
        let account: Account = serde_json::from_str(account)?;
        let (began, climb) = (steady_millis(), &account.climb);
        let (fighters, _) = party(codex, &account)?;
        let (floor, depth) = (climb.spot.floor(codex), climb.depth_at(climb.spot));
        Forecaster::new(codex, fighters, account.settings.play.orders, floor, depth).fight(battles)?;
        Ok(steady_millis() - began)
    })
}

fn under<T>(codex: &str, run: impl FnOnce(&Codex) -> Result<T, Box<dyn Error>>) -> Result<T, String> {
    let load_and_run = || run(&Codex::load(&serde_json::from_str(codex)?)?);
    load_and_run().map_err(|error| error.to_string())
}
