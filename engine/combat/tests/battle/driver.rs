//! Sets up the smallest fights that show a rule, and plays them in a player's terms.
//!
//! Every unit is level 60 with 10,000 HP and 250 Attack and Defense, and no hit is rolled, so that
//! a plain Power 120 attack deals exactly 200. Left alone, units act in seat order.

use std::str::FromStr;
use std::sync::Arc;

use combat::battle::{
    Action, Battle, Chip, Event, Fighter, Figure, Harm, IllegalOrder, Lineup, Order, Orders, Physics, Reaim,
    Seat, Side, Tactics, Trigger,
};
use combat::dice::Seed;
use combat::effect::{Move, MoveDraft};
use combat::units::{Grade, Level, ParseError, Stage, Types, Vfx};

pub const HERO: Seat = Seat::ALL[0];
pub const PET: Seat = Seat::ALL[1];
pub const PET_2: Seat = Seat::ALL[2];
pub const FOE: Seat = Seat::ALL[3];
pub const FOE_2: Seat = Seat::ALL[4];
pub const FOE_3: Seat = Seat::ALL[5];
pub const FULL: u32 = 10_000;

#[track_caller]
pub fn cell<T: FromStr<Err = ParseError>>(text: &str) -> T {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// Fixed here, so that tuning the codex breaks no test of a mechanism.
pub fn physics() -> Physics {
    Physics::read(|key| match key {
        "level_weight" => 0.4,
        "level_base" => 2.0,
        "damage_divisor" => 130.0,
        "damage_scale" => 7.5,
        "flat_damage" => 15.0,
        "attack_divisor" => 50.0,
        "roll_spread" => 0.0,
        "min_defense" => 75.0,
        "modifier_min" => 0.3,
        "modifier_max" => 2.5,
        "boss_dot_factor" => 0.25,
        "round_limit" => 100.0,
        "duel_round_limit" => 30.0,
        "potency_step" => 0.04,
        "potency_base_grade" => 5.0,
        "heavy_cooldown" => 3.0,
        "heal_below" | "removal_worth" => 0.5,
        "support_worth" => 1.0,
        "tempo_worth" => 0.1,
        _ => panic!("the tests have no value for {key}"),
    })
}

/// A move in the making.
#[derive(Clone)]
pub struct Draft(pub MoveDraft);

pub fn power(power: u16, effect: &str) -> Draft {
    Draft(MoveDraft {
        id: format!("{power} {effect}"),
        name: "Buff".into(),
        version: Stage::MAX,
        power,
        cooldown: 0,
        effect: cell(effect),
        synergy: None,
        anti: None,
        vfx: Vfx::Slash,
    })
}

/// Deals 200, before its effect.
pub fn attack(effect: &str) -> Draft {
    power(120, effect)
}

pub fn support(effect: &str) -> Draft {
    power(0, effect)
}

impl Draft {
    pub fn named(self, name: &str) -> Self {
        Self(MoveDraft { id: name.into(), name: name.into(), ..self.0 })
    }

    pub fn cooldown(self, cooldown: u8) -> Self {
        Self(MoveDraft { cooldown, ..self.0 })
    }

    pub fn synergy(self, synergy: &str) -> Self {
        Self(MoveDraft { synergy: Some(cell(synergy)), ..self.0 })
    }

    pub fn anti(self, anti: &str) -> Self {
        Self(MoveDraft { anti: Some(cell(anti)), ..self.0 })
    }

    #[track_caller]
    pub fn build(self) -> Arc<Move> {
        Arc::new(Move::new(self.0).expect("a sensible move"))
    }
}

/// A fighter in the making.
#[derive(Clone)]
pub struct Unit(pub Fighter);

/// A unit that does nothing.
pub fn dummy() -> Unit {
    Unit(Fighter {
        name: String::new(),
        figure: Figure::Creature { form: cell("DFMC-001"), grade: Grade::Worn, mutant: false },
        level: Level::clamped(60),
        types: Types::NONE,
        max_hp: FULL,
        attack: 250,
        defense: 250,
        speed: 0,
        potency: 1.0,
        moves: Vec::new(),
        ultimate: None,
        opening_hp: None,
        is_fallen: false,
        passives: Vec::new(),
        is_boss: false,
        signature: None,
    })
}

pub fn knows<const N: usize>(moves: [Draft; N]) -> Unit {
    Unit(Fighter { moves: moves.map(Draft::build).into(), ..dummy().0 })
}

/// A unit whose first move is a plain attack of 200.
pub fn striker() -> Unit {
    knows([attack("")])
}

impl Unit {
    pub fn hp(self, max_hp: u32) -> Self {
        Self(Fighter { max_hp, ..self.0 })
    }

    pub fn speed(self, speed: u32) -> Self {
        Self(Fighter { speed, ..self.0 })
    }

    pub fn potency(self, potency: f64) -> Self {
        Self(Fighter { potency, ..self.0 })
    }

    pub fn typed(self, types: &str) -> Self {
        Self(Fighter { types: cell(types), ..self.0 })
    }

    pub fn passive(mut self, passive: &str) -> Self {
        self.0.passives.push(cell(passive));
        self
    }

    pub fn ultimate(self, ultimate: Draft) -> Self {
        Self(Fighter { ultimate: Some(ultimate.build()), ..self.0 })
    }

    pub fn boss(self) -> Self {
        Self(Fighter { is_boss: true, ..self.0 })
    }

    pub fn signature(self, signature: &str) -> Self {
        Self(Fighter { signature: Some(("Doom".into(), cell(signature))), ..self.boss().0 })
    }
}

#[derive(Clone, Copy)]
pub struct Command {
    seat: Seat,
    action: Action,
    target: Option<Seat>,
}

pub trait Commands {
    fn uses(self, slot: u8) -> Command;
    fn unleashes(self) -> Command;
}

impl Commands for Seat {
    fn uses(self, slot: u8) -> Command {
        Command { seat: self, action: Action::Move(slot), target: None }
    }

    fn unleashes(self) -> Command {
        Command { seat: self, action: Action::Ultimate, target: None }
    }
}

impl Command {
    pub fn on(self, target: Seat) -> Self {
        Self { target: Some(target), ..self }
    }

    pub fn order(self) -> Option<Order> {
        Some(Order::new(self.action, self.target))
    }
}

const REST: &str = "Rest";

#[derive(Clone)]
pub struct Fight {
    pub battle: Battle,
    /// Of the last round.
    pub events: Vec<Event>,
    pub reaim: Reaim,
    seed: u64,
}

impl Fight {
    /// Short teams are filled with dummies. Each unit also learns a move that does nothing, which
    /// it uses in any round that gives it no command.
    pub fn between<const H: usize, const A: usize>(home: [Unit; H], away: [Unit; A]) -> Self {
        let with_rest = |mut unit: Unit| {
            unit.0.moves.push(support("foes steal if foe has Nothing").named(REST).build());
            unit
        };
        Self::exactly(home.map(with_rest), away.map(with_rest))
    }

    /// The same, with only the moves that the test gives.
    pub fn exactly<const H: usize, const A: usize>(home: [Unit; H], away: [Unit; A]) -> Self {
        let fighter = |seat: Seat| {
            let team = if seat.side() == Side::Home { &home[..] } else { &away[..] };
            let Unit(fighter) = team.get(usize::from(seat.position())).cloned().unwrap_or_else(dummy);
            let speed = if fighter.speed == 0 { 60 - 10 * seat.index() as u32 } else { fighter.speed };
            Fighter {
                name: ["Hero", "Pet", "Pet 2", "Foe", "Foe 2", "Foe 3"][seat.index()].into(),
                speed,
                ..fighter
            }
        };
        let teams = Side::ALL.map(|side| side.seats().map(fighter));
        let battle = Battle::new(Arc::new(Lineup { physics: physics(), teams, tactics: Tactics::Random }));
        Self { battle, events: Vec::new(), reaim: Reaim::default(), seed: 0 }
    }

    /// Starts again from a changed lineup.
    pub fn with(self, change: impl FnOnce(&mut Lineup)) -> Self {
        let mut lineup = Lineup::clone(self.battle.lineup());
        change(&mut lineup);
        Self { battle: Battle::new(Arc::new(lineup)), ..self }
    }

    pub fn seeded(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    #[track_caller]
    pub fn round<const N: usize>(&mut self, commands: [Command; N]) -> &mut Self {
        self.try_round(&commands).expect("legal commands");
        self
    }

    #[track_caller]
    pub fn idle(&mut self, rounds: u32) -> &mut Self {
        (0..rounds).fold(self, |fight, _| fight.round([]))
    }

    pub fn try_round(&mut self, commands: &[Command]) -> Result<(), IllegalOrder> {
        let [home, away] = Side::ALL.map(|side| self.orders(side, commands));
        self.events.clear();
        self.seed = self.seed.wrapping_mul(31).wrapping_add(1);
        self.battle.play_both(&home, &away, Seed(self.seed), &mut self.events)
    }

    pub fn orders(&self, side: Side, commands: &[Command]) -> Orders {
        let order = |seat| match commands.iter().find(|command| command.seat == seat) {
            Some(command) => command.order(),
            None if self.battle.hp(seat) == 0 => None,
            None => {
                let rest = self.battle.moves(seat).find(|held| held.known.name == REST);
                rest.map_or(Some(Order::Wait), |held| seat.uses(held.slot).order())
            }
        };
        Orders { units: side.seats().map(order), reaim: self.reaim }
    }

    pub fn hp(&self, seat: Seat) -> u32 {
        self.battle.hp(seat)
    }

    /// The damage that the unit took in the last round from sources that `matches`.
    pub fn damage(&self, victim: Seat, matches: impl Fn(Harm) -> bool) -> Vec<u32> {
        let amounts = self.events.iter().filter_map(|event| match *event {
            Event::Damaged { seat, harm, amount, .. } if seat == victim && matches(harm) => Some(amount),
            _ => None,
        });
        amounts.collect()
    }

    pub fn hits_on(&self, seat: Seat) -> Vec<u32> {
        self.damage(seat, |harm| matches!(harm, Harm::Hit { .. }))
    }

    pub fn ticks_on(&self, seat: Seat) -> Vec<u32> {
        self.damage(seat, |harm| matches!(harm, Harm::Tick(_)))
    }

    pub fn thorns_on(&self, seat: Seat) -> Vec<u32> {
        self.damage(seat, |harm| harm == Harm::Thorns)
    }

    pub fn counters_on(&self, seat: Seat) -> Vec<u32> {
        self.damage(seat, |harm| harm == Harm::Counter)
    }

    pub fn heals_on(&self, healed: Seat) -> Vec<u32> {
        let amounts = self.events.iter().filter_map(|event| match *event {
            Event::Healed { seat, amount, .. } if seat == healed => Some(amount),
            _ => None,
        });
        amounts.collect()
    }

    /// Who used a move in the last round, other than to rest, in order.
    pub fn actors(&self) -> Vec<Seat> {
        let rested = |used| self.battle.lineup().move_at(used).is_some_and(|known| known.name == REST);
        let users = self.events.iter().filter_map(|event| match *event {
            Event::Acted { user, used, .. } if !rested(used) => Some(user),
            _ => None,
        });
        users.collect()
    }

    pub fn triggered(&self, trigger: Trigger) -> bool {
        self.events.contains(&Event::Signature { boss: FOE, trigger })
    }

    /// The labels of its chips, oldest first.
    pub fn statuses(&self, seat: Seat) -> Vec<String> {
        self.battle.statuses(seat).into_iter().map(|chip| chip.label).collect()
    }

    pub fn is_clear(&self, seat: Seat) -> bool {
        self.battle.statuses(seat).is_empty()
    }

    #[track_caller]
    pub fn chip(&self, seat: Seat, label: &str) -> Chip {
        let chip = self.battle.statuses(seat).into_iter().find(|chip| chip.label == label);
        chip.unwrap_or_else(|| panic!("{seat:?} has {:?}, not {label}", self.statuses(seat)))
    }

    /// What the unit's chip says.
    #[track_caller]
    pub fn says(&self, seat: Seat, label: &str) -> String {
        self.chip(seat, label).describe()
    }

    #[track_caller]
    pub fn rounds_left(&self, seat: Seat, label: &str) -> u8 {
        self.chip(seat, label).rounds_left.expect("a status that runs out")
    }
}
