//! Fullscreen, the wake lock and notifications. A browser may refuse any, and the game goes on without.

use js_sys::Promise;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;

use super::{Row, choices};
use crate::browser::notification;
use crate::session::Game;
use crate::ui::{Button, Icon, listen, page_is_hidden};

// `web-sys` offers the wake lock only among its unstable APIs.
#[wasm_bindgen]
extern "C" {
    type WakeLock;

    #[wasm_bindgen(catch, js_namespace = ["navigator", "wakeLock"], js_name = request)]
    fn request_wake_lock(kind: &str) -> Result<Promise, JsValue>;

    #[wasm_bindgen(method)]
    fn release(lock: &WakeLock);
}

/// Holds a wake lock while the setting is on. A browser drops it whenever the page is hidden.
pub fn keep_awake(game: Game) {
    let (asked, hidden) = (game.setting(|settings| settings.display.keep_awake), page_is_hidden());
    let wanted = Memo::new(move |_| asked.get() && !hidden.get());
    let held = StoredValue::new_local(None::<WakeLock>);
    let hold =
        move |lock| std::mem::replace(&mut *held.write_value(), lock).iter().for_each(WakeLock::release);
    Effect::new(move || {
        if !wanted.get() {
            return hold(None);
        }
        spawn_local(async move {
            hold(wake_lock().await.ok());
            if !wanted.get_untracked() {
                hold(None);
            }
        });
    });
}

async fn wake_lock() -> Result<WakeLock, JsValue> {
    Ok(request_wake_lock("screen")?.await?.unchecked_into())
}

fn is_fullscreen() -> bool {
    document().fullscreen_element().is_some()
}

fn set_fullscreen(on: bool) {
    if on {
        document().document_element().map(|page| page.request_fullscreen());
    } else if is_fullscreen() {
        document().exit_fullscreen();
    }
}

#[component]
pub fn FullscreenButton() -> impl IntoView {
    document().fullscreen_enabled().then(|| {
        view! {
            <Button class="hud-fullscreen" anchor="fullscreen" label="Fullscreen" on_press=|| set_fullscreen(!is_fullscreen())>
                <Icon name="fullscreen" />
            </Button>
        }
    })
}

#[component]
pub fn FullscreenRow() -> impl IntoView {
    let chosen = RwSignal::new(usize::from(is_fullscreen()));
    listen(ev::fullscreenchange, move |_| chosen.set(is_fullscreen().into()));
    let choose = Callback::new(|index| set_fullscreen(index == 1));
    document().fullscreen_enabled().then(|| {
        view! { <Row name="Fullscreen" note="For this window only.">{choices(&["Off", "On"], chosen.into(), choose)}</Row> }
    })
}

/// It reads On only while this browser permits them too.
#[component]
pub fn DesktopNotices() -> impl IntoView {
    let game = Game::get();
    let (asked, allowed) = (
        game.setting(|settings| settings.guidance.desktop_notice),
        RwSignal::new(notification::is_allowed()),
    );
    let choose = Callback::new(move |index| {
        spawn_local(async move {
            let on = index == 1 && notification::ask().await;
            if index == 1 && !on {
                game.shell.notify("This browser does not allow notifications from the game.");
            }
            allowed.try_set(notification::is_allowed());
            game.configure(|settings| settings.guidance.desktop_notice = on);
        });
    });
    view! {
        <Row name="Desktop Notifications" note="When autoplay stops, or finds a wanted egg, while you are elsewhere.">
            {choices(&["Off", "On"], Signal::derive(move || usize::from(asked.get() && allowed.get())), choose)}
        </Row>
    }
}
