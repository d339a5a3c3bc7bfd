//! A move, written out in full.

use engine::effect::Move;
use leptos::prelude::*;

use super::{Icon, format};

/// `potency` is its user's.
pub fn move_card(known: &Move, potency: f64) -> AnyView {
    let (figures, text) = format::move_lines(known, potency);
    view! {
        <div class="move-card">
            <p><Icon name=known.vfx.word() /><b>{known.name.clone()}</b><span>{figures}</span></p>
            <small>{text}</small>
        </div>
    }
    .into_any()
}

/// Its name alone, with the rest in a tooltip.
pub fn move_chip(known: &Move, potency: f64) -> AnyView {
    let (figures, effects) = format::move_lines(known, potency);
    let tip = format!("{figures}\n{effects}").trim().to_owned();
    view! { <span class="chip" data-tip=tip><Icon name=known.vfx.word() />{known.name.clone()}</span> }
        .into_any()
}
