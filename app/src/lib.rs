//! The stage, its windows and the doors' signatures.
//!
//! The server compiles only [`doors`]. Everything else runs in the browser, one folder for each
//! scene or window, over the `ui` kit and one `state`.

pub mod doors;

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
        mod menu;
        mod odds;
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
