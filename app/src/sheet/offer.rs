//! The places where a thing could go, each with what it would change.

use engine::door::Intent;
use engine::refusal::Refusal;
use leptos::prelude::*;

use crate::session::Game;
use crate::ui::{Button, Change, Looks, Objection, Tile, changes_view};

#[derive(Clone, PartialEq)]
pub struct Offer {
    /// The place, and what is there now.
    pub place: String,
    pub holder: Option<Looks>,
    pub changes: Result<Vec<Change>, Refusal>,
    pub intent: Intent,
}

#[component]
pub fn Offers(
    offers: Memo<Vec<Offer>>,
    verb: &'static str,
    anchor: &'static str,
    take: Callback<Intent>,
) -> impl IntoView {
    let row = move |Offer { place, holder, changes, intent }| {
        let objection = changes.as_ref().err().cloned().map(Objection::from);
        view! {
            <li class="offer">
                {holder.map(|Looks { tile, grade, .. }| view! { <Tile src=tile grade /> })}
                <div>
                    <p>{place}</p>
                    {changes_view(&changes.unwrap_or_default())}
                    <b class="loss">{objection.clone().map(String::from)}</b>
                </div>
                <Button class="primary" anchor objection=Signal::stored(objection) on_press=move || take.run(intent.clone())>{verb}</Button>
            </li>
        }
    };
    view! { <ul class="offers">{move || offers.get().into_iter().map(row).collect_view()}</ul> }
}

/// Takes an offer without asking first.
pub fn at_once(game: Game) -> Callback<Intent> {
    Callback::new(move |intent: Intent| game.act(intent))
}
