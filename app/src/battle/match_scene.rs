//! A match on stage. The server sends each resolved round's orders and seed, and the scene plays it.

use std::time::Duration;

use doors::pvp::MatchView;
use engine::battle::{Battle, Orders};
use engine::pvp::{Command, MatchOrders, Mode, tie_break_words};
use leptos::prelude::*;
use leptos::task::{spawn_local, spawn_local_scoped_with_cancellation};

use super::commands::Commands;
use super::effects::Effects;
use super::match_hud::{MatchHud, Verdict};
use super::sheet::Units;
use super::{BattleState, Phase, autoplay, backdrop, keys, playback};
use crate::autoplay::{AutoplayHud, AutoplayState};
use crate::pvp::PvpState;
use crate::session::Game;
use crate::sound::{self, Music};

#[derive(Clone, Copy)]
pub(super) struct MatchState {
    pub scene: BattleState,
    /// As the server last told it, which runs ahead of the scene while a round is shown.
    pub view: Memo<MatchView>,
    /// The game on stage, and how many of its rounds have been shown.
    pub shown: RwSignal<(usize, usize)>,
    showing: RwSignal<bool>,
    /// Who took the last game, and by what tie-break.
    banner: RwSignal<Option<(String, Option<String>)>>,
    over: RwSignal<bool>,
}

#[component]
pub fn MatchScene(opening: MatchView) -> impl IntoView {
    let (game, pvp) = (Game::get(), PvpState::get());
    let MatchView { id, mode, side, backdrop: floor, .. } = opening;
    if opening.clock_held {
        spawn_local(pvp.send(Command::Start { id }));
    }
    let history = opening.games.last().cloned().unwrap_or_default();
    let shown = RwSignal::new((opening.games.len().saturating_sub(1), history.len()));
    let send = Callback::new(move |(scene, orders): (BattleState, Orders)| {
        scene.phase.set(Phase::Resolving);
        let (game, rounds) = shown.get_untracked();
        pvp.give(MatchOrders { id, side, game: game as u32 + 1, round: rounds as u32 + 1, orders });
    });
    let (pace, engaged) = (game.setting(|settings| settings.play.pace()), AutoplayState::get().engaged);
    let autoplayed = Signal::derive(move || mode == Mode::Auto && engaged.get());
    sound::theme(move || Some(Music::Battle));
    let scene = BattleState::new(
        game.codex,
        Battle::new(opening.lineup.clone()),
        side,
        pace.into(),
        autoplayed,
        send,
    );
    scene.skip_to(&history);
    let view = Memo::new(move |last: Option<&MatchView>| {
        let told = pvp.lobby.read().current_match.clone().filter(|view| view.id == id);
        told.unwrap_or_else(|| last.unwrap_or(&opening).clone())
    });
    let match_state = MatchState {
        scene,
        view,
        shown,
        showing: RwSignal::new(false),
        banner: RwSignal::new(None),
        over: RwSignal::new(false),
    };
    keys::bind(scene);
    autoplay::bind(scene);
    Effect::new(move || match_state.follow(pvp));
    view! {
        <div class="scene battle duel">
            {backdrop(game.codex, floor)}
            <div class="scene" inert=move || match_state.over.get()>
                <Units scene />
                <Effects scene />
                <MatchHud match_state />
                <Commands scene />
                {(mode == Mode::Auto).then(|| view! { <AutoplayHud /> })}
                <p class="duel-banner" role="status" data-anchor="duel-banner">{move || match_state.banner.get().map(banner)}</p>
            </div>
            <Show when=move || match_state.over.get()><Verdict match_state /></Show>
        </div>
    }
}

/// The words of a `duel-banner`.
pub(super) fn banner((headline, detail): (String, Option<String>)) -> AnyView {
    view! { {headline}{detail.map(|detail| view! { <small>{detail}</small> })} }.into_any()
}

impl MatchState {
    /// Shows the next thing that the scene has not, or else lets the player choose if it is their turn to.
    fn follow(self, pvp: PvpState) {
        if self.showing.get() || self.over.get() {
            return;
        }
        let (view, (game, rounds)) = (self.view.read(), self.shown.get());
        let is_behind =
            game + 1 < view.games.len() || view.games.get(game).is_some_and(|turns| rounds < turns.len());
        let awaited = view.awaits().filter(|&awaited| {
            pvp.given.read().is_none_or(|given| (given.id, (given.game, given.round)) != (view.id, awaited))
        });
        let phase = if awaited.is_some() && !is_behind { Phase::Choosing } else { Phase::Resolving };
        if *self.scene.phase.read_untracked() != phase {
            self.scene.phase.set(phase);
        }
        match self.scene.owner.get_value() {
            Some(owner) if is_behind => {
                self.showing.set(true);
                owner.with(|| spawn_local_scoped_with_cancellation(self.catch_up()));
            }
            _ if view.ending.is_some() => self.over.set(true),
            _ => {}
        }
    }

    /// A player who has missed several rounds is shown only the last, since their clock is running.
    async fn catch_up(self) {
        let (scene, view, (game, rounds)) =
            (self.scene, self.view.get_untracked(), self.shown.get_untracked());
        match view.games[game].split_last().filter(|(_, earlier)| rounds <= earlier.len()) {
            Some((last, earlier)) => {
                if rounds < earlier.len() {
                    scene.skip_to(earlier);
                }
                playback::show_round(scene, last).await;
                self.shown.set((game, earlier.len() + 1));
            }
            None => {
                let winner = view.winners.get(game).map(|winner| &view.lineup.fighter(winner.leader()).name);
                let tie_break = tie_break_words(&view.lineup, &view.games[game]);
                self.banner.set(winner.map(|name| (format!("{name} takes game {}", game + 1), tie_break)));
                scene.pause(Duration::from_millis(scene.codex.rules.duel_interlude_millis.into())).await;
                self.banner.set(None);
                scene.skip_to(&[]);
                self.shown.set((game + 1, 0));
            }
        }
        self.showing.set(false);
    }
}
