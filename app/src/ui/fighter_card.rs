//! A fighter with its stats and every move.

use engine::battle::Fighter;
use leptos::prelude::*;

use super::art::{self, Size};
use super::{Icon, TypeBadges, format, move_card};

pub fn fighter_card(fighter: &Fighter) -> AnyView {
    let stats = [
        ("HP", fighter.max_hp),
        ("Attack", fighter.attack),
        ("Defense", fighter.defense),
        ("Speed", fighter.speed),
    ];
    let stats = stats.map(|(name, value)| view! { <li data-tip=name><Icon name=name.to_lowercase() />{format::stat(value)}</li> });
    view! {
        <article class="fighter-card" class:boss=fighter.is_boss>
            <img src=art::figure(&fighter.figure, Size::Full) alt="" />
            <h3>{fighter.name.clone()}</h3>
            <p>{format!("Lv {}", fighter.level)}<TypeBadges types=fighter.types.iter().collect() /></p>
            <ul>{stats}</ul>
            <div tabindex="0" role="group" aria-label="Moves">
                {fighter.ultimate.iter().chain(&fighter.moves).map(|known| move_card(known, fighter.potency)).collect_view()}
            </div>
        </article>
    }
    .into_any()
}
