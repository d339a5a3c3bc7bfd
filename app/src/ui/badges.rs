//! The badges of a creature's types.

use engine::units::Type;
use leptos::prelude::*;

use super::Icon;

#[component]
pub fn TypeBadges(types: Vec<Type>) -> impl IntoView {
    let badge = |kind: Type| {
        view! { <span class="chip"><Icon name=format!("type-{}", kind.word().to_lowercase()) />{kind.word()}</span> }
    };
    view! { <span class="chips">{types.into_iter().map(badge).collect_view()}</span> }
}
