//! Whose work the game draws on.

use leptos::prelude::*;

use super::Page;
use super::parts::{columns, link, panel};

/// The licence asks for this wherever the pictures are shown.
pub(super) fn glyph_credit() -> AnyView {
    view! {
        "Pictures are modified from glyphs by Lorc, Delapouite and the other artists of "
        {link("https://game-icons.net/about.html#authors", "game-icons.net")}", under "
        {link("https://creativecommons.org/licenses/by/3.0/", "CC BY 3.0")}"."
    }
    .into_any()
}

pub async fn page() -> Page {
    let fonts = view! {
        <p>
            {link("/fonts/cinzel-OFL.txt", "Cinzel")}" by Natanael Gama and "
            {link("/fonts/alegreya-OFL.txt", "Alegreya")}" by Huerta Tipográfica, under the SIL Open Font License 1.1."
        </p>
    };
    let code = view! {
        <p>"The game is built on open-source Rust crates. "{link("/licences.txt", "Their licences")}" name each one."</p>
    };
    let panels = vec![
        panel("Glyphs", view! { <p>{glyph_credit()}</p> }.into_any()),
        panel("Type", fonts.into_any()),
        panel("Code", code.into_any()),
    ];
    Page::new("Credits", columns(panels))
}
