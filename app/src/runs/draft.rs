//! The cards of a draft, and what each would combine with.

use std::slice;

use engine::battle::Fighter;
use engine::effect::Need;
use engine::runs::{Combo, combos, unmet_needs};
use leptos::prelude::*;

use crate::ui::{Icon, fighter_card, format};

pub(super) fn prompt(drafted: usize) -> &'static str {
    match drafted {
        0 => "Draft a hero",
        1 => "Draft a creature",
        _ => "Draft a second creature",
    }
}

pub(super) fn cards(party: &[Fighter], offer: &[Fighter], button: impl Fn(u8) -> AnyView) -> AnyView {
    let card = |(option, fighter)| {
        view! { <div class="run-card" data-anchor="run-card">{fighter_card(fighter)}{combo_notes(party, fighter)}<footer>{button(option)}</footer></div> }
    };
    (0..).zip(offer).map(card).collect_view().into_any()
}

/// With no party yet, what it would like to be given.
pub(super) fn combo_notes(party: &[Fighter], newcomer: &Fighter) -> AnyView {
    let line = |Combo { user, through, need, supplier }| {
        view! { <li class="gain" data-anchor="run-combo"><Icon name="synergy" />{format!(" {}'s {through} gains from {}: {}.", user.name, need.describe(), supplier.name)}</li> }
    };
    let lines: Vec<_> = combos(party, newcomer).map(line).collect();
    let wishes =
        unmet_needs(slice::from_ref(newcomer), newcomer.moves.iter().flat_map(|known| known.needs()));
    let wishes = (lines.is_empty() && !wishes.is_empty()).then(|| {
        view! { <li>{format!("It would gain from {}.", format::list(wishes.into_iter().map(Need::describe).collect()))}</li> }
    });
    view! { <ul class="run-notes" tabindex="0">{lines}{wishes}</ul> }.into_any()
}

pub(super) fn whole_party(party: &[Fighter]) -> AnyView {
    party
        .iter()
        .map(|member| view! { <div class="run-card">{fighter_card(member)}</div> })
        .collect_view()
        .into_any()
}
