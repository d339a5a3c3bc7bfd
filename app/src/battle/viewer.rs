//! The stage's viewer mode: a replay, or a move on a loop. It needs no account.

use std::time::Duration;

use engine::battle::{Battle, ENGINE_VERSION, Seat, Side, Transcript};
use engine::codex::Codex;
use engine::pvp::tie_break_words;
use engine::recording::{Recording, Turn};
use engine::replay::{Proof, Replay, RoundLog};
use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;

use super::effects::Effects;
use super::hud::{Caption, RoundPlate, SpeedOrder};
use super::match_scene::banner;
use super::unit::Unit;
use super::{BattleState, Phase, backdrop, playback};
use crate::browser::sleep;
use crate::sound::{self, Music};
use crate::ui::{Button, Corners, Crest, Icon, Toggle, on_key};

const SPEEDS: [f64; 4] = [0.5, 1.0, 2.0, 4.0];
const BETWEEN_GAMES: Duration = Duration::from_millis(1200);
const GLANCE: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq)]
enum Motion {
    Playing,
    /// It stops before the next action.
    Paused,
    /// It plays one action, and is then paused.
    Stepping,
    Ended,
}

/// With `rehearsal` it repeats for good, and shows nothing but the field.
#[component]
pub fn Viewer(codex: &'static Codex, replay: &'static Replay, rehearsal: bool) -> impl IntoView {
    let (motion, speed) = (RwSignal::new(Motion::Playing), RwSignal::new(1.0));
    let pace = Signal::derive(move || 1.0 / speed.get());
    let battle = Battle::new(replay.recording.lineup.clone());
    sound::theme(move || (!rehearsal).then_some(Music::Battle));
    let scene = BattleState::new(codex, battle, Side::Home, pace, Signal::stored(false), Callback::new(drop));
    scene.phase.set(Phase::Resolving);
    let (game, rewind) = (RwSignal::new(0), Trigger::new());
    // Each run cancels the showing that the one before began.
    Effect::new(move || {
        rewind.track();
        spawn_local_scoped_with_cancellation(async move {
            show(scene, replay, motion, game).await;
            if rehearsal {
                scene.pause(BETWEEN_GAMES).await;
                rewind.notify();
            } else {
                motion.set(Motion::Ended);
            }
        });
    });
    let restart = Callback::new(move |()| {
        motion.set(Motion::Playing);
        rewind.notify();
    });
    let games = replay.footage.len();
    let eyebrow = Signal::derive(move || (games > 1).then(|| format!("Game {} of {games}", game.get() + 1)));
    view! {
        <div class="scene battle viewer" style=move || format!("--pace:{}", pace.get())>
            {backdrop(codex, replay.recording.backdrop)}
            {Seat::ALL.map(|seat| view! { <Unit scene seat /> })}
            <Effects scene />
            <Caption scene />
            {(!rehearsal).then(|| view! {
                <header class="battle-place"><p class="eyebrow">"Replay"</p><h1>{replay.recording.title.as_str()}</h1></header>
                <SpeedOrder scene />
                <RoundPlate scene eyebrow />
                <Controls replay motion speed restart />
            })}
        </div>
    }
}

async fn show(scene: BattleState, replay: &Replay, motion: RwSignal<Motion>, game: RwSignal<usize>) {
    for (number, rounds) in replay.footage.iter().enumerate() {
        game.set(number);
        scene.board.reset(&replay.opening);
        scene.pause(BETWEEN_GAMES / 2).await;
        let mut battle = Battle::new(replay.recording.lineup.clone());
        for (round, footage) in rounds.iter().enumerate() {
            let turn = replay.recording.games.get(number).and_then(|turns| turns.get(round));
            let transcript = transcript(&mut battle, turn, footage);
            for (index, action) in transcript.actions().enumerate() {
                while motion.get_untracked() == Motion::Paused {
                    sleep(GLANCE).await;
                }
                if motion.get_untracked() == Motion::Stepping {
                    motion.set(Motion::Paused);
                }
                if index == 0 {
                    scene.board.log.write().push(Vec::new());
                }
                playback::show_action(scene, &replay.recording.lineup, &transcript, action).await;
            }
            scene.board.settle(&footage.after);
        }
        scene.pause(BETWEEN_GAMES / 2).await;
    }
}

/// The kept events, with their modifiers if this engine plays the round alike.
fn transcript(battle: &mut Battle, turn: Option<&Turn>, footage: &RoundLog) -> Transcript {
    let mut replayed = Transcript::default();
    turn.map(|turn| turn.play(battle, &mut replayed));
    if replayed.events == footage.events { replayed } else { footage.events.clone().into() }
}

#[component]
fn Controls(
    replay: &'static Replay,
    motion: RwSignal<Motion>,
    speed: RwSignal<f64>,
    restart: Callback<()>,
) -> impl IntoView {
    let toggle = move || match motion.get_untracked() {
        Motion::Playing => motion.set(Motion::Paused),
        Motion::Paused | Motion::Stepping => motion.set(Motion::Playing),
        Motion::Ended => restart.run(()),
    };
    let step = move || {
        if motion.get_untracked() != Motion::Ended {
            motion.set(Motion::Stepping);
        }
    };
    on_key(move |key| (key == " ").then(toggle).or_else(|| (key == "arrowright").then(step)).is_some());
    let over =
        Signal::derive(move || (motion.get() == Motion::Ended).then(|| "The replay is over.".to_owned()));
    let speeds = SPEEDS.map(|option| {
        view! { <Toggle label=format!("×{option}") on=Signal::derive(move || speed.get() == option) press=move || speed.set(option) /> }
    });
    let (class, icon, word, reason) = match replay.prove() {
        Proof::Verified => {
            ("gain", "tick", "Verified", "Your browser played every round again from its orders and seed.")
        }
        Proof::OtherEngine => {
            ("", "seen", "Not verified", "It was fought under other rules, and is shown as it was kept.")
        }
        Proof::Differs => {
            ("loss", "exposed", "Does not match", "Its orders and seeds do not lead to what is shown.")
        }
    };
    view! {
        <p class="plate viewer-proof" data-anchor="replay-proof"><Corners size=48 /><b class=class><Icon name=icon />{word}</b><small>{reason}</small></p>
        <section class="plate viewer-controls" aria-label="Playback">
            <Corners size=70 />
            <Crest width=240 />
            <Button anchor="replay-restart" on_press=restart>"Restart"</Button>
            <Button class="primary" anchor="replay-play" on_press=toggle>
                {move || if motion.get() == Motion::Playing { "Pause" } else { "Play" }}
            </Button>
            <Button class="repeats" anchor="replay-step" objection=over on_press=step>"Step"</Button>
            <span role="group" aria-label="Speed">{speeds}</span>
        </section>
        <a class="plate button viewer-enter" href="/" target="_top"><Corners size=48 />"Climb the tower"</a>
        <p class="duel-banner" role="status" data-anchor="replay-ending">
            {move || (motion.get() == Motion::Ended).then(|| ending(&replay.recording))}
        </p>
    }
}

fn ending(recording: &Recording) -> AnyView {
    let last = recording.games.last().filter(|_| recording.engine == ENGINE_VERSION);
    banner((recording.ending.clone(), last.and_then(|turns| tie_break_words(&recording.lineup, turns))))
}
