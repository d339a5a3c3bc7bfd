//! The window, and its events.

use anyhow::{Context, Result};
use tao::dpi::{LogicalSize, Size};
use tao::event::{Event, WindowEvent};
use tao::event_loop::{ControlFlow, EventLoopBuilder};
use tao::platform::run_return::EventLoopExtRunReturn;
use tao::window::{Fullscreen, Icon, Window, WindowBuilder};
use url::Url;
use wry::{WebContext, WebView};

use crate::home::{Home, Memory};
use crate::sign_in::SignInListener;
use crate::strip::Strip;
use crate::view::{self, Request, attach};

const SMALLEST: LogicalSize<u16> = LogicalSize::new(640, 360);

/// Returns when the player closes the window.
pub fn show(home: &mut Home, url: &Url) -> Result<()> {
    let mut events = EventLoopBuilder::with_user_event().build();
    let Memory { width, height, maximised, .. } = home.memory;
    let window = framed(LogicalSize::new(width.max(SMALLEST.width), height.max(SMALLEST.height)))?
        .with_maximized(maximised)
        .build(&events)
        .context("cannot open a window")?;
    let mut context = WebContext::new(Some(home.web_view_folder()));
    let requests = events.create_proxy();
    let sign_in =
        SignInListener::start(url, move |address| _ = requests.send_event(Request::FinishSignIn(address)))?;
    let view = attach(view::game(&mut context, url, &sign_in, events.create_proxy()), &window)?;
    #[cfg(target_os = "macos")]
    let _menu = crate::menu::install()?;
    home.remember()?;

    let mut beside: Option<(WebView, Window)> = None;
    let mut strip: Option<Strip> = None;
    events.run_return(|event, target, flow| {
        *flow = ControlFlow::Wait;
        match event {
            Event::WindowEvent { window_id, event, .. } if window_id != window.id() => {
                beside.take_if(|_| matches!(event, WindowEvent::CloseRequested));
            }
            Event::WindowEvent { event: WindowEvent::CloseRequested | WindowEvent::Destroyed, .. } => {
                *flow = ControlFlow::Exit;
            }
            Event::WindowEvent { event: WindowEvent::Resized(_), .. } if strip.is_none() => {
                remember_size(home, &window);
            }
            Event::UserEvent(Request::Strip(true)) => _ = strip.get_or_insert_with(|| Strip::enter(&window)),
            Event::UserEvent(Request::Strip(false)) => {
                strip.take().into_iter().for_each(|strip| strip.leave(&window, home.memory, SMALLEST));
            }
            Event::UserEvent(Request::FinishSignIn(address)) => {
                view.load_url(address.as_str())
                    .context("cannot finish the sign-in")
                    .unwrap_or_else(|error| crate::complain(&error));
                window.set_focus();
            }
            Event::UserEvent(Request::ToggleFullscreen) if strip.is_none() => {
                window.set_fullscreen(window.fullscreen().xor(Some(Fullscreen::Borderless(None))));
            }
            Event::UserEvent(Request::Announce(text)) => {
                view.evaluate_script(&format!("herumonNotice({})", serde_json::Value::from(text))).ok();
            }
            Event::UserEvent(Request::OpenBeside(address)) => {
                let open = framed(window.inner_size()).and_then(|frame| {
                    let window = frame.build(target).context("cannot open a window")?;
                    Ok((attach(view::guarded(&mut context, url, &address, &sign_in), &window)?, window))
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
