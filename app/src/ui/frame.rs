//! Ornaments. Give an element the class `plate` for the slate and border that they sit on.

use leptos::prelude::*;

use super::art;

/// Four gilded corners, each `size` stage pixels wide.
#[component]
pub fn Corners(size: u16) -> impl IntoView {
    view! {
        <span class="corners" style=format!("--corner:{size}px") aria-hidden="true">
            <i /><i /><i /><i />
        </span>
    }
}

/// A flourish on the top edge, or with `below` on the bottom one.
#[component]
pub fn Crest(width: u16, #[prop(optional)] below: bool) -> impl IntoView {
    view! { <i class="crest" class:below=below style=format!("--crest:{width}px") aria-hidden="true" /> }
}

/// A glyph of `icons.csv` in the colour and size of the text around it.
#[component]
pub fn Icon(#[prop(into)] name: String) -> impl IntoView {
    view! { <i class="icon" style=format!("mask-image:url({})", art::icon(&name)) aria-hidden="true" /> }
}
