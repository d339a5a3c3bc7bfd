//! A cap on the frame rate. Browsers offer none, so a capped page steps its animations by script.

use std::cell::Cell;
use std::time::Duration;

use engine::account::Settings;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use crate::session::Game;
use crate::ui::page_is_hidden;

// `web-sys` offers these only among its unstable APIs.
#[wasm_bindgen]
extern "C" {
    type Animation;

    #[wasm_bindgen(js_namespace = document, js_name = getAnimations)]
    fn animations() -> Vec<Animation>;

    #[wasm_bindgen(method, getter = playState)]
    fn play_state(animation: &Animation) -> String;

    #[wasm_bindgen(method, setter = playbackRate)]
    fn set_playback_rate(animation: &Animation, rate: f64);

    #[wasm_bindgen(method, getter = currentTime)]
    fn current_time(animation: &Animation) -> Option<f64>;

    #[wasm_bindgen(method, setter = currentTime)]
    fn set_current_time(animation: &Animation, millis: f64);
}

pub fn cap_frame_rate(game: Game) {
    let (cap, hidden) = (game.setting(|Settings { display, .. }| display.frame_cap()), page_is_hidden());
    Effect::new(move || {
        let Some(frames) = cap.get().filter(|_| !hidden.get()) else { return };
        let last_frame = Cell::new(now());
        let wind = move || {
            let frame = now();
            wind_on(frame - last_frame.replace(frame));
        };
        if let Ok(timer) = set_interval_with_handle(wind, Duration::from_secs(1) / frames) {
            on_cleanup(move || {
                timer.clear();
                animations().iter().for_each(|animation| animation.set_playback_rate(1.0));
            });
        }
    });
}

fn wind_on(millis: f64) {
    for animation in animations().iter().filter(|animation| animation.play_state() == "running") {
        animation.set_playback_rate(0.0);
        animation.set_current_time(animation.current_time().unwrap_or(0.0) + millis);
    }
}

fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}
