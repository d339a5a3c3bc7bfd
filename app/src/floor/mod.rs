//! The floor on which the player stands between fights.

mod bag_marks;
mod den;
mod field;
mod hud;
mod portals;
mod run_mark;

use bag_marks::BagMarks;
use den::Den;
use field::Field;
use hud::Hud;
use leptos::prelude::*;
use portals::Portals;
use run_mark::RunMark;

use crate::advancement::ReadyToAdvance;
use crate::autoplay::roam;
use crate::result::{ResultScreen, unseen_ending};
use crate::session::Game;
use crate::travel::TravelState;
use crate::ui::{Backdrop, Camera, Weather, art};

#[component]
pub fn FloorScene() -> impl IntoView {
    let travel = TravelState::get();
    let game = Game::get();
    roam();
    let floor = game.select(move |account| account.climb.spot.floor(game.codex));
    let wild_forms = move || match game.codex.boss(floor.get()) {
        Some(boss) => view! { <Den boss /> }.into_any(),
        None => view! { <Field floor=floor.get() /> }.into_any(),
    };
    let (unseen, battle) = (unseen_ending(game), game.account.read_untracked().climb.battles);
    // Autoplay does not wait for it to be read.
    Effect::new(move || {
        if travel.is_under_way() {
            unseen.set(None);
        }
    });
    let (camera, aim) = (Camera::get(), game.codex.rules.autoplay_aim_millis);
    let look = move || format!("--aim:{aim}ms;{}", camera.style().unwrap_or_default());
    view! {
        <div class="scene floor" inert=move || travel.is_under_way() || unseen.read().is_some()>
            <div class="scene floor-view" style=look>
                <Backdrop src=Signal::derive(move || art::scene(game.codex, floor.get())) />
                {wild_forms}
            </div>
            {move || view! { <Weather codex=game.codex floor=floor.get() /> }}
            <Portals />
            <Hud />
            <BagMarks />
            <RunMark />
            <ReadyToAdvance />
        </div>
        {move || unseen.get().map(|ending| view! { <ResultScreen ending battle hurried=Signal::stored(true) leave=move || unseen.set(None) /> })}
    }
}
