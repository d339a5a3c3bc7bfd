//! A class soul.

use engine::gear::Loadout;
use engine::tower::Earner;
use engine::units::ClassId;
use leptos::prelude::*;

use super::parts::{Heading, move_text};
use crate::advancement::AdvanceArrow;
use crate::session::Game;
use crate::ui::art::{self, Size};
use crate::ui::{Bar, Radar, format};

#[component]
pub fn ClassSheet(class: ClassId, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    let game = Game::get();
    let codex = game.codex;
    let soul = game.select(move |account| account.hero.classes.get(&class).copied());
    let moves = game.select(move |account| {
        let loadout = Loadout::of(codex, account).ok().filter(|loadout| loadout.class.id == class);
        loadout.map(|loadout| loadout.hero_moves())
    });
    let moves = move || {
        let rows = moves
            .get()?
            .into_iter()
            .map(|known| view! { <div class="sheet-text">{move_text(&known, 1.0)}</div> });
        Some(view! { <h4>"Moves"</h4>{rows.collect_view()} })
    };
    let sheet = move || {
        let (soul, row) = (soul.get()?, codex.class(class)?);
        let (stage, ultimate) = (&row.stages[soul.stage.index()], &row.ultimates[soul.stage.index()]);
        let progress = codex.progress(soul.xp);
        let boost = (codex.rules.class_soul_multiplier(soul.grade) - 1.0) * 100.0;
        let facts = format!("Class soul · Stage {} · Level {}", soul.stage, progress.level);
        let next = soul.stage.next().zip(stage.advances_at).map(|(next, level)| {
            view! {
                <h4>{format!("As {}, from level {level}", row.stages[next.index()].name)}</h4>
                <div class="sheet-text">{move_text(&row.ultimates[next.index()].action, 1.0)}</div>
            }
        });
        Some(view! {
            <Heading picture=art::class(class, soul.stage, Size::Full) name=stage.name.clone() grade=Some(soul.grade) facts>
                <AdvanceArrow who=Earner::Class(class) />
            </Heading>
            <Bar kind="xp" share=progress.share() />
            <div class="sheet-body" tabindex="0">
                <div class="sheet-stats">
                    <Radar nature=stage.into() />
                    <div>
                        <p class="sheet-flavor">{stage.description.as_str()}</p>
                        <p>{format!("Its grade adds {boost:.1}% to Attack, Defense and HP.")}</p>
                        <p>{format::arena_health(codex, row)}"."</p>
                    </div>
                </div>
                {moves}
                <h4>{format!("Ultimate, from level {}", ultimate.level)}</h4>
                <div class="sheet-text">{move_text(&ultimate.action, 1.0)}</div>
                {next}
            </div>
        })
    };
    view! { <article class="sheet">{sheet}{children.map(|children| children())}</article> }
}
