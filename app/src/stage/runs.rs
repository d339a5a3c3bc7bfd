//! The runs' windows and a duel's draft, whose code is downloaded when one of them is first opened.

use leptos::prelude::*;
use wasm_split_helpers::wasm_split;

use super::lazy::{Lazy, Loaded};
use crate::navigation::RunsPage;
use crate::runs::{self, DraftScene};

#[derive(Clone, Copy)]
struct Screens {
    window: fn(RunsPage, Callback<()>) -> AnyView,
    draft: fn() -> AnyView,
}

#[wasm_split(runs, fallible)]
fn load_screens() -> Loaded<Screens> {
    Ok(Screens { window: runs::window, draft: || view! { <DraftScene /> }.into_any() })
}

fn screens() -> Lazy<Screens> {
    Lazy::new(|| Box::pin(load_screens()))
}

#[component]
pub fn RunsWindow(page: RunsPage, close: Callback<()>) -> impl IntoView {
    let screens = screens();
    move || screens.get(move || _ = close.try_run(())).map(|screens| (screens.window)(page, close))
}

/// If it does not arrive, the clock makes the picks, and the duel still begins.
#[component]
pub fn DuelDraft() -> impl IntoView {
    let screens = screens();
    move || screens.get(|| ()).map(|screens| (screens.draft)())
}
