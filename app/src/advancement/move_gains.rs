//! Learned and upgraded moves, the old beside the new. Nothing here waits to be dismissed.

use engine::advancement::{MoveGain, moves_gained};
use engine::effect::Move;
use engine::tower::XpGain;
use leptos::prelude::*;

use crate::session::Game;
use crate::ui::art::{self, Size};
use crate::ui::{Tile, move_card};

#[component]
pub fn MoveGains(gains: Vec<XpGain>) -> impl IntoView {
    let game = Game::get();
    let account = game.account.read_untracked();
    let learned = gains.into_iter().flat_map(|gain| moves_gained(game.codex, &account, gain));
    let rows: Vec<_> = learned.map(row).collect();
    (!rows.is_empty())
        .then(|| view! { <ul class="move-gains" data-anchor="move-gains" tabindex="0">{rows}</ul> })
}

fn row(MoveGain { learner, figure, potency, old, new }: MoveGain) -> AnyView {
    let what = if old.is_some() { "Move upgraded" } else { "Move learned" };
    view! {
        <li>
            <Tile src=art::figure(&figure, Size::Tile) />
            <p><b>{learner}</b><small>{what}</small></p>
            {move_change(old.as_deref(), &new, potency)}
        </li>
    }
    .into_any()
}

pub fn move_change(old: Option<&Move>, new: &Move, potency: f64) -> AnyView {
    let old = old
        .map(|old| view! { {move_card(old, potency)}<i class="becomes" role="img" aria-label="becomes" /> });
    view! { <div class="move-change">{old}{move_card(new, potency)}</div> }.into_any()
}
