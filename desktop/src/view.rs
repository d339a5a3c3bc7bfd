//! The web view, and what it asks of the window.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tao::event_loop::EventLoopProxy;
use tao::window::Window;
use url::Url;
use wry::{BackgroundThrottlingPolicy, NewWindowResponse, WebContext, WebView, WebViewBuilder};

use crate::links::{is_the_games, open_outside, opens_inside};
use crate::sign_in::SignInListener;

const NIGHT: wry::RGBA = (10, 9, 12, 255);

pub enum Request {
    ToggleFullscreen,
    Strip(bool),
    Announce(String),
    /// Another of the game's pages, which needs the window's cookie.
    OpenBeside(String),
    FinishSignIn(Url),
}

/// Shows `address`, and sends whatever leaves the game to the system's browser.
pub fn guarded<'a>(
    context: &'a mut WebContext,
    game: &Url,
    address: &str,
    sign_in: &SignInListener,
) -> WebViewBuilder<'a> {
    let (game, departure) = (game.clone(), sign_in.departure.clone());
    WebViewBuilder::new_with_web_context(context)
        .with_url(address)
        .with_background_color(NIGHT)
        .with_clipboard(true)
        .with_navigation_handler(move |address| {
            let stays = opens_inside(&game, &address);
            if !stays {
                departure.note(&address);
                open_outside(&address);
            }
            stays
        })
}

pub fn game<'a>(
    context: &'a mut WebContext,
    url: &Url,
    sign_in: &SignInListener,
    window: EventLoopProxy<Request>,
) -> WebViewBuilder<'a> {
    let (game, page, links) = (url.clone(), window.clone(), window.clone());
    guarded(context, url, url.as_str(), sign_in)
        // Autoplay goes on while the window is minimised.
        .with_background_throttling(BackgroundThrottlingPolicy::Disabled)
        .with_initialization_script(
            include_str!("shell.js").replace("{{sign_in_port}}", &sign_in.port.to_string()),
        )
        .with_ipc_handler(move |message| {
            let request = match message.body().as_str() {
                "fullscreen" => Request::ToggleFullscreen,
                word => Request::Strip(word == "strip"),
            };
            page.send_event(request).ok();
        })
        .with_new_window_req_handler(move |address, _| {
            if is_the_games(&game, &address) {
                links.send_event(Request::OpenBeside(address)).ok();
            } else {
                open_outside(&address);
            }
            NewWindowResponse::Deny
        })
        .with_download_started_handler(|_, file| {
            // Without a downloads folder, the web view would choose wherever the shell was started.
            if dirs::download_dir().is_none() {
                *file = unused_at_home(file).unwrap_or_else(|| file.clone());
            }
            true
        })
        .with_download_completed_handler(move |_, file, saved| {
            let news = match file {
                _ if !saved => "The file could not be saved.".to_owned(),
                Some(file) => format!("Saved to {}", file.display()),
                None => "Saved to your downloads.".to_owned(),
            };
            window.send_event(Request::Announce(news)).ok();
        })
}

fn unused_at_home(suggested: &Path) -> Option<PathBuf> {
    let (home, name) = (dirs::home_dir()?, suggested.file_name()?.display());
    let copies = (2..).map(|copy| home.join(format!("{copy}-{name}")));
    std::iter::once(home.join(name.to_string())).chain(copies).find(|file| !file.exists())
}

#[cfg(target_os = "linux")]
pub fn attach(builder: WebViewBuilder, window: &Window) -> Result<WebView> {
    use tao::platform::unix::WindowExtUnix;
    use wry::WebViewBuilderExtUnix;
    let container = window.default_vbox().context("the window has no room for a web view")?;
    builder.build_gtk(container).context("cannot start WebKitGTK")
}

#[cfg(not(target_os = "linux"))]
pub fn attach(builder: WebViewBuilder, window: &Window) -> Result<WebView> {
    builder.build(window).context("cannot start the system's web view")
}
