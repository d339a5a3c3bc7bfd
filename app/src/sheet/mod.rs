//! All that there is to know about one thing, and what can be done with it.

mod class;
mod creature;
mod dismantle;
mod egg;
mod item;
mod offer;
mod parts;

pub use creature::sheet as creature_sheet;
pub use dismantle::{ask_to_dismantle, pays};
use engine::account::{Kind, Thing};
use engine::bags::Occupant;
use engine::door::Hatch;
use leptos::prelude::*;
pub use parts::LockButton;

use crate::sound;
use crate::state::Game;

#[component]
pub fn Sheet(occupant: Occupant, hatch: Callback<Hatch>) -> impl IntoView {
    let game = Game::get();
    let uid = match occupant {
        Occupant::Class(class) => return view! { <class::ClassSheet class /> }.into_any(),
        Occupant::Thing(uid) => uid,
    };
    let kind = game.select(move |account| account.things.get(&uid).map(|Thing { kind, .. }| kind.clone()));
    if let Some(Kind::Creature(creature)) = kind.get_untracked() {
        sound::cry(creature.form);
    }
    let sheet = move || match kind.get()? {
        Kind::Creature(creature) => creature::sheet(game, uid, creature),
        Kind::Egg(egg) => egg::sheet(game, uid, egg, hatch),
        Kind::Item(item) => item::sheet(game, uid, item),
        Kind::Keys(keys) => Some(item::key_sheet(game, uid, keys)),
        Kind::Consumables(stack) => Some(item::consumable_sheet(game, uid, stack)),
    };
    let shown = move || sheet().unwrap_or_else(|| item::lost_sheet(uid));
    view! { <article class="sheet">{shown}</article> }.into_any()
}
