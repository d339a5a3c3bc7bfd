//! Travel, and the overlay that covers the floor while it lasts.

use std::time::Duration;

use engine::account::Spot;
use engine::door::Travel;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::browser::{LastingSignal, random, sleep};
use crate::navigation::Navigation;
use crate::session::Game;
use crate::sound::{self, Cue};
use crate::ui::Button;

/// Long enough for the overlay to hide the old floor before the new one is drawn.
const FADE_IN: Duration = Duration::from_millis(300);
const LINGER: Duration = Duration::from_millis(1100);

#[derive(Clone, Copy)]
pub struct TravelState {
    game: Game,
    navigation: Navigation,
    /// The tip on the overlay, while that is shown.
    tip: LastingSignal<Option<&'static str>>,
}

impl TravelState {
    pub fn provide(game: Game) {
        provide_context(Self { game, navigation: Navigation::get(), tip: LastingSignal::new(None) });
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn is_under_way(self) -> bool {
        self.tip.read().is_some()
    }

    pub fn go(self, to: Spot) {
        let Self { game, navigation, tip } = self;
        if tip.read_untracked().is_some() || game.refuse_if_offline() {
            return;
        }
        navigation.practice.maybe_update(|boss| boss.take().is_some());
        sound::play(Cue::Portal);
        let tips = &game.codex.tips;
        tip.set(Some(tips.get((random() * tips.len() as f64) as usize).map_or("", String::as_str)));
        spawn_local(async move {
            sleep(FADE_IN).await;
            futures::join!(game.send(Travel { floor: to }), sleep(LINGER));
            tip.set(None);
        });
    }
}

/// Closes every window and travels, or says why it cannot.
#[component]
pub fn TravelButton(
    to: Spot,
    #[prop(optional)] class: &'static str,
    #[prop(into)] anchor: String,
    children: Children,
) -> impl IntoView {
    let travel = TravelState::get();
    let objection = Signal::derive(move || travel.game.objection(&Travel { floor: to }));
    let go = move || {
        travel.navigation.close_all();
        travel.go(to);
    };
    view! { <Button class anchor objection on_press=go>{children()}</Button> }
}

#[component]
pub fn TravelOverlay() -> impl IntoView {
    let TravelState { game, tip, .. } = TravelState::get();
    move || {
        let tip = tip.get()?;
        game.shell.cover();
        Some(view! { <div class="veil"><i class="crest" /><p>{tip}</p></div> })
    }
}
