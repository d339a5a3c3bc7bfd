//! The window that is open over the scene.

use leptos::prelude::*;

use crate::bag::{BagWindow, KeptFilters};
use crate::breeding::BreedingWindow;
use crate::codex::CodexWindow;
use crate::equipment::Equipment;
use crate::floor_map::FloorMap;
use crate::menu::Menu;
use crate::navigation::{Navigation, WindowId};
use crate::pvp::{ArenaWindow, RankingsWindow, TrophyWall};
use crate::report::{ReportDraft, ReportWindow};
use crate::settings::SettingsWindow;
use crate::shop::Shop;

#[component]
pub fn Windows() -> impl IntoView {
    let navigation = Navigation::get();
    provide_context(KeptFilters::default());
    ReportDraft::provide();
    let close = Callback::new(move |()| navigation.window.set(None));
    move || {
        navigation.window.get().map(|window| match window {
            WindowId::Menu => view! { <Menu close /> }.into_any(),
            WindowId::Equipment => view! { <Equipment close /> }.into_any(),
            WindowId::FloorMap => view! { <FloorMap close /> }.into_any(),
            WindowId::Bag(bag) => view! { <BagWindow bag close /> }.into_any(),
            WindowId::Breeding => view! { <BreedingWindow close /> }.into_any(),
            WindowId::Codex(opens_on) => view! { <CodexWindow opens_on close /> }.into_any(),
            WindowId::Arena => view! { <ArenaWindow close /> }.into_any(),
            WindowId::Rankings => view! { <RankingsWindow close /> }.into_any(),
            WindowId::Trophies => view! { <TrophyWall close /> }.into_any(),
            WindowId::Report => view! { <ReportWindow close /> }.into_any(),
            WindowId::Shop => view! { <Shop close /> }.into_any(),
            WindowId::Settings(section) => view! { <SettingsWindow section close /> }.into_any(),
        })
    }
}
