//! One class on offer: its hero, radar, starters and weapons.

use engine::codex::{Class, Codex};
use engine::units::{Grade, Stage, Tier};
use leptos::prelude::*;

use crate::ui::art::{self, Size};
use crate::ui::{Corners, Radar, Tile, rarity_class};

#[component]
pub fn ClassCard(
    codex: &'static Codex,
    class: &'static Class,
    #[prop(into)] choose: Callback<()>,
) -> impl IntoView {
    let first = &class.stages[0];
    let path = class.stages.each_ref().map(|stage| stage.name.as_str()).join(" › ");
    let starters = class.starters.into_iter().flatten().filter_map(|id| codex.roster.form(id)).map(|form| {
        let types = form.type_list().map(|kind| kind.word()).collect::<Vec<_>>().join(", ");
        view! {
            <span class=format!("class-kit {}", rarity_class(form.rarity)) data-tip=form.description.as_str()>
                <Tile src=art::creature(form.id, false, Size::Tile) />
                <span><b>{form.name.as_str()}</b><small>{types}</small></span>
            </span>
        }
    });
    let weapons = codex.catalog.weapons(class.id, Tier::MIN).into_iter().flatten().map(|base| {
        let implicit =
            codex.rules.implicit(base, Grade::Worn).map(|(stat, value)| format!("+{value} {stat}"));
        view! {
            <span class="class-kit" data-tip=base.flavor.as_str()>
                <Tile src=art::item(base) grade=Some(Grade::Worn) />
                <span><b>{base.name.as_str()}</b><small>{implicit}</small></span>
            </span>
        }
    });
    let ultimate = &class.ultimates[0];
    view! {
        <button type="button" class="plate class-card" data-anchor=format!("class-{}", class.id) data-next="" on:click=move |_| choose.run(())>
            <Corners size=96 />
            <img class="class-hero" src=art::class(class.id, Stage::MIN, Size::Full) alt="" />
            <Radar nature=first.into() />
            <strong class="class-name">{first.name.as_str()}</strong>
            <span class="class-path">{path}</span>
            <span class="class-story">{first.description.as_str()}</span>
            <span class="class-kits">{starters.collect_view()}{weapons.collect_view()}</span>
            <span class="class-ultimate" data-tip=ultimate.action.describe(1.0)>
                {format!("Ultimate at level {}: ", ultimate.level)}<b>{ultimate.action.name.as_str()}</b>
            </span>
        </button>
    }
}
