//! The credits.

use leptos::prelude::*;

#[component]
pub fn Credits() -> impl IntoView {
    let link = |text: &'static str, address: &'static str| view! { <a href=address target="_blank" rel="noreferrer">{text}</a> };
    view! {
        <div class="credits">
            <h4 class="eyebrow">"Glyphs"</h4>
            <p>
                "Creatures, items and icons are modified from glyphs by Lorc, Delapouite and the other artists of "
                {link("game-icons.net", "https://game-icons.net/about.html#authors")}", under "
                {link("CC BY 3.0", "https://creativecommons.org/licenses/by/3.0/")}"."
            </p>
            <h4 class="eyebrow">"Type"</h4>
            <p>
                "Cinzel by Natanael Gama, and Alegreya by Huerta Tipográfica, under the "
                {link("SIL Open Font License 1.1", "https://openfontlicense.org")}"."
            </p>
            <h4 class="eyebrow">"Code"</h4>
            <p>"Open-source Rust crates, under "{link("their licences", "/licences.txt")}"."</p>
            <p class="credits-version">{concat!("Herumon Tower ", env!("CARGO_PKG_VERSION"))}</p>
        </div>
    }
}
