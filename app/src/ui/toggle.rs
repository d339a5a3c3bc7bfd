//! A tab or option that is on or off.

use leptos::prelude::*;

/// With the class `tab`, inside a `tabs` row, it is drawn as a tab.
#[component]
pub fn Toggle(
    #[prop(into)] label: String,
    #[prop(optional, into)] class: String,
    #[prop(into)] on: Signal<bool>,
    #[prop(into)] press: Callback<()>,
) -> impl IntoView {
    view! {
        <button type="button" class=format!("toggle {class}") aria-pressed=move || on.get().to_string() on:click=move |_| press.run(())>
            {label}
        </button>
    }
}
