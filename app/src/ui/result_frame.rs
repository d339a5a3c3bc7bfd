//! The frame in which a battle or a match ends.

use leptos::prelude::*;

use super::{Button, Corners, Crest, Shell, on_key};

/// Enter and Space leave it, unless a window lies over it.
#[component]
pub fn ResultFrame(
    title: &'static str,
    won: bool,
    /// What a screen reader says after the title.
    #[prop(into)]
    summary: String,
    #[prop(into)] leave: Callback<()>,
    #[prop(optional, into)] replay: Option<Callback<()>>,
    /// It is a boss's, and its hoard opens piece by piece until the frame is clicked.
    #[prop(optional)]
    hoard: bool,
    children: Children,
) -> impl IntoView {
    let shell = Shell::get();
    shell.announce(format!("{title}. {summary}"));
    on_key(move |key| {
        (matches!(key, "enter" | " ") && !untrack(|| shell.is_covered())).then(|| leave.run(())).is_some()
    });
    let is_opening = RwSignal::new(hoard);
    view! {
        <div class="scrim" on:click=move |_| is_opening.set(false)>
            <section class="plate result" class:victory=won class:defeat=!won class:hoard=hoard class:opening=is_opening role="dialog" aria-label=title>
                <Corners size=130 />
                <Crest width=320 />
                <h2>{title}</h2>
                {children()}
                <Button class="primary result-continue" anchor="result-continue" on_press=leave attr:data-next=""><Corners size=52 />"Continue"</Button>
                {replay.map(|replay| view! { <Button class="result-share" anchor="result-share" on_press=replay>"Replay"</Button> })}
            </section>
        </div>
    }
}
