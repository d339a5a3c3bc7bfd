//! The battle scene.
//!
//! The server answers a round with its seed. The scene then plays that round on its own copy of the
//! battle and animates the events, so no blow-by-blow crosses the wire.

mod action;
mod board;
mod commands;
mod effects;
mod hud;
mod keys;
mod moves;
mod pilot;
mod plan;
mod playback;
mod sheet;
mod unit;

use board::Board;
use commands::Commands;
use effects::Effects;
use engine::battle::{Battle, Orders, Seat, Side};
use engine::door::{Forfeit, Report, Round};
use engine::tower::{Conclusion, current_battle};
use hud::BattleHud;
pub use keys::HELP as KEY_HELP;
use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;
use plan::Plan;
use sheet::Units;

use crate::autoplay::{AutoplayHud, Pilot};
use crate::result::ResultScreen;
use crate::sound;
use crate::state::Game;
use crate::ui::{Button, Corners, Weather, art};

#[derive(Debug, Clone, PartialEq)]
enum Phase {
    Choosing,
    /// The orders are with the server, or the round is being shown.
    Resolving,
    Over(Conclusion),
}

/// One fight on stage.
#[derive(Clone, Copy)]
struct Arena {
    game: Game,
    /// As it stands between rounds.
    battle: RwSignal<Battle>,
    /// As it is drawn, which trails `battle` while a round plays out.
    board: Board,
    plan: RwSignal<Plan>,
    /// The unit that the pointer or the arrow keys are on.
    pointed: RwSignal<Option<Seat>>,
    phase: RwSignal<Phase>,
    /// Ties the rounds in flight to the scene, whichever button or key began them.
    owner: StoredValue<Option<Owner>>,
}

#[component]
pub fn BattleScene() -> impl IntoView {
    let game = Game::get();
    let (battle, floor) = game
        .account
        .with_untracked(|account| (current_battle(account), account.climb.spot.floor(game.codex)));
    let content = match battle {
        Ok(battle) => view! { <Fight battle /> }.into_any(),
        Err(refusal) => view! { <Unplayable reason=refusal.to_string() /> }.into_any(),
    };
    view! { <div class="scene battle"><img class="backdrop" src=art::scene(game.codex, floor) alt="" /><Weather codex=game.codex floor />{content}</div> }
}

#[component]
fn Unplayable(reason: String) -> impl IntoView {
    let (game, pilot) = (Game::get(), Pilot::get());
    let leave = move || game.act_then(Forfeit {}, move |_| game.show_current_fight());
    Effect::new(move || {
        if pilot.engaged.get() {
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
    if battle.rounds_played() == 0 {
        sound::cry_of(&battle.lineup().fighter(Side::Away.leader()).figure);
    }
    let arena = Arena {
        game,
        board: game.account.with_untracked(|account| Board::new(&battle, &account.rounds)),
        plan: RwSignal::new(Plan::new(&battle)),
        battle: RwSignal::new(battle),
        pointed: RwSignal::new(None),
        phase: RwSignal::new(Phase::Choosing),
        owner: StoredValue::new(Owner::current()),
    };
    keys::bind(arena);
    pilot::bind(arena);
    let conclusion = Memo::new(move |_| match arena.phase.get() {
        Phase::Over(conclusion) => Some(conclusion),
        _ => None,
    });
    view! {
        <div class="scene" inert=move || conclusion.read().is_some()>
            <Units arena />
            <Effects arena />
            <BattleHud arena />
            <Commands arena />
            <AutoplayHud />
        </div>
        {move || conclusion.get().map(|conclusion| view! { <ResultScreen conclusion /> })}
    }
}

impl Arena {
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
        self.resolve(Round { round: self.battle.read_untracked().round(), orders }.into());
    }

    fn forfeit(self) {
        self.resolve(Forfeit {}.into());
    }

    fn resolve(self, intent: engine::door::Intent) {
        let Some(owner) = self.owner.get_value().filter(|_| untrack(|| self.is_choosing())) else { return };
        self.phase.set(Phase::Resolving);
        let show = async move {
            match self.game.send(intent).await {
                Some(Report::Round { played, conclusion }) => {
                    playback::show_round(self, &played).await;
                    self.plan.set(self.battle.with_untracked(Plan::new));
                    self.phase.set(conclusion.map_or(Phase::Choosing, Phase::Over));
                }
                Some(Report::Forfeited(conclusion)) => self.phase.set(Phase::Over(conclusion)),
                // Another window has moved the battle on; start again from the account.
                _ => self.game.show_current_fight(),
            }
        };
        owner.with(|| spawn_local_scoped_with_cancellation(show));
    }
}
