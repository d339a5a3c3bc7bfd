//! The stage, its windows and the doors' signatures.
//!
//! The server compiles [`doors`], and what its own pages share with the stage. Everything else runs
//! in the browser, one folder for each scene or window, over the `ui` kit and one `state`.

pub mod art;
pub mod doors;
pub mod format;
pub mod looks;

cfg_if::cfg_if! {
    if #[cfg(feature = "browser")] {
        mod advancement;
        mod autoplay;
        mod bag;
        mod battle;
        mod bench;
        mod breeding;
        mod codex;
        mod connection;
        mod creation;
        mod devour;
        mod equipment;
        mod floor;
        mod floor_map;
        mod journal;
        mod lessons;
        mod membership;
        mod menu;
        mod odds;
        mod pvp;
        mod report;
        mod result;
        mod settings;
        mod sheet;
        mod shop;
        mod sound;
        mod stage;
        mod state;
        mod ui;
    }
}
