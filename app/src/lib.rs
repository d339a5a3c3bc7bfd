//! The stage, its windows and the doors' signatures.
//!
//! The server compiles only [`doors`]. Everything else runs in the browser, one folder for each
//! scene or window, over the `ui` kit and one `state`.

pub mod doors;

#[cfg(feature = "browser")]
mod advancement;
#[cfg(feature = "browser")]
mod bag;
#[cfg(feature = "browser")]
mod battle;
#[cfg(feature = "browser")]
mod bench;
#[cfg(feature = "browser")]
mod breeding;
#[cfg(feature = "browser")]
mod codex;
#[cfg(feature = "browser")]
mod creation;
#[cfg(feature = "browser")]
mod credits;
#[cfg(feature = "browser")]
mod devour;
#[cfg(feature = "browser")]
mod equipment;
#[cfg(feature = "browser")]
mod floor;
#[cfg(feature = "browser")]
mod floor_map;
#[cfg(feature = "browser")]
mod lessons;
#[cfg(feature = "browser")]
mod menu;
#[cfg(feature = "browser")]
mod odds;
#[cfg(feature = "browser")]
mod result;
#[cfg(feature = "browser")]
mod sheet;
#[cfg(feature = "browser")]
mod shop;
#[cfg(feature = "browser")]
mod stage;
#[cfg(feature = "browser")]
mod state;
#[cfg(feature = "browser")]
mod ui;
