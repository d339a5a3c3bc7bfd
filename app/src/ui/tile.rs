//! Small pictures.

use engine::units::{Currency, Grade};
use leptos::prelude::*;

use super::{Aura, art, format, grade_class};

/// A square picture in its grade's colours. It is `--tile` wide, and children lie over it.
#[component]
pub fn Tile(
    src: String,
    #[prop(optional_no_strip)] grade: Option<Grade>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    view! {
        <span class=format!("tile {}", grade.map(grade_class).unwrap_or_default())>
            <Aura grade />
            <img loading="lazy" src=src alt=grade.map_or("", Grade::word) draggable="false" />
            {children.map(|children| children())}
        </span>
    }
}

/// A sum of one currency, inline.
#[component]
pub fn Amount(currency: Currency, amount: u64) -> impl IntoView {
    view! {
        <span class="amount">
            <img src=art::currency(currency) alt="" />
            {format!("{} {currency}", format::count(amount))}
        </span>
    }
}
