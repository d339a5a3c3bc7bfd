//! `herumon-desktop`: the game in a native window.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod home;
mod links;
#[cfg(target_os = "macos")]
mod menu;
mod sign_in;
mod strip;
mod view;
mod window;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use home::Home;
use rfd::{MessageDialog, MessageLevel};
use server::local::LocalGame;
use url::Url;

/// Herumon Tower in a window of its own. With no --server, the whole game runs here, offline.
#[derive(Parser)]
#[command(name = "herumon-desktop", version)]
struct Cli {
    /// The folder that the game and the window's cookies are kept in [default: herumon in the user's data folder]
    #[arg(long, env = "HERUMON_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// A hosted game to join instead
    #[arg(long, env = "HERUMON_SERVER", value_name = "URL", value_parser = web_address)]
    server: Option<Url>,
}

fn web_address(text: &str) -> Result<Url> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.context("give an address that starts with https:// or http://")
}

fn main() -> ExitCode {
    match play(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            complain(&error);
            // Started from an icon, the shell has no terminal in which that would be read.
            if has_display() {
                let dialog = MessageDialog::new().set_level(MessageLevel::Error);
                dialog
                    .set_title("Herumon Tower could not start")
                    .set_description(format!("{error:#}"))
                    .show();
            }
            ExitCode::FAILURE
        }
    }
}

/// GTK ends the process with a panic when it finds none.
fn has_display() -> bool {
    !cfg!(target_os = "linux")
        || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some())
}

fn play(Cli { data, server }: Cli) -> Result<()> {
    ensure!(has_display(), "there is no display to open a window on");

    let folder = server::local::data_folder(data)?;
    let mut home = Home::enter(&folder)?;
    match server {
        Some(url) => window::show(&mut home, &url),
        None => {
            let game = LocalGame::start(&folder, home.memory.port)?;
            home.memory.port = game.port();
            window::show(&mut home, &game.entrance().parse()?)
        }
    }
}

fn complain(error: &anyhow::Error) {
    writeln!(io::stderr(), "herumon-desktop: {error:#}").ok();
}
