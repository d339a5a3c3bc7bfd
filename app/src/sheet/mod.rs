//! A thing's sheet: its details, and what can be done with it.

mod class;
mod creature;
mod dismantle;
mod egg;
mod item;
mod offer;
mod parts;

pub use class::ClassSheet;
pub use creature::{Page as CreaturePage, sheet as creature_sheet};
pub use dismantle::{ask_to_dismantle, investment_note, pays};
use engine::account::{Kind, Thing};
use engine::door::Hatch;
use engine::units::Uid;
pub use item::stone_warning;
use leptos::prelude::*;
pub use parts::LockButton;

use crate::session::Game;
use crate::sound;

#[component]
pub fn Sheet(uid: Uid, hatch: Callback<Hatch>) -> impl IntoView {
    let game = Game::get();
    let kind = game.select(move |account| account.things.get(&uid).map(|Thing { kind, .. }| kind.clone()));
    if let Some(Kind::Creature(creature)) = kind.get_untracked() {
        sound::cry(creature.form);
    }
    let page = RwSignal::default();
    let sheet = move || match kind.get()? {
        Kind::Creature(creature) => creature::sheet(game, uid, creature, page),
        Kind::Egg(egg) => egg::sheet(game, uid, egg, hatch),
        Kind::Item(item) => item::sheet(game, uid, item),
        Kind::Keys(keys) => Some(item::key_sheet(game, uid, keys)),
        Kind::Consumables(stack) => Some(item::consumable_sheet(game, uid, stack)),
    };
    let shown = move || sheet().unwrap_or_else(|| item::lost_sheet(uid));
    view! { <article class="sheet">{shown}</article> }
}
