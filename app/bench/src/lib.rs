//! Benchmarks for a browser, apart from the players' WASM. In each, `codex` is the JSON of an [`Extract`].

#![cfg(target_family = "wasm")]

use std::error::Error;

use engine::account::Account;
use engine::battle::Pickers;
use engine::codex::{Codex, Extract};
use engine::gear::party;
use sim::{Benchmark, Forecaster};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn steady_millis() -> f64;
}

/// `herumon sim bench`, to time the WASM and compare its checksum. Answers the tally as JSON.
#[wasm_bindgen]
pub fn bench(codex: &str, battles: u32) -> Result<String, String> {
    under(codex, |codex| Ok(serde_json::to_string(&Benchmark::new(codex)?.run(battles, Pickers::Game))?))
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
    let load_and_run = || run(&Codex::from_extract(&serde_json::from_str::<Extract>(codex)?)?);
    load_and_run().map_err(|error| error.to_string())
}
