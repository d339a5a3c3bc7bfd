//! The frame in which a battle or a match ends.

use leptos::prelude::*;

use super::{Button, Corners, Crest, Shell, on_key};

/// Enter and Space leave it, unless a window lies over it.
#[component]
pub fn ResultFrame(
    title: &'static str,
    won: bool,
    #[prop(into)] leave: Callback<()>,
    #[prop(optional, into)] replay: Option<Callback<()>>,
    children: Children,
) -> impl IntoView {
    let shell = Shell::get();
    on_key(move |key| {
        (matches!(key, "enter" | " ") && !untrack(|| shell.is_covered())).then(|| leave.run(())).is_some()
    });
    view! {
        <div class="scrim">
            <section class="plate result" class:victory=won class:defeat=!won role="dialog" aria-label=title>
                <Corners size=130 />
                <Crest width=320 />
                <h2>{title}</h2>
                {children()}
                <Button class="primary result-continue" anchor="result-continue" on_press=leave><Corners size=52 />"Continue"</Button>
                {replay.map(|replay| view! { <Button class="result-share" anchor="result-share" on_press=replay>"Replay"</Button> })}
            </section>
        </div>
    }
}
