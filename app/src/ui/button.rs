//! A button, which gives its reason when it cannot be pressed.

use leptos::prelude::*;

use super::{Guard, ObjectionProp, Shell};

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
    #[prop(optional, into)] objection: Option<ObjectionProp>,
    /// What a press spends or destroys, for a button that does so without asking. It gets a [`Guard`].
    #[prop(optional, into)]
    spends: Option<Signal<String>>,
    children: Children,
) -> impl IntoView {
    let shell = Shell::get();
    let objection = Memo::new(move |_| objection.and_then(|objection| objection.0.get()));
    let guard = spends.map(Guard::new);
    let press = move |_| match objection.get_untracked() {
        Some(reason) => shell.notify(reason),
        None if guard.is_none_or(Guard::admit) => on_press.run(()),
        None => {}
    };
    let lock = move || {
        objection
            .get()
            .filter(|reason| reason.is_lock)
            .map(|lock| view! { <small class="lock-tag">{String::from(lock)}</small> })
    };
    view! {
        <button
            type="button"
            class=format!("plate button {class}")
            data-anchor=anchor
            data-tip=move || objection.get().map(String::from).or(label.map(str::to_owned))
            aria-label=label
            aria-disabled=move || (objection.read().is_some() || guard.is_some_and(Guard::is_settling)).then_some("true")
            on:click=press
        >
            {children()}
            {lock}
        </button>
    }
}
