//! How much a hit, a tick or a heal comes to. Rounds and previews both ask here.
//!
//! Whatever can raise a hit must also enter its bound, in `ceiling`.

use super::field::{Field, Scene};
use super::physics::Force;
use super::{Seat, Status};
use crate::effect::{AntiForm, Clause, Count, Move, PassiveKind, Percent, Signature, Trait};
use crate::units::round;

/// One move's attack on one target, with the conditions read as the attack began.
#[derive(Clone, Copy)]
pub(super) struct Attack<'m> {
    pub user: Seat,
    pub target: Seat,
    pub used: &'m Move,
    /// Whether its Anti found the target's type.
    pub weak: bool,
    bonus: f64,
}

/// What both units' passives, and a boss's wrath, multiply by.
struct Multipliers {
    attack: f64,
    defense: f64,
    /// The damage of a move that is not heavy, and of one that is.
    light: f64,
    heavy: f64,
}

impl Multipliers {
    const NONE: Self = Self { attack: 1.0, defense: 1.0, light: 1.0, heavy: 1.0 };
}

impl Attack<'_> {
    /// The bonus for the hits that came before this one.
    pub fn ramp(&self, earlier_hits: u8) -> f64 {
        if earlier_hits == 0 {
            return 1.0;
        }
        self.used.effect.bonuses().iter().fold(1.0, |ramp, clause| match *clause {
            Clause::BonusPer { bonus, count: Count::Hit, max } => {
                ramp * (bonus * earlier_hits.into()).min(max).factor()
            }
            _ => ramp,
        })
    }
}

/// Every hit, tick and heal is rounded by itself, and comes to at least 1.
pub(super) fn whole(amount: f64) -> u32 {
    round(amount).max(1)
}

/// A multiplier that cannot turn damage into healing, or healing into damage.
fn non_negative(change: Percent) -> f64 {
    change.max(Percent::ZERO - Percent::WHOLE).factor()
}

