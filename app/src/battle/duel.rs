//! A match on stage. The server sends each resolved round's orders and seed, and the scene plays it.

use std::time::Duration;

use engine::battle::{Battle, Orders};
use engine::pvp::{Mode, tie_break_words};
use leptos::prelude::*;
use leptos::task::{spawn_local, spawn_local_scoped_with_cancellation};

use super::commands::Commands;
use super::duel_hud::{DuelHud, Verdict};
use super::effects::Effects;
use super::sheet::Units;
use super::{Arena, Phase, backdrop, keys, pilot, playback};
use crate::autoplay::{AutoplayHud, Pilot};
use crate::doors::arena::{Command, Duel, Move};
use crate::pvp::Herald;
use crate::state::Game;

#[derive(Clone, Copy)]
pub(super) struct Bout {
    pub arena: Arena,
    /// As the server last told it, which runs ahead of the scene while a round is shown.
    pub duel: Memo<Duel>,
    /// The game on stage, and how many of its rounds have been shown.
    pub shown: RwSignal<(usize, usize)>,
    showing: RwSignal<bool>,
    /// Who took the last game, and by what tie-break.
    banner: RwSignal<Option<(String, Option<String>)>>,
    over: RwSignal<bool>,
}

#[component]
pub fn DuelScene(opening: Duel) -> impl IntoView {
    let (game, herald) = (Game::get(), Herald::get());
    let Duel { id, mode, side, backdrop: floor, .. } = opening;
    if opening.clock_held {
        spawn_local(herald.send(Command::Start { id }));
    }
    let history = opening.games.last().cloned().unwrap_or_default();
    let shown = RwSignal::new((opening.games.len().saturating_sub(1), history.len()));
    let send = Callback::new(move |(arena, orders): (Arena, Orders)| {
        arena.phase.set(Phase::Resolving);
        let (game, rounds) = shown.get_untracked();
        herald.give(Move { id, side, game: game as u32 + 1, round: rounds as u32 + 1, orders });
    });
    let (pace, engaged) = (game.setting(|settings| settings.play.pace()), Pilot::get().engaged);
    let piloted = Signal::derive(move || mode == Mode::Auto && engaged.get());
    let arena = Arena::new(game.codex, Battle::new(opening.lineup.clone()), side, pace.into(), piloted, send);
    arena.skip_to(&history);
    let duel = Memo::new(move |last: Option<&Duel>| {
        let told = herald.lobby.read().duel.clone().filter(|duel| duel.id == id);
        told.unwrap_or_else(|| last.unwrap_or(&opening).clone())
    });
    let bout = Bout {
        arena,
        duel,
        shown,
        showing: RwSignal::new(false),
        banner: RwSignal::new(None),
        over: RwSignal::new(false),
    };
    keys::bind(arena);
    pilot::bind(arena);
    Effect::new(move || bout.follow(herald));
    view! {
        <div class="scene battle duel">
            {backdrop(game.codex, floor)}
            <div class="scene" inert=move || bout.over.get()>
                <Units arena />
                <Effects arena />
                <DuelHud bout />
                <Commands arena />
                {(mode == Mode::Auto).then(|| view! { <AutoplayHud /> })}
                <p class="duel-banner" role="status" data-anchor="duel-banner">{move || bout.banner.get().map(banner)}</p>
            </div>
            <Show when=move || bout.over.get()><Verdict bout /></Show>
        </div>
    }
}

/// The words of a `duel-banner`.
pub(super) fn banner((headline, detail): (String, Option<String>)) -> AnyView {
    view! { {headline}{detail.map(|detail| view! { <small>{detail}</small> })} }.into_any()
}

impl Bout {
    /// Shows the next thing that the scene has not, or else lets the player choose if it is their turn to.
    fn follow(self, herald: Herald) {
        if self.showing.get() || self.over.get() {
            return;
        }
        let (duel, (game, rounds)) = (self.duel.read(), self.shown.get());
        let is_behind =
            game + 1 < duel.games.len() || duel.games.get(game).is_some_and(|turns| rounds < turns.len());
        let awaited = duel.awaits().filter(|&awaited| {
            herald
                .given
                .read()
                .is_none_or(|given| (given.id, (given.game, given.round)) != (duel.id, awaited))
        });
        let phase = if awaited.is_some() && !is_behind { Phase::Choosing } else { Phase::Resolving };
        if *self.arena.phase.read_untracked() != phase {
            self.arena.phase.set(phase);
        }
        match self.arena.owner.get_value() {
            Some(owner) if is_behind => {
                self.showing.set(true);
                owner.with(|| spawn_local_scoped_with_cancellation(self.catch_up()));
            }
            _ if duel.ending.is_some() => self.over.set(true),
            _ => {}
        }
    }

    /// A player who has missed several rounds is shown only the last, since their clock is running.
    async fn catch_up(self) {
        let (arena, duel, (game, rounds)) =
            (self.arena, self.duel.get_untracked(), self.shown.get_untracked());
        match duel.games[game].split_last().filter(|(_, earlier)| rounds <= earlier.len()) {
            Some((last, earlier)) => {
                if rounds < earlier.len() {
                    arena.skip_to(earlier);
                }
                playback::show_round(arena, last).await;
                self.shown.set((game, earlier.len() + 1));
            }
            None => {
                let winner = duel.winners.get(game).map(|winner| &duel.lineup.fighter(winner.leader()).name);
                let tie_break = tie_break_words(&duel.lineup, &duel.games[game]);
                self.banner.set(winner.map(|name| (format!("{name} takes game {}", game + 1), tie_break)));
                arena.pause(Duration::from_millis(arena.codex.rules.duel_interlude_millis.into())).await;
                self.banner.set(None);
                arena.skip_to(&[]);
                self.shown.set((game + 1, 0));
            }
        }
        self.showing.set(false);
    }
}
