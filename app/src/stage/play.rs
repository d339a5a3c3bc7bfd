//! The game once there is a character, and the replay viewer. The title needs neither, so their code is
//! downloaded after it.

use engine::account::Account;
use engine::codex::Codex;
use engine::replay::Replay;
use engine::units::PenNumber;
use leptos::prelude::*;
use wasm_split_helpers::wasm_split;

use super::back::AutoplaySwitch;
use super::connection_status::Upgrade;
use super::lazy::Loaded;
use super::runs::DuelDraft;
use super::scouting::{ScoutingLayer, practice_scene};
use super::windows::Windows;
use crate::advancement::{AdvancementQueue, Advancements};
use crate::autoplay::AutoplayState;
use crate::battle::{BattleScene, MatchScene, Viewer};
use crate::breeding::keep_pens_running;
use crate::browser::hold_web_lock;
use crate::floor::FloorScene;
use crate::lessons::WithLessons;
use crate::navigation::Navigation;
use crate::pvp::{PvpState, QueuePlate, TrophyToast};
use crate::report::share_context;
use crate::session::Game;
use crate::settings::{bind_hotkeys, cap_frame_rate, keep_awake};
use crate::sound;
use crate::travel::{TravelOverlay, TravelState};

#[derive(Clone, Copy)]
pub struct Scenes {
    pub play: fn(&'static Codex, Account, RwSignal<Option<AutoplaySwitch>>) -> AnyView,
    /// Its flag says that the replay is a move's rehearsal.
    pub viewer: fn(&'static Codex, &'static Replay, bool) -> AnyView,
    pub read_replay: fn(&str) -> serde_json::Result<Replay>,
}

#[wasm_split(play, fallible)]
fn load_scenes() -> Loaded<Scenes> {
    Ok(Scenes {
        play: |codex, account, autoplay| view! { <Play codex account autoplay /> }.into_any(),
        viewer: |codex, replay, rehearsal| view! { <Viewer codex replay rehearsal /> }.into_any(),
        read_replay: |json| serde_json::from_str(json),
    })
}

pub async fn fetch_scenes() -> Result<Scenes, String> {
    load_scenes().await.map_err(|_| "The rest of the game did not arrive. Reload to try again.".into())
}

#[component]
fn Play(
    codex: &'static Codex,
    account: Account,
    autoplay: RwSignal<Option<AutoplaySwitch>>,
) -> impl IntoView {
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
    autoplay.set(Some(autoplay_switch()));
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

fn autoplay_switch() -> AutoplaySwitch {
    let autoplay = AutoplayState::get();
    let stop = move |()| {
        autoplay.plays_runs.set(false);
        autoplay.stop(None);
    };
    AutoplaySwitch { is_running: Signal::derive(move || autoplay.is_running()), stop: Callback::new(stop) }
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
