//! `herumon-desktop`: the game in a native window.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod home;
mod links;
mod window;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use home::Home;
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
            ExitCode::FAILURE
        }
    }
}

fn play(Cli { data, server }: Cli) -> Result<()> {
    // GTK ends the process with a panic when it finds no display.
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some());
    ensure!(has_display || !cfg!(target_os = "linux"), "there is no display to open a window on");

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
