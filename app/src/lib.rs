//! The stage and its windows, for the browser only.
//!
//! Imports run one way: the `ui` kit, then the `session`, then a module for each scene or window, which
//! holds its own state, and last the `stage` that arranges them.

#![cfg(target_family = "wasm")]

mod account_api;
mod account_notice;
mod advancement;
mod advice;
mod autoplay;
mod bag;
mod battle;
mod breeding;
mod browser;
mod ceremony;
mod codex;
mod creation;
mod devour;
mod dossier;
mod equipment;
mod findings;
mod floor;
mod floor_map;
mod gamepad;
mod journal;
mod lessons;
mod menu;
mod navigation;
mod nickname;
mod odds;
mod presentation;
mod pvp;
mod recap;
mod report;
mod result;
mod runs;
mod session;
mod settings;
mod sheet;
mod shop;
mod sound;
mod stage;
mod storage;
mod travel;
mod ui;
