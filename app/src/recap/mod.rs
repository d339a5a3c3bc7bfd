//! The recap of a battle that has ended, and the ways on from a defeat.

mod table;

use std::sync::Arc;

use engine::account::Spot;
use engine::battle::Side;
use engine::recap::Recap;
use engine::units::Floor;
use leptos::portal::Portal;
use leptos::prelude::*;

use crate::navigation::{Navigation, Scouting};
use crate::session::Game;
use crate::ui::{Button, Icon, Window, format};

const HELP: &str = "Damage is the HP really lost, so a killing blow counts only for what was left. Damage over \
time is credited to the move that inflicted it.";

/// A battle as one of its sides looks back on it.
#[derive(Clone)]
pub struct Review {
    pub recap: Arc<Recap>,
    pub side: Side,
    /// The game's number, in a match of several.
    pub game: Option<usize>,
    pub won: bool,
    /// Where in the tower it was fought, and how to leave its result for Advice or Practice.
    pub tower: Option<(Spot, Callback<()>)>,
}

/// A result's button, and the window that it opens.
#[component]
pub fn RecapButton(review: Review) -> impl IntoView {
    let is_open = Navigation::get().in_recap;
    on_cleanup(move || is_open.maybe_update(std::mem::take));
    let review = StoredValue::new(review);
    // The scene is inert under a window, so this one is mounted beside it.
    let window = move || {
        let mount = document().get_element_by_id("stage").filter(|_| is_open.get())?;
        let close = Callback::new(move |()| is_open.set(false));
        Some(view! { <Portal mount><RecapWindow review=review.get_value() close /></Portal> })
    };
    view! { <Button class="result-recap" anchor="result-recap" on_press=move || is_open.set(true)>"Recap"</Button>{window} }
}

#[component]
fn RecapWindow(review: Review, close: Callback<()>) -> impl IntoView {
    let Review { recap, side, game, won, .. } = review.clone();
    let lead = if won {
        let line = format!(
            "Won in {}, with {} of your HP left",
            format::plural(recap.rounds, "round"),
            format::share(recap.hp_left(side))
        );
        view! { <div class="recap-cause"><h3>{line}</h3></div> }.into_any()
    } else {
        view! { <DefeatCause review anchors="recap" /> }.into_any()
    };
    let title = game.map_or_else(|| "Recap".to_owned(), |game| format!("Recap of game {game}"));
    let sides = [(side, "Your party", "ally"), (side.other(), "The foes", "foe")];
    let sides = sides.map(|(side, heading, kind)| table::side(&recap, side, heading, kind));
    view! {
        <Window title class="recap" help=HELP panes=&["Your party", "The foes"] close>
            {lead}
            <div class="recap-sides" data-anchor="recap" tabindex="0" role="group" aria-label="Units">{sides}</div>
        </Window>
    }
}

/// The main cause of a defeat, and what can be done about it. Its anchors begin with `anchors`.
#[component]
pub fn DefeatCause(review: Review, anchors: &'static str) -> impl IntoView {
    let (navigation, codex) = (Navigation::get(), Game::get().codex);
    let (headline, detail) = review.recap.explain(review.side);
    let ways_on = review.tower.map(|(spot, leave)| {
        let advise = move || {
            leave.run(());
            navigation.scout(Scouting::Advice(spot));
        };
        view! {
            <div class="recap-ways">
                <Button anchor=format!("{anchors}-advice") on_press=advise><Icon name="power" />"Advice"</Button>
                <PracticeButton floor=spot.floor(codex) anchor=format!("{anchors}-practice") first=leave />
            </div>
        }
    });
    view! { <div class="recap-cause lost" data-anchor=format!("{anchors}-cause")><h3>{headline}</h3><p>{detail}</p>{ways_on}</div> }
}

/// Nothing, unless the floor has a boss. `first` runs before the practice opens.
#[component]
pub fn PracticeButton(
    floor: Floor,
    #[prop(into)] anchor: String,
    #[prop(optional)] first: Option<Callback<()>>,
) -> impl IntoView {
    let (game, navigation) = (Game::get(), Navigation::get());
    game.codex.boss(floor)?;
    let objection = game.select(move |account| match game.situation(account).require_peace() {
        _ if Spot::Floor(floor) > account.climb.open => Some("Reach its den first.".to_owned()),
        _ if navigation.in_match.get() => Some("Finish the match first.".to_owned()),
        peace => peace.err().map(|refusal| refusal.to_string()),
    });
    let press = move || {
        first.into_iter().for_each(|first| first.run(()));
        navigation.practise(floor);
    };
    Some(view! { <Button anchor objection on_press=press><Icon name="slash" />"Practice"</Button> })
}
