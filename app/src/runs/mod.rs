//! The Daily Trial, gauntlets and draft duels: their entrances, and the screens between a run's fights.

mod board;
mod draft;
mod duel;
mod gauntlets;
mod paths;
mod rewards;
mod run;
mod start;
mod summary;
mod trial;

pub use duel::DraftScene;
use leptos::prelude::*;

use crate::navigation::RunsPage;

pub fn window(page: RunsPage, close: Callback<()>) -> AnyView {
    match page {
        RunsPage::Trial => view! { <trial::TrialWindow close /> }.into_any(),
        RunsPage::Gauntlets => view! { <gauntlets::GauntletsWindow close /> }.into_any(),
        RunsPage::Duel => view! { <duel::DuelWindow close /> }.into_any(),
        RunsPage::Latest => view! { <run::RunWindow close /> }.into_any(),
    }
}
