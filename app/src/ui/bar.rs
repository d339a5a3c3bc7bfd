//! A bar that fills by transform alone.

use leptos::prelude::*;

/// `kind` is `ally`, `foe` or `xp`. Children are written across it.
#[component]
pub fn Bar(
    kind: &'static str,
    #[prop(into)] share: Signal<f64>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    view! {
        <span class=format!("bar bar-{kind}") style=move || format!("--share:{:.4}", share.get().clamp(0.0, 1.0))>
            <i class="bar-trail" />
            <i class="bar-fill" />
            {children.map(|children| view! { <b>{children()}</b> })}
        </span>
    }
}
