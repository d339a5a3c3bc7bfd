//! A move, written out in full.

use engine::effect::Move;
use leptos::prelude::*;

use super::Icon;

/// `potency` is its user's.
pub fn move_card(known: &Move, potency: f64) -> AnyView {
    let power = known.is_attack().then(|| format!("Power {}", known.power));
    let cooldown = (known.cooldown > 0).then(|| format!("Cooldown {}", known.cooldown));
    let figures: Vec<_> = [power, cooldown].into_iter().flatten().collect();
    let text = [Some(known.describe(potency)), known.describe_synergy(potency), known.describe_anti()];
    let text: Vec<_> = text.into_iter().flatten().collect();
    view! {
        <div class="move-card">
            <p><Icon name=known.vfx.word() /><b>{known.name.clone()}</b><span>{figures.join(" · ")}</span></p>
            <small>{text.join(" ")}</small>
        </div>
    }
    .into_any()
}