impl Field<'_> {
    /// What `next-attack` statuses multiply the unit's attack by.
    pub fn charge(self, user: Seat) -> f64 {
        self.physics().bounded(self.unit(user).percent(Trait::NextAttack).factor())
    }

    pub fn is_weak_to(self, target: Seat, used: &Move) -> bool {
        used.anti.is_some_and(|anti| anti.types().overlaps(self.fighter(target).types))
    }

    #[inline(always)]
    pub fn attack(self, user: Seat, used: &Move, target: Seat, charge: f64) -> Attack<'_> {
        let mut bonus = if used.effect.bonuses().is_empty() {
            charge
        } else {
            self.with_bonuses(user, used, target, charge)
        };
        let weak = self.is_weak_to(target, used);
        if weak && let Some(AntiForm::Damage(extra)) = used.anti.map(|anti| anti.form()) {
            bonus *= extra.factor();
        }
        Attack { user, target, used, weak, bonus }
    }

    #[inline(never)]
    fn with_bonuses(self, user: Seat, used: &Move, target: Seat, charge: f64) -> f64 {
        let scene = Scene::between(user, target).during(used);
        used.effect.bonuses().iter().fold(charge, |total, clause| match *clause {
            Clause::BonusIf { bonus, condition, .. } if self.holds(condition, scene) => {
                total * bonus.factor()
            }
            Clause::BonusPer { bonus, count, max } => {
                total * (bonus * self.count(count, user, target)).min(max).factor()
            }
            _ => total,
        })
    }

    pub fn count(self, count: Count, user: Seat, target: Seat) -> u32 {
        match count {
            Count::FoeDebuff => self.unit(target).count(|status| status.hostile),
            Count::FoeDot => self.unit(target).count(|status| status.traits.has_dot()),
            Count::SelfGuard => self.unit(user).count(Status::is_guard),
            Count::Ally(types) => self.of_type(self.allies(user), types).len(),
            // It grows from hit to hit: see `Attack::ramp`.
            Count::Hit => 0,
        }
    }

    /// The damage formula as statuses leave it, and what passives multiply by.
    #[inline(always)]
    fn matchup(self, user: Seat, target: Seat, multi_hit: bool, pierce: Percent) -> (Force, Multipliers) {
        let (physics, fighter) = (self.physics(), self.fighter(user));
        let edges = self.multipliers(user, target, multi_hit);
        let attack = f64::from(fighter.attack) * self.attack_factor(user) * edges.attack;
        let defense = f64::from(self.fighter(target).defense)
            * self.defense_factor(target)
            * edges.defense
            * (1.0 - pierce.fraction());
        (physics.force(fighter.level.as_f64(), attack, defense), edges)
    }

    pub fn attack_factor(self, seat: Seat) -> f64 {
        let unit = self.unit(seat);
        self.physics().bounded((unit.percent(Trait::Attack) + unit.gained).factor())
    }

    pub fn defense_factor(self, seat: Seat) -> f64 {
        self.physics().bounded(self.unit(seat).percent(Trait::Defense).factor())
    }

    #[inline(always)]
    fn multipliers(self, user: Seat, target: Seat, multi_hit: bool) -> Multipliers {
        let is_bare = !(self.unit(user).has_passives() || self.unit(target).has_passives())
            && self.unit(user).wrath == Percent::ZERO;
        if is_bare { Multipliers::NONE } else { self.edges(user, target, multi_hit) }
    }

    /// Kept out of line, since most creatures have no passives.
    #[inline(never)]
    fn edges(self, user: Seat, target: Seat, multi_hit: bool) -> Multipliers {
        let striking = |kind| self.passive(Scene { multi_hit, ..Scene::between(user, target) }, kind);
        let struck = |kind| self.passive(Scene { multi_hit, ..Scene::between(target, user) }, kind);
        let for_hits = if multi_hit { striking(PassiveKind::MultiHit) } else { Percent::ZERO };
        let increased = striking(PassiveKind::Damage) + for_hits;
        let taken = non_negative(struck(PassiveKind::Taken));
        Multipliers {
            attack: non_negative(striking(PassiveKind::Attack) + self.unit(user).wrath),
            defense: non_negative(struck(PassiveKind::Defense)),
            light: non_negative(increased) * taken,
            heavy: non_negative(increased + striking(PassiveKind::Heavy)) * taken,
        }
    }

    /// One hit of the attack, before its ramp, the target's marks and shields, and the roll.
    #[inline(always)]
    pub fn hit_strength(self, attack: &Attack<'_>) -> f64 {
        let Attack { user, target, used, bonus, .. } = *attack;
        let (force, edges) = self.matchup(user, target, used.is_multi_hit(), used.shape().pierce);
        let edge = if self.physics().is_heavy(used.cooldown) { edges.heavy } else { edges.light };
        force.at(used.power.into()) * (bonus * edge / f64::from(used.shape().hits))
    }

    /// A counter before its roll. It is not a hit, so no shield or one-hit mark applies.
    pub fn counter_strength(self, user: Seat, target: Seat, power: f64) -> f64 {
        self.matchup(user, target, false, Percent::ZERO).0.at(power) * self.exposure(target, user, u8::MAX)
    }

    /// What the target's marks and shields will multiply a hit by, once `hits_ahead` others have
    /// worn them down.
    pub fn exposure(self, target: Seat, attacker: Seat, hits_ahead: u8) -> f64 {
        let unit = self.unit(target);
        let marks = if hits_ahead == 0 {
            unit.percent_of([Trait::Taken, Trait::Exposed])
        } else {
            unit.percent(Trait::Taken)
        };
        let (mut taken, mut shielded) = (marks, 1.0);
        // Prey and shields count status by status, and most units have neither.
        let singly = if unit.has(Trait::Prey) || unit.has(Trait::Shield) { &*unit.statuses } else { &[] };
        for status in singly {
            if status.caster == attacker {
                taken = taken + status.percent(Trait::Prey);
            }
            if status.traits.get(Trait::Charges) > hits_ahead.into() {
                shielded *= (1.0 - status.percent(Trait::Shield).fraction()).max(0.0);
            }
        }
        self.physics().bounded(taken.factor()) * shielded
    }

    /// What a boss's signature lets through of some damage, once `blows_ahead` more hits and ticks
    /// have been counted, this one included.
    pub fn past_signature(self, target: Seat, amount: u32, blows_ahead: u8) -> u32 {
        let unit = self.unit(target);
        match self.state.signature(target) {
            Some(Signature::Threshold(share)) if f64::from(amount) < unit.portion(share) => 0,
            Some(Signature::Layers { taken, hits })
                if !self.state[target.side()].overcome
                    && unit.this_round.blows.saturating_add(blows_ahead) < hits =>
            {
                whole(f64::from(amount) * taken.fraction())
            }
            _ => amount,
        }
    }

    /// The damage of all hits of a move, each at that roll.
    pub fn estimate(self, user: Seat, used: &Move, target: Seat, roll: f64) -> u32 {
        if !used.is_attack() || target.side() == user.side() {
            return 0;
        }
        let attack = self.attack(user, used, target, self.charge(user));
        let strength = self.hit_strength(&attack);
        let first = self.past_signature(target, whole(strength * self.exposure(target, user, 0) * roll), 1);
        (1..used.shape().hits).fold(first, |total, hit| {
            let amount = whole(strength * attack.ramp(hit) * self.exposure(target, user, hit) * roll);
            total.saturating_add(self.past_signature(target, amount, hit + 1))
        })
    }

    /// One tick of a status's damage over time.
    pub fn tick(self, bearer: Seat, status: &Status) -> u32 {
        let (unit, cast) = (self.unit(bearer), Scene::between(status.caster, bearer));
        let mut amount = 0.0;
        for (kind, passive) in [
            (Trait::Bleed, Some(PassiveKind::Bleed)),
            (Trait::Burn, Some(PassiveKind::Burn)),
            (Trait::Poison, Some(PassiveKind::Poison)),
            (Trait::Wither, None),
        ] {
            if status.traits.has(kind) {
                let of_kind = passive.map_or(Percent::ZERO, |passive| self.passive(cast, passive));
                amount += unit.portion(status.percent(kind))
                    * non_negative(self.passive(cast, PassiveKind::Dot) + of_kind);
            }
        }
        let resisted = self.passive(Scene::between(bearer, status.caster), PassiveKind::DotTaken);
        whole(amount * non_negative(resisted) * self.dot_factor(bearer))
    }

    pub fn dot_factor(self, bearer: Seat) -> f64 {
        if self.fighter(bearer).is_boss { self.physics().boss_dot_factor } else { 1.0 }
    }

    /// What all healing that the unit receives is multiplied by.
    pub fn healing_factor(self, seat: Seat) -> f64 {
        // A team passive is handed to all three foes, and must count once.
        let hindered = self
            .foes(seat)
            .iter()
            .map(|foe| self.passive(Scene::between(foe, seat), PassiveKind::FoeHealing));
        let own = self.unit(seat).percent(Trait::Healing)
            + self.passive(Scene::alone(seat), PassiveKind::HealingReceived);
        non_negative(own + hindered.max_by_key(|change| change.hundredths().abs()).unwrap_or_default())
    }
}
