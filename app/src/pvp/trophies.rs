//! The Trophy Wall, and the toast for a new achievement.

use engine::account::Account;
use engine::codex::{Achievement, Codex};
use leptos::prelude::*;

use crate::session::Game;
use crate::ui::{Bar, Icon, Window, format};

const HELP: &str =
    "Each is awarded once, the moment that you earn it. Badges also show on your public profile.";

#[component]
pub fn TrophyWall(close: Callback<()>) -> impl IntoView {
    let Game { codex, account, .. } = Game::get();
    let group = move |(title, badges): (&'static str, bool)| {
        let account = account.read_untracked();
        let rows = || codex.achievements.iter().filter(|row| row.badge == badges);
        let earned = rows().filter(|row| account.feats.earned.contains_key(&row.id)).count();
        let trophies: Vec<_> = rows().map(|row| trophy(codex, &account, row)).collect();
        view! { <h3 class="eyebrow">{title}<b>{format!("{earned} / {}", trophies.len())}</b></h3><ul>{trophies}</ul> }
    };
    view! {
        <Window title="Trophy wall" class="trophies" help=HELP close>
            <div class="trophy-shelves" tabindex="0">{[("Badges", true), ("Achievements", false)].map(group)}</div>
        </Window>
    }
}

fn trophy(codex: &Codex, account: &Account, row: &'static Achievement) -> AnyView {
    let (earned, (count, goal)) = (account.feats.earned.contains_key(&row.id), row.progress(codex, account));
    let progress = (!earned && goal > 1).then(|| {
        view! { <Bar kind="xp" share=f64::from(count) / f64::from(goal)>{format!("{} / {}", format::count(count), format::count(goal))}</Bar> }
    });
    let tint = row.grade.map(crate::ui::grade_class).unwrap_or_default();
    view! {
        <li class=format!("trophy {tint}") class:earned=earned data-anchor=format!("trophy-{}", row.id)>
            <span class="medallion" role="img" aria-label=if earned { "Earned" } else { "Not earned" }><Icon name=row.icon.as_str() /></span>
            <div><b>{row.name.as_str()}</b><small>{row.description.as_str()}</small>{progress}</div>
        </li>
    }
    .into_any()
}

/// Names the latest achievement of this visit for a few seconds. The style sheet takes it away.
#[component]
pub fn TrophyToast() -> impl IntoView {
    let game = Game::get();
    let latest =
        |account: &Account| account.feats.earned.iter().max_by_key(|(_, at)| **at).map(|(id, _)| id.clone());
    let (on_load, latest) = (latest(&game.account.read_untracked()), game.select(latest));
    let news = move || {
        latest.get().filter(|id| Some(id) != on_load.as_ref()).and_then(|id| game.codex.achievement(&id))
    };
    // Keyed, so that each is a new element and plays its animation afresh.
    view! {
        <For each=news key=|row| row.order let(row)>
            <div class="plate trophy earned trophy-toast">
                <span class="medallion"><Icon name=row.icon.as_str() /></span>
                <div><span class="eyebrow">{if row.badge { "Badge" } else { "Achievement" }}</span><b>{row.name.as_str()}</b></div>
            </div>
        </For>
    }
}
