//! What a Power 0 move is worth over its duration, in HP dealt or saved. It is a rough estimate:
//! it only has to tell a move worth a turn from one that is not.

use crate::battle::field::Field;
use crate::battle::{Seat, Status, StatusKey};
use crate::effect::{Clause, Condition, Move, StatusName, StatusSpec, SynergyForm, Trait, Traits, Verb};

/// How the fight stands, as one unit sees it.
pub(super) struct Stakes<'a> {
    field: Field<'a>,
    user: Seat,
    /// The foe that the side is attacking.
    focus: Option<Seat>,
    buffs_wasted: bool,
    /// Each living unit's typical hit.
    hit: [f64; 6],
    /// What the user's side deals in a round.
    dealt: f64,
    /// What each of its members suffers in a round.
    suffered: f64,
    rounds_left: f64,
}

impl<'a> Stakes<'a> {
    pub fn new(field: Field<'a>, user: Seat, focus: Option<Seat>, buffs_wasted: bool) -> Self {
        let (allies, foes) = (field.allies(user), field.foes(user));
        let typical_hit =
            |seat, foe: Seat| field.unit(seat).profile.typical_hits[usize::from(foe.position())];
        let (mut hit, mut dealt, mut threat, mut foes_hp) = ([0.0; 6], 0.0, 0.0, 0.0);
        if let Some(foe) = focus.or(foes.first()) {
            for ally in allies.iter() {
                hit[ally.index()] = typical_hit(ally, foe);
                dealt += hit[ally.index()];
            }
        }
        for foe in foes.iter() {
            hit[foe.index()] = typical_hit(foe, user);
            threat += hit[foe.index()];
            foes_hp += f64::from(field.unit(foe).hp);
        }
        let suffered = threat / f64::from(allies.len());
        Self { field, user, focus, buffs_wasted, hit, dealt, suffered, rounds_left: foes_hp / dealt.max(1.0) }
    }

    /// Never below 0, so that a unit with nothing else ready still acts.
    #[inline(never)]
    pub fn worth(&self, used: &Move, target: Option<Seat>) -> f64 {
        let (field, user) = (self.field, self.user);
        let mut worth = 0.0;
        for act in used.effect.acts() {
            for seat in field.recipients(user, used, act, target).iter() {
                worth += self.verb(used, &act.verb, seat);
            }
        }
        if let Some(synergy) = &used.synergy
            && let SynergyForm::Also(spec) = synergy.form()
        {
            let key = StatusKey::of_buff(used, spec);
            let kin = field.of_type(field.allies(user), synergy.types()).iter();
            worth += kin
                .filter(|&ally| field.unit(ally).status(key).is_none())
                .map(|ally| self.status(spec, ally))
                .sum::<f64>();
        }
        (worth * field.physics().support_worth).max(0.0)
    }

    fn verb(&self, used: &Move, verb: &Verb, seat: Seat) -> f64 {
        let (field, unit) = (self.field, self.field.unit(seat));
        let moved =
            |statuses: u32| f64::from(statuses) * field.physics().removal_worth * self.hit[self.user.index()];
        match verb {
            Verb::Buff(_) | Verb::Debuff(..) if !field.lacks(seat, used, verb) => 0.0,
            Verb::Buff(spec) => self.status(spec, seat),
            Verb::Debuff(name, spec) => self.status(spec, seat) + self.set_up(*name, seat),
            // A heal that would overflow is kept for a worse moment.
            Verb::Heal(share) => {
                Some(unit.portion(*share)).filter(|&hp| hp <= f64::from(unit.max_hp - unit.hp)).unwrap_or(0.0)
            }
            Verb::Cleanse(quota) => moved(unit.count(Status::is_loose_debuff).min(quota.limit().into())),
            Verb::Purge { .. } => moved(2 * unit.count(Status::is_loose_debuff)),
            Verb::Strip(quota) => moved(unit.count(Status::is_loose_buff).min(quota.limit().into())),
            Verb::Steal => moved(2 * unit.count(Status::is_loose_buff).min(1)),
            Verb::Copy => moved(unit.count(|status| !status.hostile).min(1)),
            Verb::Shorten(_) => moved(unit.count(Status::is_loose_buff)) / 2.0,
            Verb::Transfer => moved(2 * field.unit(self.user).count(Status::is_loose_debuff)),
            Verb::Refresh => moved(unit.count(|status| status.traits.has_dot() && status.left < status.span)),
            Verb::Extend(name, _) => moved(unit.count(|status| status.key == StatusKey::Debuff(*name))),
            Verb::Echo(_) => 0.0,
        }
    }

