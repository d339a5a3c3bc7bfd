//! The records of telemetry. `docs/operators/telemetry.md` explains each field.
//!
//! Their JSON is stored, so a field added later needs a default.

use std::collections::BTreeMap;

use engine::units::{ClassId, Currency, Floor, FormId, Grade, Level, Time, Types};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub at: Time,
    /// The highest floor that the player had reached.
    pub best: Floor,
    pub fact: Fact,
}

/// How a field is typed in Parquet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Whole,
    Real,
    Truth,
    Text,
    Json,
    Moment,
}

trait Field {
    const SHAPE: Shape;
}

macro_rules! shapes {
    ($($shape:ident: $($field:ty),+;)+) => {
        $($(impl Field for $field { const SHAPE: Shape = Shape::$shape; })+)+
    };
}

shapes! {
    Whole: u32, u64, i64, Floor;
    Real: f64;
    Truth: bool;
    Text: String, ClassId, Currency, FormId, Grade, Mode, Ending;
    Json: BTreeMap<Currency, u64>;
}

impl<T: Field> Field for Option<T> {
    const SHAPE: Shape = T::SHAPE;
}

impl<T> Field for Vec<T> {
    const SHAPE: Shape = Shape::Json;
}

/// Gets one kind of record out of a [`Fact`].
pub trait Record {
    fn of(fact: &Fact) -> Option<&Self>;
}

/// Declares each record, its variant of [`Fact`] and its columns.
macro_rules! records {
    ($($(#[$meta:meta])* $record:ident $name:literal { $($field:ident: $kind:ty),+ $(,)? })+) => {
        $(
            $(#[$meta])*
            #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
            pub struct $record { $(pub $field: $kind),+ }

            impl Record for $record {
                fn of(fact: &Fact) -> Option<&Self> {
                    if let Fact::$record(record) = fact { Some(record) } else { None }
                }
            }

            impl From<$record> for Fact {
                fn from(record: $record) -> Self {
                    Self::$record(Box::new(record))
                }
            }
        )+

        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        pub enum Fact { $(#[serde(rename = $name)] $record(Box<$record>)),+ }

        impl Fact {
            pub fn name(&self) -> &'static str {
                match self { $(Self::$record(_) => $name),+ }
            }

            pub fn columns(&self) -> &'static [(&'static str, Shape)] {
                match self { $(Self::$record(_) => &[$((stringify!($field), <$kind>::SHAPE)),+]),+ }
            }

            pub fn fields(&self) -> serde_json::Value {
                match self { $(Self::$record(record) => serde_json::json!(record)),+ }
            }
        }
    };
}

records! {
    Battle "battle" {
        battle_id: u64, floor: Floor, abyss: bool, boss: bool, mode: Mode, result: Ending, turns: u32,
        duration_s: f64, streak_before: u32, streak_after: u32, streak_goal: u32, first_clear: bool,
        level_before: u32, level_after: u32, class_xp: u32, keys_left: u32, codex: String,
        drops: Vec<Dropped>, snap: Vec<Unit>, acts: Vec<Act>,
    }
    /// One side of a PvP match.
    Duel "duel" { live: bool, rating: f64, won: bool, class: ClassId, party: Vec<FormId>, foes: Vec<FormId> }
    /// One fight of a run, or one side of a draft duel.
    RunFight "run_fight" {
        run: String, paid: bool, fight: u32, elite: bool, result: Ending, turns: u32, hero: Option<ClassId>,
        party: Vec<FormId>, relics: Vec<String>,
    }
    /// A request's attempts at a grade. Only the last can have succeeded.
    Roll "roll" {
        soul: bool, gate: Grade, chance: f64, attempts: u32, succeeded: bool,
        spent: Option<BTreeMap<Currency, u64>>,
    }
    Hatch "hatch" { egg: Grade, grade: Grade, form: FormId, mutant: bool, mutant_chance: f64 }
    Lay "lay" { pair: Grade, egg: Grade }
    Flow "flow" { currency: Currency, door: String, amount: i64 }
    /// The player wanted something, and could not pay.
    Denied "denied" { currency: Currency }
    /// A door that marks progress and leaves no other record.
    Step "step" { door: String }
    BagFill "bag_fill" {
        inventory: u32, inventory_slots: u32, souls: u32, soul_slots: u32, held: u32, pens: u32,
        pens_running: u32, wallet: BTreeMap<Currency, u64>,
    }
    Presence "presence" { screen: String, floor: Floor }
    /// Worked out from the battles when they are read.
    FloorClear "floor_clear" { floor: Floor, battles: u32, losses: u32, wall_time_s: f64, first_clear: bool }
    /// Worked out from all the rest when it is read, since several servers may each have seen a part.
    Visit "visit" {
        seconds: f64, ended: bool, battles: u32, screen: Option<String>, floor: Floor,
        last_result: Option<Ending>, seconds_since_battle: Option<f64>, loss_streak: u32,
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Manual,
    Auto,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Win,
    Loss,
    Forfeit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Faucet {
    Gear,
    Enhancement,
    Egg,
    Key,
}

/// What a wild battle dropped by chance. Gifts and a boss's sure drops are not among them.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Dropped(pub Faucet, pub Option<Grade>);

/// A fighter as the battle begins: slot, name, level, grade, Attack, Defense, Speed, HP, types and ID.
/// A hero goes by its class.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Unit(
    pub u8,
    pub String,
    pub Level,
    pub Grade,
    pub u32,
    pub u32,
    pub u32,
    pub u32,
    pub Types,
    pub String,
);

/// One action: round, actor's slot, move ID, target's slot, damage rolled and flags.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Act(pub u32, pub u8, pub String, pub Option<u8>, pub u32, pub u8);

impl Act {
    pub const WEAKNESS: u8 = 1;
    pub const DOWNED: u8 = 2;
    pub const NO_DAMAGE: u8 = 4;
}

impl Unit {
    pub fn slot(&self) -> u8 {
        self.0
    }

    pub fn level(&self) -> Level {
        self.2
    }

    /// Heroes and bosses have none.
    pub fn form(&self) -> Option<FormId> {
        self.9.parse().ok()
    }
}

impl Battle {
    pub fn won(&self) -> bool {
        self.result == Ending::Win
    }

    /// Whether it was fought on an ordinary floor.
    pub fn is_wild(&self) -> bool {
        !self.boss && !self.abyss
    }

    pub fn party(&self) -> &[Unit] {
        &self.snap[..self.snap.len() / 2]
    }

    pub fn foes(&self) -> &[Unit] {
        &self.snap[self.snap.len() / 2..]
    }

    /// How many levels the party's mean stands above the foes'.
    pub fn level_lead(&self) -> f64 {
        let mean = |units: &[Unit]| {
            units.iter().map(|unit| unit.level().as_f64()).sum::<f64>() / units.len().max(1) as f64
        };
        mean(self.party()) - mean(self.foes())
    }
}
