//! Every tunable number of a round.

use serde::{Deserialize, Serialize};

use crate::units::Axis;

/// Declares each number once, so that its field and its key in the codex share a name.
macro_rules! physics {
    ($($key:ident),+ $(,)?) => {
        /// The rows of `battle_rules.csv`, whose notes explain them.
        #[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
        pub struct Physics {
            $(pub $key: f64,)+
            /// An undecided PvP battle goes to a tie-break; any other is lost by the home side.
            pub duel: bool,
        }

        impl Physics {
            /// Asks `get` for each number by its key.
            pub fn read(mut get: impl FnMut(&'static str) -> f64) -> Self {
                Self { $($key: get(stringify!($key)),)+ duel: false }
            }
        }
    };
}

physics! {
    level_weight, level_base, damage_divisor, damage_scale, flat_damage, attack_divisor, roll_spread,
    min_defense, modifier_min, modifier_max, boss_dot_factor, round_limit, duel_round_limit,
    potency_step, potency_base_grade, heavy_cooldown, heal_below, support_worth, tempo_worth, removal_worth,
}

/// The damage formula with everything put in but the move's Power.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Force {
    pub per_power: f64,
    pub flat: f64,
}

impl Force {
    pub fn at(self, power: f64) -> f64 {
        self.per_power * power + self.flat
    }
}

/// One instruction, where `f64::max` spends five on NaN.
pub(super) fn at_least(floor: f64, value: f64) -> f64 {
    if value < floor { floor } else { value }
}

impl Physics {
    /// The same rules, for a fight between two players.
    pub fn for_duel(self) -> Self {
        Self { duel: true, ..self }
    }

    /// What a creature's Utility grade multiplies its buffs, debuffs, heals and shields by. It is never
    /// less than one step, so that the lowest grade weakens a status and does not erase it.
    pub fn potency(&self, utility: Axis) -> f64 {
        at_least(self.potency_step, 1.0 + self.potency_step * (utility.as_f64() - self.potency_base_grade))
    }

    /// An attack's damage before conditions, modifiers and the roll.
    pub fn raw_damage(&self, level: f64, power: f64, attack: f64, defense: f64) -> f64 {
        self.force(level, attack, defense).at(power)
    }

    pub(super) fn force(&self, level: f64, attack: f64, defense: f64) -> Force {
        let scale = (self.level_weight * level + self.level_base) * self.damage_scale / self.damage_divisor;
        Force {
            per_power: scale * (attack / at_least(self.min_defense, defense)).sqrt(),
            flat: self.flat_damage + attack / self.attack_divisor,
        }
    }

    /// Keeps the multiplier that statuses add up to within its bounds.
    pub(super) fn bounded(&self, multiplier: f64) -> f64 {
        // Not `clamp`, which panics on a codex that has the bounds the wrong way round.
        let raised = at_least(self.modifier_min, multiplier);
        if raised > self.modifier_max { self.modifier_max } else { raised }
    }

    pub fn last_round(&self) -> u32 {
        (if self.duel { self.duel_round_limit } else { self.round_limit }) as u32
    }

    pub(super) fn is_heavy(&self, cooldown: u8) -> bool {
        f64::from(cooldown) >= self.heavy_cooldown
    }
}
