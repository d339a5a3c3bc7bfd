//! The floor on which the player stands between fights.

mod bag_marks;
mod den;
mod field;
mod hud;
mod portals;
mod veil;

use bag_marks::BagMarks;
use den::Den;
use field::Field;
use hud::Hud;
use leptos::prelude::*;
use portals::Portals;
pub use veil::{Veil, travel};

use crate::advancement::ReadyToAdvance;
use crate::autoplay::roam;
use crate::result::{ResultScreen, unseen_conclusion};
use crate::state::Game;
use crate::ui::{Weather, art};

#[component]
pub fn FloorScene() -> impl IntoView {
    let game = Game::get();
    roam();
    let floor = game.select(move |account| account.climb.spot.floor(game.codex));
    let dwellers = move || match game.codex.boss(floor.get()) {
        Some(boss) => view! { <Den boss /> }.into_any(),
        None => view! { <Field floor=floor.get() /> }.into_any(),
    };
    let (unseen, battle) = (unseen_conclusion(game), game.account.read_untracked().climb.battles);
    // Autoplay does not wait for it to be read.
    Effect::new(move || {
        if game.veil.read().is_some() {
            unseen.set(None);
        }
    });
    view! {
        <div class="scene floor" inert=move || game.veil.read().is_some() || unseen.read().is_some()>
            <img class="backdrop" src=move || art::scene(game.codex, floor.get()) alt="" />
            {dwellers}
            {move || view! { <Weather codex=game.codex floor=floor.get() /> }}
            <Portals />
            <Hud />
            <BagMarks />
            <ReadyToAdvance />
        </div>
        {move || unseen.get().map(|conclusion| view! { <ResultScreen conclusion battle leave=move || unseen.set(None) /> })}
    }
}
