//! The window that is open over the scene. The windows' code is downloaded ahead of need, but
//! not before a new player's first battle is over.

use leptos::prelude::*;
use wasm_split_helpers::wasm_split;

use super::lazy::{Lazy, Loaded};
use super::runs::RunsWindow;
use crate::autoplay::Strip;
use crate::bag::{BagWindow, KeptFilters};
use crate::breeding::BreedingWindow;
use crate::codex::CodexWindow;
use crate::devour::DevourWindow;
use crate::equipment::{Equipment, GradingWindow};
use crate::findings::FindingsWindow;
use crate::floor_map::FloorMap;
use crate::menu::Menu;
use crate::navigation::{Navigation, WindowId};
use crate::nickname::NicknameWindow;
use crate::pvp::{ArenaWindow, RankingsWindow, TrophyWall};
use crate::report::{ReportDraft, ReportWindow};
use crate::session::Game;
use crate::settings::SettingsWindow;
use crate::shop::Shop;

#[component]
pub fn Windows() -> impl IntoView {
    let navigation = Navigation::get();
    provide_context(KeptFilters::default());
    ReportDraft::provide();
    let close = Callback::new(move |()| navigation.window.set(None));
    let windows = Lazy::new(|| Box::pin(load_windows()));
    let (game, battles) = (Game::get(), Game::get().select(|account| account.climb.battles));
    let is_due = Memo::new(move |was_due| {
        let battles_over = battles.get().saturating_sub(game.shown_fight.get().is_some().into());
        was_due == Some(&true) || battles_over > 0 || navigation.in_strip.get()
    });
    Effect::new(move || {
        if is_due.get() {
            windows.prefetch();
        }
    });
    let window = move || {
        let window = navigation.window.get()?;
        windows.get(move || close.run(())).map(|part| (part.window)(window, close))
    };
    view! { {window}{move || windows.if_loaded().map(|part| (part.layers)())} }
}

#[derive(Clone, Copy)]
struct Part {
    window: fn(WindowId, Callback<()>) -> AnyView,
    /// Those that lie over any window.
    layers: fn() -> AnyView,
}

#[wasm_split(windows, fallible)]
fn load_windows() -> Loaded<Part> {
    Ok(Part {
        window: draw,
        layers: || view! { <GradingWindow /><DevourWindow /><NicknameWindow /><Strip /> }.into_any(),
    })
}

fn draw(window: WindowId, close: Callback<()>) -> AnyView {
    match window {
        WindowId::Menu => view! { <Menu close /> }.into_any(),
        WindowId::Equipment => view! { <Equipment close /> }.into_any(),
        WindowId::FloorMap => view! { <FloorMap close /> }.into_any(),
        WindowId::Bag(bag) => view! { <BagWindow bag close /> }.into_any(),
        WindowId::Breeding => view! { <BreedingWindow close /> }.into_any(),
        WindowId::Codex(opens_on) => view! { <CodexWindow opens_on close /> }.into_any(),
        WindowId::Arena => view! { <ArenaWindow close /> }.into_any(),
        WindowId::Runs(page) => view! { <RunsWindow page close /> }.into_any(),
        WindowId::Rankings => view! { <RankingsWindow close /> }.into_any(),
        WindowId::Trophies => view! { <TrophyWall close /> }.into_any(),
        WindowId::Report => view! { <ReportWindow close /> }.into_any(),
        WindowId::Findings => view! { <FindingsWindow close /> }.into_any(),
        WindowId::Shop => view! { <Shop close /> }.into_any(),
        WindowId::Settings(section) => view! { <SettingsWindow section close /> }.into_any(),
    }
}
