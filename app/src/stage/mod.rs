//! The fixed 1920x1080 stage: it loads the game, scales itself, and shows the right scene.

mod back;
mod connection_status;
mod gamepad;
mod lazy;
mod runs;
mod scouting;
mod viewport;
mod windows;

use connection_status::{ConnectionStatus, Upgrade};
use engine::account::{Account, Settings};
use engine::codex::Codex;
use engine::replay::Replay;
use engine::units::PenNumber;
use gamepad::GamepadLayer;
use leptos::prelude::*;
use leptos::task::spawn_local;
use runs::DuelDraft;
use scouting::{ScoutingLayer, practice_scene};
use viewport::Viewport;
use wasm_bindgen::prelude::wasm_bindgen;
use windows::Windows;

use crate::account_notice::NoticePlate;
use crate::advancement::{AdvancementQueue, Advancements};
use crate::autoplay::AutoplayState;
use crate::battle::{BattleScene, MatchScene, Viewer};
use crate::breeding::keep_pens_running;
use crate::browser::{LastingSignal, hold_web_lock, reload};
use crate::creation::Creation;
use crate::floor::FloorScene;
use crate::lessons::WithLessons;
use crate::navigation::Navigation;
use crate::presentation::PresentationState;
use crate::pvp::{PvpState, QueuePlate, TrophyToast};
use crate::report::share_context;
use crate::session::{Connection, Game, fetch_codex, prefers_reduced_motion, stage_classes};
use crate::settings::{bind_hotkeys, cap_frame_rate, keep_awake};
use crate::sound;
use crate::travel::{TravelOverlay, TravelState};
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
    Playing(&'static Codex, Box<Account>),
    Viewing { codex: &'static Codex, replay: &'static Replay, rehearsal: bool },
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
    // The title needs only its music, which cannot sound before a click or a key.
    let on_gesture = move || {
        if !matches!(*phase.read_untracked(), Phase::Loading | Phase::Failed(_)) {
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
            let enter = Callback::new(move |account| phase.set(Phase::Playing(codex, Box::new(account))));
            view! { <Creation codex enter /> }.into_any()
        }
        Phase::Viewing { codex, replay, rehearsal } => view! { <Viewer codex replay rehearsal /> }.into_any(),
        Phase::Playing(codex, account) => view! { <Play codex account=*account autoplay /> }.into_any(),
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
        let (codex, replay) = futures::join!(load_codex(), fetch_replay(&path));
        return Ok(Phase::Viewing { codex: codex?, replay: Box::leak(Box::new(replay?)), rehearsal });
    }
    let (codex, account) = futures::join!(load_codex(), connection.sign_in());
    let (codex, account) = (codex?, account.map_err(|error| error.to_string())?);
    spawn_local(connection.listen());
    Ok(match account {
        Some(account) => Phase::Playing(codex, Box::new(account)),
        None => Phase::Creating(codex),
    })
}

async fn load_codex() -> Result<&'static Codex, String> {
    // The codex lives as long as the page, and a plain reference lets every closure copy it.
    let codex = Box::leak(Box::new(fetch_codex().await?));
    sound::install(codex);
    Ok(codex)
}

async fn fetch_replay(page: &str) -> Result<Replay, String> {
    let lost = |error| format!("The replay did not arrive ({error}). Reload to try again.");
    let response = gloo_net::http::Request::get(&format!("{page}/data")).send().await.map_err(lost)?;
    let body = response.text().await.map_err(lost)?;
    if !response.ok() {
        return Err(body);
    }
    serde_json::from_str(&body).map_err(|error| format!("The replay could not be read: {error}."))
}

#[component]
fn Play(codex: &'static Codex, account: Account, autoplay: RwSignal<Option<AutoplayState>>) -> impl IntoView {
    let game = Game::new(codex, account);
    provide_context(game);
    game.follow();
    Navigation::provide();
    Navigation::get().follow_link();
    TravelState::provide(game);
    AdvancementQueue::provide(game);
    AutoplayState::provide(game);
    keep_pens_running(game);
    bind_hotkeys(game);
    keep_awake(game);
    keep_unfrozen(game);
    autoplay.set(Some(AutoplayState::get()));
    announce_arrivals(game);
    share_context(game);
    cap_frame_rate(game);
    sound::follow(
        game.setting(|settings| settings.audio),
        game.select(|account| codex.floors.row(account.climb.spot.floor(codex)).zone),
    );
    let pvp = PvpState::provide(game);
    let practice = practice_scene();
    let is_drafting =
        Memo::new(move |_| pvp.lobby.read().current_match.as_ref().is_some_and(|view| view.draft.is_some()));
    let scene = move || match pvp.staged.get().and_then(|_| pvp.lobby.read_untracked().current_match.clone())
    {
        Some(_) if is_drafting.get() => view! { <DuelDraft /> }.into_any(),
        Some(opening) => view! { <MatchScene opening /> }.into_any(),
        None if game.shown_fight.get().is_some() => view! { <BattleScene /> }.into_any(),
        None => practice().unwrap_or_else(|| view! { <FloorScene /> }.into_any()),
    };
    view! {
        <WithLessons>
            <div class="scene" inert=move || game.shell.is_covered()>{scene}</div>
            <TravelOverlay />
            <Windows />
            <ScoutingLayer />
            <Advancements />
        </WithLessons>
        <QueuePlate />
        <TrophyToast />
        <Upgrade />
    }
}

/// A frozen tab would fight no battles and tend no pens.
fn keep_unfrozen(game: Game) {
    let autoplay = AutoplayState::get();
    let is_breeding = game.select(|account| PenNumber::all().any(|pen| account.pens[pen].on));
    let is_busy = Memo::new(move |_| autoplay.is_running() || is_breeding.get());
    hold_web_lock("herumon-running", is_busy);
}

fn announce_arrivals(game: Game) {
    let spot = game.select(|account| account.climb.spot);
    Effect::new(move || {
        let row = game.codex.floors.row(spot.get().floor(game.codex));
        game.shell.announce(format!("Floor {}, {}.", game.account.read_untracked().climb.number(), row.name));
    });
}
