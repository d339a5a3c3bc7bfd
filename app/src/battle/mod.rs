//! The battle scene.
//!
//! The server answers a round with its seed. The scene then plays that round on its own copy of the
//! battle and animates the events, so no blow-by-blow crosses the wire.

mod action;
mod announce;
mod autoplay;
mod board;
mod commands;
mod effects;
mod hud;
mod intro;
mod keys;
mod match_hud;
mod match_scene;
mod moves;
mod plan;
mod playback;
mod practice;
mod repeat;
mod sheet;
mod unit;
mod viewer;

use std::sync::Arc;
use std::time::Duration;

use board::Board;
use commands::Commands;
use doors::DoorError;
use effects::Effects;
use engine::battle::{Battle, Orders, Seat, Side, Transcript};
use engine::codex::Codex;
use engine::conclusion::Conclusion;
use engine::door::{Forfeit, Report, Round};
use engine::recap::Recap;
use engine::recording::Turn;
use engine::replay::BoardState;
use engine::tower::current_battle;
use engine::units::Floor;
use hud::BattleHud;
use intro::{Entrance, Intro};
use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;
pub use match_scene::MatchScene;
use plan::Plan;
pub use practice::PracticeScene;
use sheet::Units;
pub use viewer::Viewer;

use crate::autoplay::{AutoplayHud, AutoplayState, RunAutoplay};
use crate::browser::sleep;
use crate::presentation::PresentationState;
use crate::result::{Ending, ResultScreen, send_round};
use crate::session::Game;
use crate::ui::{Backdrop, Button, Corners, Shell, Weather, art};

#[derive(Debug, Clone, PartialEq)]
enum Phase {
    Choosing,
    /// The orders are with the server, or the round is being shown.
    Resolving,
    Over(Conclusion),
}

/// One fight on stage.
#[derive(Clone, Copy)]
struct BattleState {
    codex: &'static Codex,
    shell: Shell,
    presentation: PresentationState,
    /// The side that is drawn on the left, and takes the player's orders.
    side: Side,
    /// What the scene's durations are multiplied by.
    pace: Signal<f64>,
    /// Whether autoplay is giving the orders.
    autoplayed: Signal<bool>,
    /// Takes a round's orders to the server.
    send: Callback<(BattleState, Orders)>,
    /// As it stands between rounds.
    battle: RwSignal<Battle>,
    /// The rounds that led there.
    turns: StoredValue<Vec<Turn>>,
    /// As it is drawn, which trails `battle` while a round plays out.
    board: Board,
    plan: RwSignal<Plan>,
    /// The unit that the pointer or the arrow keys are on.
    pointed: RwSignal<Option<Seat>>,
    /// The target that Enter would choose, while one is being chosen.
    aimed_at: Memo<Option<Seat>>,
    /// The last foe that they were on.
    measured: Memo<Option<Seat>>,
    phase: RwSignal<Phase>,
    /// By the page's own clock.
    intro_ends: StoredValue<f64>,
    /// A boss's entrance hides the field.
    is_in_entrance: RwSignal<bool>,
    /// Ties the rounds in flight to the scene, whichever button or key began them.
    owner: StoredValue<Option<Owner>>,
}

#[component]
pub fn BattleScene() -> impl IntoView {
    let game = Game::get();
    let (battle, floor) = game.account.with_untracked(|account| {
        let floor = account.run_fight().map_or(account.climb.spot.floor(game.codex), |(_, path)| path.floor);
        (current_battle(account), floor)
    });
    let content = match battle {
        Ok(battle) => view! { <Fight battle /> }.into_any(),
        Err(refusal) => view! { <Unplayable reason=refusal.to_string() /> }.into_any(),
    };
    view! { <div class="scene battle">{backdrop(game.codex, floor)}{content}</div> }
}

fn backdrop(codex: &'static Codex, floor: Floor) -> AnyView {
    view! { <Backdrop src=art::scene(codex, floor) /><Weather codex floor /> }.into_any()
}

#[component]
fn Unplayable(reason: String) -> impl IntoView {
    let (game, autoplay) = (Game::get(), AutoplayState::get());
    let leave = move || game.act_then(Forfeit {}, move |_| game.show_current_fight());
    Effect::new(move || {
        // A newer server can play it, and would count leaving as a defeat.
        if !game.connection.give_way_to_upgrade() && autoplay.engaged.get() && !game.connection.is_offline() {
            leave();
        }
    });
    view! {
        <section class="plate field-empty">
            <Corners size=64 />
            <p>{reason}</p>
            <Button on_press=leave>"Leave"</Button>
        </section>
    }
}

