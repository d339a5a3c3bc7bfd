//! The fixed 1920x1080 stage: it loads the game, scales itself, and shows the right scene.

mod back;
mod connection_status;
mod gamepad;
mod lazy;
mod play;
mod runs;
mod scouting;
mod viewport;
mod windows;

use connection_status::ConnectionStatus;
use engine::account::{Account, Settings};
use engine::codex::Codex;
use engine::replay::Replay;
use futures::FutureExt;
use futures::future::OptionFuture;
use gamepad::GamepadLayer;
use leptos::prelude::*;
use leptos::task::spawn_local;
use play::{Scenes, fetch_scenes};
use viewport::Viewport;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::account_notice::NoticePlate;
use crate::browser::{LastingSignal, reload};
use crate::creation::Creation;
use crate::presentation::PresentationState;
use crate::session::{Connection, fetch_codex, prefers_reduced_motion, stage_classes};
use crate::sound;
use crate::ui::{
    Button, Camera, Corners, Device, Keyboard, Overlays, Shell, SideBars, drop_follow_up_click, keep_focus,
    listen, page_is_hidden,
};

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// The page's way in. A worker has its own.
#[wasm_bindgen]
pub fn play() {
    mount_to_body(Stage);
}

#[derive(Clone)]
enum Phase {
    Loading,
    Failed(String),
    Creating(&'static Codex),
    Playing(Scenes, &'static Codex, Box<Account>),
    Viewing { scenes: Scenes, codex: &'static Codex, replay: &'static Replay, rehearsal: bool },
}

#[component]
fn Stage() -> impl IntoView {
    let (settings, viewport) = (LastingSignal::new(Settings::default()), Viewport::watch());
    let (shell, connection) = (Shell::new(viewport.is_compact(settings)), Connection::new());
    provide_context(settings);
    provide_context(shell);
    provide_context(connection);
    doors::install_transport(connection);
    Keyboard::provide(settings);
    keep_focus(shell);
    let autoplay = RwSignal::new(None);
    back::answer_back(shell, connection, autoplay);

    let hidden = page_is_hidden();
    let calm = prefers_reduced_motion();
    let phase = RwSignal::new(Phase::Loading);
    spawn_local(async move {
        phase.set(load(connection).await.unwrap_or_else(Phase::Failed));
    });
    Effect::new(move || {
        let has_news = connection.halt().is_some()
            || connection.is_offline()
            || !matches!(*phase.read(), Phase::Loading);
        if has_news && let Some(loading) = document().get_element_by_id("loading") {
            loading.remove();
        }
    });

    let (camera, presentation) = (Camera::provide(), PresentationState::provide());
    // The title's music cannot sound before a click or a key, and the floor is wanted only after a name.
    let is_prefetching = StoredValue::new(false);
    let on_gesture = move || {
        if !matches!(*phase.read_untracked(), Phase::Loading | Phase::Failed(_)) {
            if !std::mem::replace(&mut *is_prefetching.write_value(), true) {
                spawn_local(fetch_scenes().map(drop));
            }
            presentation.fetch();
        }
    };
    listen(leptos::ev::click, move |_| on_gesture());
    listen(leptos::ev::keydown, move |_| on_gesture());
    Effect::new(move || {
        if matches!(*phase.read(), Phase::Playing(..) | Phase::Viewing { .. }) {
            presentation.fetch();
        }
    });
    let classes = Signal::derive(move || stage_classes(&settings.read(), calm.get()));
    let stage_class = move || {
        let compact = if shell.is_compact.get() { " compact" } else { "" };
        let gamepad = if shell.device.get() == Device::Gamepad { " gamepad" } else { "" };
        format!("{}{compact}{gamepad}", classes.get())
    };

    let scene = move || match phase.get() {
        Phase::Loading => ().into_any(),
        Phase::Failed(reason) => load_failure(reason),
        Phase::Creating(codex) => {
            // A restored character can change again while the scenes are on their way.
            let latest = StoredValue::new(None);
            let enter = Callback::new(move |account| {
                if latest.write_value().replace(account).is_none() {
                    spawn_local(async move {
                        let scenes = fetch_scenes().await;
                        if let Some(account) = latest.try_update_value(Option::take).flatten() {
                            phase.set(playing(connection, scenes, codex, account));
                        }
                    });
                }
            });
            view! { <Creation codex enter /> }.into_any()
        }
        Phase::Viewing { scenes, codex, replay, rehearsal } => (scenes.viewer)(codex, replay, rehearsal),
        Phase::Playing(scenes, codex, account) => (scenes.play)(codex, *account, autoplay),
    };
    view! {
        <SideBars camera class=classes />
        <main
            id="stage"
            on:click:capture=drop_follow_up_click
            data-unseen=move || hidden.get()
            // A translator swaps text for its own, which the game would go on updating unseen.
            translate="no"
            class=stage_class
            style=move || format!("{};--pace:{}", viewport.style(), settings.read().play.pace())
        >
            {scene}
            <NoticePlate is_playing=Signal::derive(move || matches!(*phase.read(), Phase::Playing(..))) />
            <GamepadLayer />
            <Overlays />
            <ConnectionStatus connection />
        </main>
    }
}

fn load_failure(reason: String) -> AnyView {
    view! {
        <div class="scrim">
            <section class="plate confirm" role="alert">
                <Corners size=84 />
                <h2>"Could not load"</h2>
                <p class="confirm-body load-failure">{reason}</p>
                <Button class="primary" anchor="reload" on_press=reload>"Reload"</Button>
            </section>
        </div>
    }
    .into_any()
}

async fn load(connection: Connection) -> Result<Phase, String> {
    let path = window().location().pathname().unwrap_or_default();
    let rehearsal = path.starts_with("/rehearsal/");
    if rehearsal || path.starts_with("/replay/") {
        let (scenes, codex, json) = futures::join!(fetch_scenes(), load_codex(), fetch_replay(&path));
        let (scenes, codex) = (scenes?, codex?);
        let replay = (scenes.read_replay)(&json?);
        let replay = replay.map_err(|error| format!("The replay could not be read: {error}."))?;
        return Ok(Phase::Viewing { scenes, codex, replay: Box::leak(Box::new(replay)), rehearsal });
    }
    let sign_in = async {
        let account = connection.sign_in().await.map_err(|error| error.to_string())?;
        Ok::<_, String>(
            OptionFuture::from(account.map(async |account| (account, fetch_scenes().await))).await,
        )
    };
    let (codex, character) = futures::join!(load_codex(), sign_in);
    let (codex, character) = (codex?, character?);
    spawn_local(connection.listen());
    Ok(character
        .map_or(Phase::Creating(codex), |(account, scenes)| playing(connection, scenes, codex, account)))
}

fn playing(
    connection: Connection,
    scenes: Result<Scenes, String>,
    codex: &'static Codex,
    account: Account,
) -> Phase {
    match scenes {
        // Nothing may start behind the notice.
        _ if untrack(|| connection.halt().is_some()) => Phase::Loading,
        Ok(scenes) => Phase::Playing(scenes, codex, Box::new(account)),
        Err(reason) => Phase::Failed(reason),
    }
}

async fn load_codex() -> Result<&'static Codex, String> {
    // The codex lives as long as the page, and a plain reference lets every closure copy it.
    let codex = Box::leak(Box::new(fetch_codex().await?));
    sound::install(codex);
    Ok(codex)
}

async fn fetch_replay(page: &str) -> Result<String, String> {
    let lost = |error| format!("The replay did not arrive ({error}). Reload to try again.");
    let response = gloo_net::http::Request::get(&format!("{page}/data")).send().await.map_err(lost)?;
    let body = response.text().await.map_err(lost)?;
    if response.ok() { Ok(body) } else { Err(body) }
}
