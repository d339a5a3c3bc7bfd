//! The menu, and the windows that it opens.

use engine::account::Bag;
use engine::units::{FormId, System};
use leptos::prelude::*;

use crate::bag::{BagWindow, KeptFilters};
use crate::breeding::BreedingWindow;
use crate::codex::CodexWindow;
use crate::equipment::Equipment;
use crate::floor_map::FloorMap;
use crate::pvp::{ArenaWindow, RankingsWindow, TrophyWall};
use crate::report::{Desk, ReportWindow};
use crate::settings::{Section, SettingsWindow};
use crate::shop::Shop;
use crate::state::Game;
use crate::ui::{Button, Corners, Icon, Window};

/// A window that fills the stage. One is open at a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pane {
    Menu,
    Equipment,
    FloorMap,
    Bag(Bag),
    Breeding,
    /// Opened on an entry, or on the zones.
    Codex(Option<FormId>),
    Arena,
    Rankings,
    Trophies,
    Shop,
    Report,
    Settings(Section),
}

struct Entry {
    /// `None` goes back to the game.
    opens: Option<Pane>,
    label: &'static str,
    icon: &'static str,
    anchor: &'static str,
    system: Option<System>,
}

const ENTRIES: &[Entry] = &[
    Entry { opens: None, label: "Game", icon: "game", anchor: "menu-game", system: None },
    Entry { opens: Some(Pane::FloorMap), label: "Floor map", icon: "map", anchor: "menu-map", system: None },
    Entry {
        opens: Some(Pane::Bag(Bag::Inventory)),
        label: "Inventory",
        icon: "inventory",
        anchor: "menu-inv",
        system: None,
    },
    Entry {
        opens: Some(Pane::Bag(Bag::Souls)),
        label: "Soul bag",
        icon: "soul-bag",
        anchor: "menu-souls",
        system: None,
    },
    Entry {
        opens: Some(Pane::Equipment),
        label: "Equipment",
        icon: "equipment",
        anchor: "menu-equip",
        system: None,
    },
    Entry {
        opens: Some(Pane::Breeding),
        label: "Breeding",
        icon: "breeding",
        anchor: "menu-breed",
        system: Some(System::Breeding),
    },
    Entry {
        opens: Some(Pane::Codex(None)),
        label: "Codex",
        icon: "codex",
        anchor: "menu-codex",
        system: None,
    },
    Entry {
        opens: Some(Pane::Arena),
        label: "PvP arena",
        icon: "party",
        anchor: "menu-pvp",
        system: Some(System::AutoPvp),
    },
    Entry {
        opens: Some(Pane::Rankings),
        label: "Rankings",
        icon: "power",
        anchor: "menu-rankings",
        system: None,
    },
    Entry {
        opens: Some(Pane::Shop),
        label: "Premium shop",
        icon: "incense",
        anchor: "menu-shop",
        system: None,
    },
    Entry {
        opens: Some(Pane::Settings(Section::Audio)),
        label: "Settings",
        icon: "cog",
        anchor: "menu-settings",
        system: None,
    },
    Entry {
        opens: Some(Pane::Report),
        label: "Report a bug",
        icon: "type-insect",
        anchor: "menu-report",
        system: None,
    },
    Entry {
        opens: Some(Pane::Trophies),
        label: "Trophy wall",
        icon: "medal",
        anchor: "menu-trophies",
        system: None,
    },
];

/// The window behind the menu plate with this anchor.
pub fn opened_by(anchor: &str) -> Option<Pane> {
    ENTRIES.iter().find(|entry| entry.anchor == anchor)?.opens
}

#[component]
pub fn Windows() -> impl IntoView {
    let game = Game::get();
    provide_context(KeptFilters::default());
    Desk::provide();
    let close = Callback::new(move |()| game.pane.set(None));
    move || {
        game.pane.get().map(|pane| match pane {
            Pane::Menu => view! { <Menu close /> }.into_any(),
            Pane::Equipment => view! { <Equipment close /> }.into_any(),
            Pane::FloorMap => view! { <FloorMap close /> }.into_any(),
            Pane::Bag(bag) => view! { <BagWindow bag close /> }.into_any(),
            Pane::Breeding => view! { <BreedingWindow close /> }.into_any(),
            Pane::Codex(opens_on) => view! { <CodexWindow opens_on close /> }.into_any(),
            Pane::Arena => view! { <ArenaWindow close /> }.into_any(),
            Pane::Rankings => view! { <RankingsWindow close /> }.into_any(),
            Pane::Trophies => view! { <TrophyWall close /> }.into_any(),
            Pane::Report => view! { <ReportWindow close /> }.into_any(),
            Pane::Shop => view! { <Shop close /> }.into_any(),
            Pane::Settings(section) => view! { <SettingsWindow section close /> }.into_any(),
        })
    }
}

#[component]
fn Menu(close: Callback<()>) -> impl IntoView {
    let game = Game::get();
    let plates = ENTRIES.iter().map(move |entry| {
        let lock = Memo::new(move |_| game.lock_on(entry.system?));
        view! {
            <Button class="menu-plate" anchor=entry.anchor objection=lock on_press=move || game.pane.set(entry.opens)>
                <Corners size=48 />
                <Icon name=entry.icon />
                <span>{entry.label}</span>
            </Button>
        }
    });
    view! {
        <Window title="Menu" class="menu" help="Every part of the game is here. A grey plate names the floor that opens it." close>
            {plates.collect_view()}
        </Window>
    }
}
