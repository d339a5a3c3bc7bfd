//! A battle is a value: a [`Lineup`], and each round's seed and orders, replay to the same bits on
//! every platform. A round allocates nothing and touches no string. `docs/players/battle.md` has the rules.
//!
//! `Field` reads a battle and `Round` changes it. The pickers and the previews get only the first,
//! so they use the very formulas that a round does.

mod bench;
mod ceiling;
mod chip;
mod damage;
mod event;
mod field;
mod hand;
mod kit;
mod lineup;
mod log;
mod modifiers;
mod orders;
mod physics;
mod pick;
mod profile;
mod round;
mod seat;
mod state;
mod status;
mod statuses;
mod summary;
mod tie_break;

use std::sync::Arc;

pub use bench::Pickers;
pub use chip::{Chip, ChipId};
pub use event::{Event, Harm, Loss, Sink, Skip, Trigger};
pub use lineup::{Fighter, Figure, Lineup, MoveRef, Tactics};
pub use log::{LogLine, Transcript};
pub use orders::{Action, IllegalOrder, Order, OrderFault, Orders, Reaim, UltimateState};
pub use physics::Physics;
pub use pick::{Autoplay, Targeting, UltimateTiming};
pub use seat::{Seat, Side};
pub use status::{Status, StatusKey};
pub use summary::summary;
pub use tie_break::TieBreak;

use crate::dice::{Dice, Seed};
use crate::effect::Move;
use field::Field;
use round::Round;
use state::{State, Unit};

/// Raised whenever the same lineup, seeds and orders would play out differently.
pub const ENGINE_VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq)]
pub struct Battle {
    lineup: Arc<Lineup>,
    state: State,
}

/// A move as its button shows it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MoveSlot<'a> {
    /// What an [`Order`] calls it, from 0.
    pub slot: u8,
    pub known: &'a Arc<Move>,
    /// 0 when it is ready.
    pub cooldown_left: u8,
}

impl Battle {
    /// Every move is ready.
    pub fn new(lineup: Arc<Lineup>) -> Self {
        Self { state: State::new(&lineup), lineup }
    }

    pub fn lineup(&self) -> &Arc<Lineup> {
        &self.lineup
    }

    /// The round about to be played, from 1.
    pub fn round(&self) -> u32 {
        self.state.round
    }

    pub fn rounds_played(&self) -> u32 {
        self.state.round - 1
    }

    /// The winner, once there is one.
    pub fn outcome(&self) -> Option<Side> {
        self.state.winner
    }

    /// What decided a PvP battle that ended with both sides standing, or neither.
    pub fn tie_break(&self) -> Option<TieBreak> {
        let [home_fell, away_fell] = Side::ALL.map(|side| self.state.standing(side).is_empty());
        let was_judged = self.lineup.physics.duel && self.outcome().is_some() && home_fell == away_fell;
        was_judged.then(|| self.state.leader().map_or(TieBreak::Coin, |(_, measure)| measure))
    }

    pub fn hp(&self, seat: Seat) -> u32 {
        self.state[seat].hp
    }

    /// The share of a side's HP that is left.
    pub fn hp_left(&self, side: Side) -> f64 {
        let sum = |hp: fn(&Unit) -> u32| {
            side.seats().map(|seat| f64::from(hp(&self.state[seat]))).iter().sum::<f64>()
        };
        sum(|unit| unit.hp) / sum(|unit| unit.max_hp)
    }

    pub fn moves(&self, seat: Seat) -> impl Iterator<Item = MoveSlot<'_>> {
        let kit = &self.state[seat].kit;
        (0..kit.len()).filter_map(|slot| {
            let cooldown_left = kit.cooldown_left(slot, self.state.round)?;
            Some(MoveSlot { slot, known: self.lineup.move_at(kit.source(slot)?)?, cooldown_left })
        })
    }

    pub fn ultimate_state(&self, seat: Seat) -> UltimateState {
        self.field().ultimate_state(seat)
    }

    /// A boss's signature first, then lasting Attack gains, then statuses from oldest to newest.
    pub fn statuses(&self, seat: Seat) -> Vec<Chip> {
        self.field().chips(seat)
    }

    /// The living, as they would act without ultimates. Ties, which a round draws, are by seat.
    pub fn turn_order(&self) -> Vec<Seat> {
        self.state.by_initiative().into_iter().filter(|&seat| self.state[seat].is_standing()).collect()
    }

    /// Every distinct order that the unit may be given; none for a downed one.
    pub fn legal_orders(&self, seat: Seat) -> Vec<Order> {
        self.field().legal_orders(seat)
    }

    pub fn check(&self, side: Side, orders: &Orders) -> Result<(), IllegalOrder> {
        self.field().check(side, orders)
    }

    /// Plays a round against the lineup's tactics. A refusal changes nothing.
    pub fn play(&mut self, home: &Orders, seed: Seed, sink: &mut impl Sink) -> Result<(), IllegalOrder> {
        self.check(Side::Home, home)?;
        self.play_legal(home, &mut Dice::new(seed), sink);
        Ok(())
    }

    /// Plays to the end against the lineup's tactics, the home side on autoplay. Nothing replays it,
    /// so its rounds share one stream and spare the cost of seeding their own.
    pub fn play_out(&mut self, settings: &Autoplay, dice: &mut Dice) {
        while self.outcome().is_none() {
            let orders = self.autoplay(Side::Home, settings, dice);
            self.play_legal(&orders, dice, &mut ());
        }
    }

    fn play_legal(&mut self, home: &Orders, dice: &mut Dice, sink: &mut impl Sink) {
        let away = self.enemy_orders(dice);
        Round::new(&self.lineup, &mut self.state, dice, sink).play([home, &away]);
    }

    /// Plays a round in which both sides give orders. A refusal changes nothing.
    pub fn play_both(
        &mut self,
        home: &Orders,
        away: &Orders,
        seed: Seed,
        sink: &mut impl Sink,
    ) -> Result<(), IllegalOrder> {
        self.check(Side::Home, home)?;
        self.check(Side::Away, away)?;
        Round::new(&self.lineup, &mut self.state, &mut Dice::new(seed), sink).play([home, away]);
        Ok(())
    }

    /// All hits of an attack at the mean roll, as the field stands now; 0 for anything else. It
    /// follows shields wearing off between hits, but not statuses that the hits themselves apply.
    pub fn expected_damage(&self, user: Seat, action: Action, target: Seat) -> u32 {
        let field = self.field();
        field.move_for(user, action).map_or(0, |used| field.estimate(user, used, target, 1.0))
    }

    /// Legal orders for a side, as a player with those settings would give them.
    pub fn autoplay(&self, side: Side, settings: &Autoplay, dice: &mut Dice) -> Orders {
        pick::autoplay(self.field(), side, settings, dice)
    }

    /// Legal orders for the away side, by the lineup's tactics.
    pub fn enemy_orders(&self, dice: &mut Dice) -> Orders {
        pick::tactics(self.field(), Side::Away, self.lineup.tactics, dice)
    }

    fn field(&self) -> Field<'_> {
        Field { lineup: &self.lineup, state: &self.state }
    }
}