    /// The bonus that the user's own attacks would get from this debuff.
    fn set_up(&self, name: StatusName, foe: Seat) -> f64 {
        if self.focus != Some(foe) {
            return 0.0;
        }
        let clauses = self.field.fighter(self.user).moves.iter().flat_map(|known| known.effect.bonuses());
        let bonuses = clauses.map(|clause| match *clause {
            Clause::BonusIf { bonus, condition: Condition::FoeHas(needed), .. } if needed == name => {
                bonus.fraction()
            }
            _ => 0.0,
        });
        bonuses.sum::<f64>() * self.hit[self.user.index()]
    }

    /// What the user's side gains from the status being on that unit, friend or foe.
    fn status(&self, spec: &StatusSpec, bearer: Seat) -> f64 {
        let friendly = bearer.side() == self.user.side();
        let (incoming, lifetime) = match self.focus {
            _ if friendly => (self.suffered, if self.buffs_wasted { 1.0 } else { self.rounds_left }),
            Some(focus) if focus == bearer => {
                (self.dealt, f64::from(self.field.unit(bearer).hp) / self.dealt.max(1.0))
            }
            _ => (self.dealt / f64::from(self.field.foes(self.user).len()), self.rounds_left),
        };
        let rounds = spec.duration.rounds().map_or(lifetime, |rounds| lifetime.min(rounds.into()));
        let to_bearer: f64 = spec
            .traits
            .kinds()
            .map(|kind| self.effect_on(bearer, &spec.traits, kind, incoming, rounds))
            .sum();
        let answered = spec.reprisal.map_or(0.0, |reprisal| {
            self.field.physics().removal_worth
                * incoming
                * if reprisal.once { rounds.min(1.0) } else { rounds }
        });
        (to_bearer + answered) * self.field.fighter(self.user).potency * if friendly { 1.0 } else { -1.0 }
    }

    /// What the bearer gains from one trait; negative if it loses.
    fn effect_on(&self, bearer: Seat, traits: &Traits, kind: Trait, incoming: f64, rounds: f64) -> f64 {
        let (unit, outgoing) = (self.field.unit(bearer), self.hit[bearer.index()]);
        let (figure, share) = (f64::from(traits.get(kind)), traits.percent(kind).fraction());
        // Damage follows the square root of Attack and of Defense.
        let root = || self.field.physics().bounded(1.0 + share).sqrt();
        let edge = self.field.physics().tempo_worth * outgoing * rounds;
        match kind {
            Trait::Attack => (root() - 1.0) * outgoing * rounds,
            Trait::Defense => (1.0 - 1.0 / root()) * incoming * rounds,
            Trait::Taken => -share * incoming * rounds,
            Trait::Prey => -share * self.hit[self.user.index()] * rounds,
            Trait::Exposed => -share * self.hit[self.user.index()],
            Trait::Shield => share * incoming * rounds.min(traits.get(Trait::Charges).into()),
            Trait::NextAttack => share * outgoing,
            Trait::Thorns => share * incoming * rounds,
            Trait::Bleed | Trait::Burn | Trait::Poison | Trait::Wither => {
                let drained = if traits.has(Trait::Drain) { 2.0 } else { 1.0 };
                -unit.portion(traits.percent(kind)) * self.field.dot_factor(bearer) * rounds * drained
            }
            Trait::Bind => -outgoing * rounds,
            Trait::Survive if !unit.has_survived && f64::from(unit.hp) <= incoming * rounds => {
                incoming + outgoing
            }
            Trait::Speed => figure * edge,
            Trait::Healing => share * edge,
            Trait::First | Trait::Taunt | Trait::Vanish | Trait::Mend | Trait::Counter | Trait::Fury => edge,
            Trait::Survive | Trait::Drain | Trait::Charges | Trait::FuryCap => 0.0,
        }
    }
}
