//! The Legal & Support section.

use leptos::prelude::*;

use super::Row;

const LEGAL_PAGES: [(&str, &str, &str); 3] = [
    ("Help", "How to climb, and how to keep your account.", "/help"),
    ("Privacy", "What is kept about you, and for how long.", "/privacy"),
    ("Terms", "The rules of this server.", "/terms"),
];

#[component]
pub fn Legal() -> impl IntoView {
    let page = |(name, note, path): (&'static str, &'static str, &'static str)| {
        view! { <Row name note><a class="plate button" href=path target="_blank">"Read"</a></Row> }
    };
    view! {
        {LEGAL_PAGES.map(page)}
        <Row name="Version" note=""><b>{env!("CARGO_PKG_VERSION")}</b></Row>
    }
}
