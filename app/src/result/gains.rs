//! The XP bars of a victory.

use engine::codex::Codex;
use engine::tower::XpGain;
use leptos::prelude::*;

use crate::session::Game;
use crate::ui::{Bar, Looks, Tile, earner_looks, format};

#[component]
pub fn Gains(gains: Vec<XpGain>) -> impl IntoView {
    let game = Game::get();
    let account = game.account.read_untracked();
    let rows = gains
        .into_iter()
        .filter_map(|gain| Some(row(game.codex, earner_looks(game.codex, &account, gain.earner)?, gain)));
    view! { <ul class="gains" tabindex="0" aria-label="Experience">{rows.collect_view()}</ul> }
}

fn row(codex: &Codex, looks: Looks, gain: XpGain) -> AnyView {
    let (before, after) = (codex.progress(gain.before), codex.progress(gain.after));
    let levelled = after.level > before.level;
    let from = if levelled { 0.0 } else { before.share() };
    view! {
        <li style=format!("--from:{from:.4}")>
            <Tile src=looks.tile grade=looks.grade />
            <div>
                <p>
                    <b>{looks.name}</b>
                    <span>{format!("Lv {}", after.level)}</span>
                    {levelled.then(|| view! { <em>"Level up"</em> })}
                    <ins>{format!("+{} XP", format::count(gain.after - gain.before))}</ins>
                </p>
                <Bar kind="xp" share=after.share() />
            </div>
        </li>
    }
    .into_any()
}
