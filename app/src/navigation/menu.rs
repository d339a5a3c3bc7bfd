//! The menu's plates, and the window behind each.

use engine::codex::{Bag, Codex, DUEL, RunMode, TRIAL};
use engine::units::System;

use super::{RunsPage, Section, WindowId};

pub struct MenuEntry {
    /// `None` goes back to the game.
    pub opens: Option<WindowId>,
    pub label: &'static str,
    pub icon: &'static str,
    pub anchor: &'static str,
    pub system: Option<System>,
}

pub const MENU: &[MenuEntry] = &[
    MenuEntry { opens: None, label: "Game", icon: "game", anchor: "menu-game", system: None },
    MenuEntry {
        opens: Some(WindowId::FloorMap),
        label: "Floor map",
        icon: "map",
        anchor: "menu-map",
        system: None,
    },
    MenuEntry {
        opens: Some(WindowId::Bag(Bag::Inventory)),
        label: "Inventory",
        icon: "inventory",
        anchor: "menu-inv",
        system: None,
    },
    MenuEntry {
        opens: Some(WindowId::Bag(Bag::Souls)),
        label: "Soul bag",
        icon: "soul-bag",
        anchor: "menu-souls",
        system: None,
    },
    MenuEntry {
        opens: Some(WindowId::Equipment),
        label: "Equipment",
        icon: "equipment",
        anchor: "menu-equip",
        system: None,
    },
    MenuEntry {
        opens: Some(WindowId::Breeding),
        label: "Breeding",
        icon: "breeding",
        anchor: "menu-breed",
        system: Some(System::Breeding),
    },
    MenuEntry {
        opens: Some(WindowId::Codex(None)),
        label: "Codex",
        icon: "codex",
        anchor: "menu-codex",
        system: None,
    },
    MenuEntry {
        opens: Some(WindowId::Runs(RunsPage::Trial)),
        label: "Daily Trial",
        icon: "bonus",
        anchor: "menu-trial",
        system: None,
    },
    MenuEntry {
        opens: Some(WindowId::Runs(RunsPage::Gauntlets)),
        label: "Gauntlets",
        icon: "den",
        anchor: "menu-gauntlets",
        system: None,
    },
    MenuEntry {
        opens: Some(WindowId::Runs(RunsPage::Duel)),
        label: "Draft duel",
        icon: "counter",
        anchor: "menu-duel",
        system: None,
    },
    MenuEntry {
        opens: Some(WindowId::Arena),
        label: "PvP arena",
        icon: "party",
        anchor: "menu-pvp",
        system: Some(System::AutoPvp),
    },
    MenuEntry {
        opens: Some(WindowId::Rankings),
        label: "Rankings",
        icon: "power",
        anchor: "menu-rankings",
        system: None,
    },
    MenuEntry {
        opens: Some(WindowId::Shop),
        label: "Premium shop",
        icon: "incense",
        anchor: "menu-shop",
        system: None,
    },
    MenuEntry {
        opens: Some(WindowId::Settings(Section::Audio)),
        label: "Settings",
        icon: "cog",
        anchor: "menu-settings",
        system: None,
    },
    MenuEntry {
        opens: Some(WindowId::Report),
        label: "Report a bug",
        icon: "type-insect",
        anchor: "menu-report",
        system: None,
    },
    MenuEntry {
        opens: Some(WindowId::Trophies),
        label: "Trophy wall",
        icon: "medal",
        anchor: "menu-trophies",
        system: None,
    },
];

/// The window behind the menu plate with this anchor.
pub fn opened_by(anchor: &str) -> Option<WindowId> {
    MENU.iter().find(|entry| entry.anchor == anchor)?.opens
}

impl MenuEntry {
    /// The run whose floor opens it.
    pub fn run_mode<'a>(&self, codex: &'a Codex) -> Option<&'a RunMode> {
        match self.opens? {
            WindowId::Runs(RunsPage::Trial) => codex.run_mode(TRIAL),
            WindowId::Runs(RunsPage::Duel) => codex.run_mode(DUEL),
            WindowId::Runs(RunsPage::Gauntlets) => codex.gauntlets().next(),
            _ => None,
        }
    }
}
