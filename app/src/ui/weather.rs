//! A floor's weather particles.

use engine::codex::Codex;
use engine::units::Floor;
use leptos::prelude::*;

use crate::browser::random;

const SPECKS: usize = 30;

#[component]
pub fn Weather(codex: &'static Codex, floor: Floor) -> impl IntoView {
    let speck = |number: usize| {
        let across = (number as f64 + random()) / SPECKS as f64;
        view! { <i style=format!("--x:{across:.3};--y:{:.2};--near:{:.2};--phase:{:.2}", random(), random(), random()) /> }
    };
    codex.weather(floor).map(|(weather, accent)| {
        view! {
            <div class=format!("weather weather-{weather}") style=format!("--accent:{accent}")>
                {(0..SPECKS).map(speck).collect_view()}
            </div>
        }
    })
}
