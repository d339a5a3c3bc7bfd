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
