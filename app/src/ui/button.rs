//! A plate that can be pressed, or says why it cannot.

use engine::refusal::OPENS_AT;
use leptos::ev::MouseEvent;
use leptos::prelude::*;

use super::Shell;

/// While `objection` holds a reason the button is dimmed, and hovering or pressing it gives the reason.
/// A system's lock is also written on it.
#[component]
pub fn Button(
    #[prop(into)] on_press: Callback<()>,
    #[prop(optional)] class: &'static str,
    #[prop(optional, into)] anchor: Option<String>,
    /// The accessible name, for a button that shows only an icon.
    #[prop(optional)]
    label: Option<&'static str>,
    #[prop(optional, into)] objection: Option<Signal<Option<String>>>,
    /// Ignores the second click of a double click, for a button that could act again at once.
    #[prop(optional)]
    once: bool,
    children: Children,
) -> impl IntoView {
    let shell = Shell::get();
    let objection = Memo::new(move |_| objection.and_then(|objection| objection.get()));
    let press = move |event: MouseEvent| match objection.get_untracked() {
        _ if once && event.detail() == 2 => {}
        Some(reason) => shell.notify(reason),
        None => on_press.run(()),
    };
    let lock = move || {
        objection
            .get()
            .filter(|reason| reason.starts_with(OPENS_AT))
            .map(|lock| view! { <small class="lock-tag">{lock}</small> })
    };
    view! {
        <button
            type="button"
            class=format!("plate button {class}")
            data-anchor=anchor
            data-tip=move || objection.get().or(label.map(str::to_owned))
            aria-label=label
            aria-disabled=move || objection.read().is_some().then_some("true")
            on:click=press
        >
            {children()}
            {lock}
        </button>
    }
}
