//! The places where a thing could go, each with what it would change.

use engine::account::{Account, Slot};
use engine::codex::{Codex, ItemSlot};
use engine::door::Intent;
use engine::gear::Fitting;
use engine::refusal::Refusal;
use engine::units::{Stat, Uid};
use leptos::prelude::*;

use crate::state::Game;
use crate::ui::{Button, Looks, Tile, format};

#[derive(Clone, PartialEq)]
pub struct Offer {
    /// The place, and what is there now.
    pub place: String,
    pub holder: Option<Looks>,
    pub changes: Result<Vec<(&'static str, i64)>, Refusal>,
    pub intent: Intent,
}

/// The stats that a fitting moves, summed over the three who fight.
pub fn changes(Fitting { before, after, .. }: Fitting) -> Vec<(&'static str, i64)> {
    let stats = Stat::ALL.map(|stat| (stat.word(), after.total(stat) - before.total(stat)));
    let power = ("POWER", i64::from(after.power) - i64::from(before.power));
    stats.into_iter().filter(|&(_, change)| change != 0).chain([power]).collect()
}

pub fn looks(codex: &Codex, account: &Account, uid: Uid) -> Option<Looks> {
    Some(Looks::of(codex, &account.things.get(&uid)?.kind))
}

pub fn slot_name(slot: Slot) -> &'static str {
    match slot.takes() {
        ItemSlot::MainHand => "Main hand",
        ItemSlot::OffHand => "Off hand",
        other => other.word(),
    }
}

#[component]
pub fn Offers(
    offers: Memo<Vec<Offer>>,
    verb: &'static str,
    anchor: &'static str,
    take: Callback<Intent>,
) -> impl IntoView {
    let row = move |Offer { place, holder, changes, intent }| {
        let objection = changes.as_ref().err().map(Refusal::to_string);
        let change = |(stat, by): (&str, i64)| {
            let sign = if by < 0 { '−' } else { '+' };
            view! { <b class:gain={by > 0} class:loss={by < 0}>{format!("{sign}{} {stat}", format::count(by.unsigned_abs()))}</b> }
        };
        view! {
            <li class="offer">
                {holder.map(|Looks { tile, grade, .. }| view! { <Tile src=tile grade /> })}
                <div>
                    <p>{place}</p>
                    {changes.unwrap_or_default().into_iter().map(change).collect_view()}
                    <b class="loss">{objection.clone()}</b>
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
