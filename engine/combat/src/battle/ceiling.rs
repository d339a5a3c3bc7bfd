//! An upper bound on an attack's damage, which spares the enemies most of their estimates.

use super::Seat;
use super::field::Field;
use super::physics::{Force, at_least};
use crate::effect::{Move, Trait};

/// A move's part of the bound, or the greatest of several moves'.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct MoveBound {
    /// Its Power times its bonus.
    power: f64,
    bonus: f64,
    /// Rounding may add 1 to each.
    hits: f64,
}

impl MoveBound {
    pub fn of(used: &Move) -> Self {
        let bonus = used.most_bonus();
        Self { power: f64::from(used.power) * bonus, bonus, hits: used.shape().hits.into() }
    }

    pub fn max(self, other: Self) -> Self {
        Self {
            power: at_least(self.power, other.power),
            bonus: at_least(self.bonus, other.bonus),
            hits: at_least(self.hits, other.hits),
        }
    }
}

/// The part that one unit and one foe bring, as the field stands.
pub(super) struct Ceiling {
    force: Force,
    factor: f64,
}

impl Ceiling {
    pub fn is_below(&self, bound: MoveBound, hp: u32) -> bool {
        let Force { per_power, flat } = self.force;
        (per_power * bound.power + flat * bound.bonus) * self.factor + bound.hits < f64::from(hp)
    }
}

impl Field<'_> {
    /// The unit's ceiling against any foe, at that roll.
    #[inline]
    pub fn ceilings(self, user: Seat, roll: f64) -> impl Fn(Seat) -> Ceiling {
        let own = &self.unit(user).profile;
        let attack = self.attack_factor(user) * (own.most_attack + self.unit(user).wrath.fraction());
        // The formula grows no faster than Attack, or than the root of a fall in Defense.
        let dealt = at_least(1.0, attack) * own.most_damage * self.charge(user) * at_least(0.0, roll);
        move |target| {
            let foe = self.unit(target);
            let defense = self.defense_factor(target) * foe.profile.least_defense;
            let marks = foe.percent_of([Trait::Taken, Trait::Exposed, Trait::Prey]);
            let taken = self.physics().bounded(marks.factor()) * foe.profile.most_taken;
            let factor = dealt * taken * at_least(1.0, defense.sqrt().recip());
            Ceiling { force: own.forces[usize::from(target.position())], factor }
        }
    }
}