#[component]
fn Fight(battle: Battle) -> impl IntoView {
    let game = Game::get();
    let send = Callback::new(move |(scene, orders): (BattleState, Orders)| {
        let round = Round { round: scene.battle.read_untracked().round(), orders };
        scene.resolve(game, send_round(game, round));
    });
    let pace = game.setting(|settings| settings.play.pace());
    let autoplay = AutoplayState::get();
    let is_in_a_run = game.account.read_untracked().run_fight().is_some();
    let autoplayed =
        Signal::derive(move || if is_in_a_run { autoplay.plays_runs.get() } else { autoplay.engaged.get() });
    let scene = BattleState::new(game.codex, battle, Side::Home, pace.into(), autoplayed, send);
    let battle = game.account.read_untracked().climb.battles;
    let history: Vec<_> = game.account.read_untracked().rounds.iter().map(Turn::from).collect();
    scene.skip_to(&history);
    keys::bind(scene);
    autoplay::bind(scene);
    let ending = Memo::new(move |_| match scene.phase.get() {
        Phase::Over(conclusion) => Some(Ending { conclusion, recap: scene.recap() }),
        _ => None,
    });
    view! {
        <div class="scene" inert=move || ending.read().is_some() || scene.is_in_entrance.get()>
            <Units scene />
            <Effects scene />
            <BattleHud scene />
            <Intro scene />
            <Commands scene />
            {if is_in_a_run { view! { <RunAutoplay /> }.into_any() } else { view! { <AutoplayHud /> }.into_any() }}
        </div>
        <Entrance scene />
        {move || ending.get().map(|ending| view! { <ResultScreen ending battle hurried=autoplayed leave=move || game.show_current_fight() /> })}
    }
}

impl BattleState {
    fn new(
        codex: &'static Codex,
        battle: Battle,
        side: Side,
        pace: Signal<f64>,
        autoplayed: Signal<bool>,
        send: Callback<(Self, Orders)>,
    ) -> Self {
        let pointed = RwSignal::new(None::<Seat>);
        let (board, plan) = (Board::new(&BoardState::of(&battle)), RwSignal::new(Plan::new(&battle, side)));
        let battle = RwSignal::new(battle);
        let aimed_at = Memo::new(move |last: Option<&Option<Seat>>| {
            let targets = plan.read().targets(&battle.read());
            let mut wishes = pointed.get().into_iter().chain(last.copied().flatten());
            wishes.find(|seat| targets.contains(seat)).or(targets.first().copied())
        });
        Self {
            codex,
            shell: Shell::get(),
            presentation: PresentationState::get(),
            side,
            pace,
            autoplayed,
            send,
            board,
            plan,
            battle,
            aimed_at,
            turns: StoredValue::default(),
            pointed,
            measured: Memo::new(move |last: Option<&Option<Seat>>| {
                pointed.get().filter(|seat| seat.side() != side).or(last.copied().flatten())
            }),
            phase: RwSignal::new(Phase::Choosing),
            intro_ends: StoredValue::new(0.0),
            is_in_entrance: RwSignal::new(false),
            owner: StoredValue::new(Owner::current()),
        }
    }

    /// Puts the battle where these rounds leave it, with its log, and shows none of them.
    fn skip_to(self, history: &[Turn]) {
        let lineup = self.battle.read_untracked().lineup().clone();
        let mut battle = Battle::new(lineup.clone());
        let lines = |turn: &Turn| {
            let mut transcript = Transcript::default();
            turn.play(&mut battle, &mut transcript).ok().map(|()| transcript.lines(&lineup))
        };
        let log = history.iter().filter_map(lines).collect();
        self.turns.set_value(history.to_vec());
        self.board.reset(&BoardState::of(&battle));
        self.board.log.set(log);
        self.stand_at(battle);
    }

    fn recap(self) -> Arc<Recap> {
        Arc::new(Recap::of(self.battle.read_untracked().lineup().clone(), &self.turns.read_value()))
    }

    fn stand_at(self, battle: Battle) {
        self.plan.set(Plan::new(&battle, self.side));
        self.battle.set(battle);
    }

    fn is_foe(self, seat: Seat) -> bool {
        seat.side() != self.side
    }

    /// Sleeps for a stretch of battle time.
    async fn pause(self, duration: Duration) {
        sleep(duration.mul_f64(self.pace.get_untracked())).await;
    }

    fn is_choosing(self) -> bool {
        *self.phase.read() == Phase::Choosing
    }

    /// Changes the plan, if it is the player's turn to.
    fn edit_plan(self, edit: impl FnOnce(&mut Plan, &Battle)) {
        if untrack(|| self.is_choosing()) {
            self.battle.with_untracked(|battle| self.plan.update(|plan| edit(plan, battle)));
        }
    }

    fn lock_in(self) {
        if let Some(orders) = self.plan.with_untracked(Plan::orders) {
            self.play(orders);
        }
    }

    fn play(self, orders: Orders) {
        if untrack(|| self.is_choosing()) {
            self.send.run((self, orders));
        }
    }

    fn resolve(self, game: Game, request: impl Future<Output = Result<Report, DoorError>> + 'static) {
        let Some(owner) = self.owner.get_value().filter(|_| untrack(|| self.is_choosing())) else { return };
        self.phase.set(Phase::Resolving);
        let show = async move {
            match request.await.map_err(|error| game.shell.notify(error.to_string())).ok() {
                Some(Report::Round { played, conclusion }) => {
                    self.wait_out_intro().await;
                    playback::show_round(self, &Turn::from(&played)).await;
                    self.phase.set(conclusion.map_or(Phase::Choosing, Phase::Over));
                }
                Some(Report::Forfeited(conclusion)) => self.phase.set(Phase::Over(conclusion)),
                _ if untrack(|| game.connection.give_way_to_upgrade()) => {}
                // Another window has moved the battle on; start again from the account.
                _ => game.show_current_fight(),
            }
        };
        owner.with(|| spawn_local_scoped_with_cancellation(show));
    }
}
