//! The credits page.

use leptos::prelude::*;

use crate::kit::parts::{columns, link, panel};
use crate::kit::{Page, glyph_credit};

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
