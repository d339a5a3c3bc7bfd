//! A bar that fills by transform alone.

use leptos::prelude::*;

use super::format;

/// `kind` is `ally`, `foe` or `xp`. Children are written across it.
#[component]
pub fn Bar(
    kind: &'static str,
    #[prop(into)] share: Signal<f64>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let is_bare = children.is_none();
    view! {
        <span class=format!("bar bar-{kind}") role=is_bare.then_some("img") aria-label=move || is_bare.then(|| format::share(share.get())) style=move || format!("--share:{:.4}", share.get().clamp(0.0, 1.0))>
            <i class="bar-trail" />
            <i class="bar-fill" />
            {children.map(|children| view! { <b>{children()}</b> })}
        </span>
    }
}
