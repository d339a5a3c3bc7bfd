//! The window and the web view that fills it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tao::dpi::{LogicalSize, Size};
use tao::event::{Event, WindowEvent};
use tao::event_loop::{ControlFlow, EventLoopBuilder, EventLoopProxy};
use tao::platform::run_return::EventLoopExtRunReturn;
use tao::window::{Fullscreen, Icon, Window, WindowBuilder};
use url::Url;
use wry::{BackgroundThrottlingPolicy, NewWindowResponse, WebContext, WebView, WebViewBuilder};

use crate::home::{Home, Memory};
use crate::links::{Porter, open_outside};

const SMALLEST: LogicalSize<u16> = LogicalSize::new(640, 360);
const NIGHT: wry::RGBA = (10, 9, 12, 255);

/// What the web view asks of the window.
enum Request {
    ToggleFullscreen,
    Announce(String),
    /// Another of the game's pages, which needs the window's cookie.
    OpenBeside(String),
}

/// Returns when the player closes the window.
pub fn show(home: &mut Home, url: &Url) -> Result<()> {
    let mut events = EventLoopBuilder::with_user_event().build();
    let Memory { width, height, maximised, .. } = home.memory;
    let window = framed(LogicalSize::new(width.max(SMALLEST.width), height.max(SMALLEST.height)))?
        .with_maximized(maximised)
        .build(&events)
        .context("cannot open a window")?;
    let mut context = WebContext::new(Some(home.web_view_folder()));
    let view = attach(web_view(&mut context, url, events.create_proxy()), &window)?;
    home.remember()?;

    let mut beside: Option<(WebView, Window)> = None;
    events.run_return(|event, target, flow| {
        *flow = ControlFlow::Wait;
        match event {
            Event::WindowEvent { window_id, event, .. } if window_id != window.id() => {
                beside.take_if(|_| matches!(event, WindowEvent::CloseRequested));
            }
            Event::WindowEvent { event: WindowEvent::CloseRequested | WindowEvent::Destroyed, .. } => {
                *flow = ControlFlow::Exit;
            }
            Event::WindowEvent { event: WindowEvent::Resized(_), .. } => remember_size(home, &window),
            Event::UserEvent(Request::ToggleFullscreen) => {
                window.set_fullscreen(window.fullscreen().xor(Some(Fullscreen::Borderless(None))));
            }
            Event::UserEvent(Request::Announce(text)) => {
                view.evaluate_script(&format!("herumonNotice({})", serde_json::Value::from(text))).ok();
            }
            Event::UserEvent(Request::OpenBeside(address)) => {
                let open = framed(window.inner_size()).and_then(|frame| {
                    let window = frame.build(target).context("cannot open a window")?;
                    Ok((attach(guarded_view(&mut context, url, &address), &window)?, window))
                });
                beside = open.inspect_err(crate::complain).ok();
            }
            _ => {}
        }
    });
    Ok(())
}

fn framed(size: impl Into<Size>) -> Result<WindowBuilder> {
    let frame = WindowBuilder::new().with_title("Herumon Tower").with_window_icon(Some(icon()?));
    Ok(frame.with_inner_size(size).with_min_inner_size(SMALLEST))
}

/// Shows `address`, and sends whatever leaves the game to the system's browser.
fn guarded_view<'a>(context: &'a mut WebContext, game: &Url, address: &str) -> WebViewBuilder<'a> {
    let porter = Porter::new(game);
    WebViewBuilder::new_with_web_context(context)
        .with_url(address)
        .with_background_color(NIGHT)
        .with_clipboard(true)
        .with_navigation_handler(move |address| {
            let admitted = porter.admits(&address);
            if !admitted {
                open_outside(&address);
            }
            admitted
        })
}

fn web_view<'a>(
    context: &'a mut WebContext,
    url: &Url,
    window: EventLoopProxy<Request>,
) -> WebViewBuilder<'a> {
    let (porter, keys, links) = (Porter::new(url), window.clone(), window.clone());
    guarded_view(context, url, url.as_str())
        // Autoplay goes on while the window is minimised.
        .with_background_throttling(BackgroundThrottlingPolicy::Disabled)
        .with_initialization_script(include_str!("shell.js"))
        .with_ipc_handler(move |_| drop(keys.send_event(Request::ToggleFullscreen)))
        .with_new_window_req_handler(move |address, _| {
            if porter.is_the_games(&address) {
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
fn attach(builder: WebViewBuilder, window: &Window) -> Result<WebView> {
    use tao::platform::unix::WindowExtUnix;
    use wry::WebViewBuilderExtUnix;
    let container = window.default_vbox().context("the window has no room for a web view")?;
    builder.build_gtk(container).context("cannot start WebKitGTK")
}

#[cfg(not(target_os = "linux"))]
fn attach(builder: WebViewBuilder, window: &Window) -> Result<WebView> {
    builder.build(window).context("cannot start the system's web view")
}

/// Written at once, since a session that ends may never close the window.
fn remember_size(home: &mut Home, window: &Window) {
    if window.fullscreen().is_some() || window.is_minimized() {
        return;
    }
    let before = home.memory;
    home.memory.maximised = window.is_maximized();
    if !home.memory.maximised {
        let LogicalSize { width, height } = window.inner_size().to_logical(window.scale_factor());
        home.memory = Memory { width, height, ..home.memory };
    }
    if home.memory != before {
        home.remember().unwrap_or_else(|error| crate::complain(&error));
    }
}

fn icon() -> Result<Icon> {
    let mut picture = png::Decoder::new(&include_bytes!("../icon.png")[..]).read_info()?;
    let mut rgba = vec![0; picture.output_buffer_size()];
    let frame = picture.next_frame(&mut rgba)?;
    Ok(Icon::from_rgba(rgba, frame.width, frame.height)?)
}
