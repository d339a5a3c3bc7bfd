//! A creature's types and name plate, and the marks on a tile.

use engine::codex::Line;
use engine::units::{Level, Stage, Type, Types};
use leptos::prelude::*;

use super::Icon;

fn type_icon(kind: Type) -> AnyView {
    view! { <Icon name=format!("type-{}", kind.word().to_lowercase()) /> }.into_any()
}

#[component]
pub fn TypeBadges(types: Vec<Type>) -> impl IntoView {
    let badge = |kind: Type| view! { <span class="chip">{type_icon(kind)}{kind.word()}</span> };
    view! { <span class="chips">{types.into_iter().map(badge).collect_view()}</span> }
}

/// The badges without their words, for a narrow place.
pub fn type_medals(types: Types) -> AnyView {
    let medal = |kind: Type| view! { <span class="type-medal" role="img" aria-label=kind.word()>{type_icon(kind)}</span> };
    types.iter().map(medal).collect_view().into_any()
}

/// `Thornback line · Stage 1`.
pub fn lineage(line: &Line, stage: Stage) -> String {
    format!("{} line · Stage {stage}", line.name())
}

/// Shows while its parent, of the class `has-name-plate`, is pointed at or holds the focus.
#[component]
pub fn NamePlate(line: &'static Line, stage: Stage, level: Level, mutant: bool) -> impl IntoView {
    let form = &line.forms[stage.index()];
    view! {
        <div class="plate name-plate">
            <p><b>{form.name.as_str()}</b>{format!("Lv {level}")}</p>
            <small>{mutant.then_some("Mutant · ")}{format!("{} · Rarity {}", lineage(line, stage), form.rarity)}</small>
            <TypeBadges types=form.type_list().collect() />
        </div>
    }
}

/// For a corner of the tile of a piece that beats what is worn.
pub fn upgrade_mark() -> AnyView {
    const MEANING: &str = "Better than what you wear";
    view! { <b class="upgrade-mark" data-anchor="upgrade-mark" role="img" aria-label=MEANING data-tip=MEANING /> }.into_any()
}

/// For a corner of a picture of a wanted line.
pub fn wanted_mark() -> AnyView {
    view! { <b class="wanted-mark" data-anchor="wanted-mark" role="img" aria-label="Wanted"><Icon name="exposed" /></b> }.into_any()
}
