//! Travel, and the veil that falls while it lasts.

use std::time::Duration;

use engine::account::Spot;
use engine::door::Travel;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::sound::{self, Cue};
use crate::state::{Game, sleep, whim};

/// Long enough for the veil to hide the old floor before the new one is drawn.
const FALL: Duration = Duration::from_millis(300);
const LINGER: Duration = Duration::from_millis(1100);

pub fn travel(game: Game, to: Spot) {
    if game.veil.read_untracked().is_some() || game.refuse_if_offline() {
        return;
    }
    sound::play(Cue::Portal);
    let tips = &game.codex.tips;
    game.veil.set(Some(tips.get((whim() * tips.len() as f64) as usize).map_or("", String::as_str)));
    spawn_local(async move {
        sleep(FALL).await;
        futures::join!(game.send(Travel { floor: to }), sleep(LINGER));
        game.veil.set(None);
    });
}

#[component]
pub fn Veil() -> impl IntoView {
    let game = Game::get();
    move || {
        let tip = game.veil.get()?;
        game.shell.cover();
        Some(view! { <div class="veil"><i class="crest" /><p>{tip}</p></div> })
    }
}
