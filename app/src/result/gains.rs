//! The XP bars of a victory.

use engine::account::Account;
use engine::codex::Codex;
use engine::tower::{Earner, XpGain};
use leptos::prelude::*;

use crate::session::Game;
use crate::ui::art::{self, Size};
use crate::ui::{Bar, Looks, Tile, format};

#[component]
pub fn Gains(gains: Vec<XpGain>) -> impl IntoView {
    let game = Game::get();
    let account = game.account.read_untracked();
    let rows = gains
        .into_iter()
        .filter_map(|gain| Some(row(game.codex, looks(game.codex, &account, gain.earner)?, gain)));
    view! { <ul class="gains">{rows.collect_view()}</ul> }
}

fn looks(codex: &Codex, account: &Account, earner: Earner) -> Option<Looks> {
    match earner {
        Earner::Creature(uid) => Some(Looks::of(codex, &account.things.get(&uid)?.kind)),
        Earner::Class(class) => {
            let soul = account.hero.classes.get(&class)?;
            let name = codex.class(class)?.stages[soul.stage.index()].name.clone();
            Some(Looks { name, tile: art::class(class, soul.stage, Size::Tile), grade: Some(soul.grade) })
        }
    }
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
