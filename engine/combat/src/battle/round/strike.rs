//! Hits and retaliation, and the one path each for damage and for healing.

use arrayvec::ArrayVec;

use super::Round;
use super::cast::{Cast, Plan};
use crate::battle::damage::{Attack, whole};
use crate::battle::field::{Field, Scene};
use crate::battle::seat::Seats;
use crate::battle::statuses::MAX_STATUSES;
use crate::battle::{Event, Harm, Loss, MoveRef, Seat, Sink, Status, StatusKey};
use crate::effect::{Clause, Condition, PassiveKind, Percent, Reprisal, StatusSpec, Trait, Who};

impl<S: Sink> Round<'_, S> {
    pub(super) fn attack(&mut self, cast: &Cast<'_>, plan: &Plan<'_>) {
        let Cast { user, used, .. } = *cast;
        let field = self.field();
        let (struck, charge) = (field.struck(user, used, cast.target), field.charge(user));
        let mut attacks = ArrayVec::<_, 3>::new();
        struck.iter().for_each(|target| attacks.push(field.attack(user, used, target, charge)));
        for target in struck.iter() {
            let field = Field { lineup: self.lineup, state: self.state };
            self.sink.explain(target, || field.modifiers(user, used, target));
        }
        if self.state[user].statuses.may_grant(Trait::NextAttack) {
            self.spend_trait(user, Trait::NextAttack);
        }
        let mut dealt = 0.0;
        for attack in &attacks {
            dealt += self.strike(cast, attack, plan);
        }
        self.state[user].has_attacked = true;
        self.consume(cast, struck);

        let shape = used.shape();
        if shape.lifesteal > Percent::ZERO {
            self.feed(user, cast.target.unwrap_or(user), dealt * shape.lifesteal.fraction());
        }
        if shape.recoil > Percent::ZERO && self.state[user].hp > 1 {
            let unit = &self.state[user];
            self.wound(user, user, Harm::Recoil, whole(unit.portion(shape.recoil)).min(unit.hp - 1));
        }
    }

    /// Lands every hit on one target, and answers with the HP that it lost.
    fn strike(&mut self, cast: &Cast<'_>, attack: &Attack<'_>, plan: &Plan<'_>) -> f64 {
        let mut dealt = 0.0;
        for earlier_hits in 0..cast.used.shape().hits {
            dealt += f64::from(self.hit(attack, earlier_hits));
            if cast.used.shape().acts_on_hits {
                self.act_on_hit(cast, attack.target, plan);
            }
            if !self.state[attack.target].is_standing() || !self.state[attack.user].is_standing() {
                break;
            }
        }
        dealt
    }

    #[inline(never)]
    fn act_on_hit(&mut self, cast: &Cast<'_>, target: Seat, plan: &Plan<'_>) {
        for (act, reached) in plan.iter().filter(|(act, _)| act.is_each_hit()) {
            // An area move's `foe` clause follows the hits from one target to the next.
            let reached = reached.such_that(|seat| act.who != Who::Foe || seat == target);
            reached.iter().for_each(|seat| self.perform(cast, &act.verb, seat));
        }
    }

    #[inline(never)]
    fn hit(&mut self, attack: &Attack<'_>, earlier_hits: u8) -> u32 {
        let Attack { user, target, weak, .. } = *attack;
        let roll = self.roll();
        let field = self.field();
        let amount = whole(
            field.hit_strength(attack) * attack.ramp(earlier_hits) * field.exposure(target, user, 0) * roll,
        );

        // Thorns and reprisals answer a killing blow too, so they are read while the target stands.
        let unit = field.unit(target);
        let soul_thorns =
            field.passive(Scene::between(target, user).during(attack.used), PassiveKind::Thorns);
        let thorns = [unit.percent(Trait::Thorns), soul_thorns];
        let mut reprisals = ArrayVec::<_, MAX_STATUSES>::new();
        if unit.statuses.have_reprisal() {
            reprisals.extend(
                unit.statuses.iter().filter_map(|status| Some((status.origin, status.active_reprisal()?))),
            );
        }

        let lost = self.wound(target, user, Harm::Hit { weak }, amount);
        let unit = &mut self.state[target];
        unit.ever_hit = true;
        unit.this_round.hit_by = unit.this_round.hit_by.with(user);
        if unit.has(Trait::Shield) || unit.has(Trait::Exposed) || unit.statuses.have_reprisal() {
            self.revise(target, Loss::Spent, Status::is_worn_by_hits, Status::wear);
        }

        for share in thorns {
            if share > Percent::ZERO && lost > 0 {
                self.wound(user, target, Harm::Thorns, whole(f64::from(lost) * share.fraction()));
            }
        }
        for &(origin, reprisal) in &reprisals {
            self.avenge(target, origin, reprisal, user);
        }
        self.retaliate(target, user);
        lost
    }

    fn roll(&mut self) -> f64 {
        1.0 + self.lineup.physics.roll_spread * (2.0 * self.dice.unit() - 1.0)
    }

    fn avenge(&mut self, bearer: Seat, origin: MoveRef, reprisal: Reprisal, attacker: Seat) {
        let spec = StatusSpec::plain(reprisal.traits(), reprisal.duration);
        self.inflict(&mut Status::new(StatusKey::Debuff(reprisal.name), &spec, origin, bearer), attacker);
    }

    /// The retaliation of a unit that outlived a hit. A downed one has no statuses, and so none.
    fn retaliate(&mut self, bearer: Seat, attacker: Seat) {
        let unit = &self.state[bearer];
        let (mend, counter, fury) =
            (unit.percent(Trait::Mend), unit.total(Trait::Counter), unit.percent(Trait::Fury));
        if mend > Percent::ZERO {
            self.heal(bearer, unit.portion(mend));
        }
        if counter > 0 && self.state[attacker].is_standing() {
            let roll = self.roll();
            let amount = whole(self.field().counter_strength(bearer, attacker, counter.into()) * roll);
            self.wound(attacker, bearer, Harm::Counter, amount);
        }
        if fury > Percent::ZERO {
            self.enrage(bearer, fury);
        }
    }

    fn enrage(&mut self, seat: Seat, fury: Percent) {
        let unit = &mut self.state[seat];
        let attack = match unit.percent(Trait::FuryCap) {
            Percent::ZERO => fury,
            cap => fury.min(cap - unit.fury),
        };
        if attack > Percent::ZERO {
            (unit.fury, unit.gained) = (unit.fury + attack, unit.gained + attack);
            self.sink.emit(Event::Empowered { seat, attack });
        }
    }

    /// Removes the statuses that the move's bonuses use up.
    fn consume(&mut self, cast: &Cast<'_>, struck: Seats) {
        for clause in cast.used.effect.bonuses() {
            match *clause {
                Clause::BonusIf { condition: Condition::FoeHas(name), consume: true, .. } => {
                    for foe in struck.iter() {
                        self.remove_newest(foe, Loss::Spent, |status| status.key == StatusKey::Debuff(name));
                    }
                }
                Clause::BonusIf { consume: true, .. } => {
                    self.remove_newest(cast.user, Loss::Spent, |status| status.is_guard() && !status.sticky);
                }
                _ => {}
            }
        }
    }

    /// All damage passes through here, so every rule about surviving covers every killing blow.
    /// Answers with the HP really lost.
    pub(super) fn wound(&mut self, seat: Seat, by: Seat, harm: Harm, amount: u32) -> u32 {
        if !self.state[seat].is_standing() {
            return 0;
        }
        let amount = self.meet_signature(seat, harm, amount);
        let lethal = amount >= self.state[seat].hp;
        let undying = lethal && self.field().cannot_fall(seat);
        let survives = lethal && !undying && self.state[seat].has(Trait::Survive);

        let unit = &mut self.state[seat];
        let lost = amount.min(unit.hp - u32::from(undying || survives));
        unit.hp -= lost;
        unit.has_survived |= survives;
        unit.this_round.hp_lost = unit.this_round.hp_lost.saturating_add(lost);
        self.sink.emit(Event::Damaged { seat, by, harm, amount, hp: unit.hp });
        if by.side() != seat.side() {
            let dealt = &mut self.state.damage_dealt[by.side().index()];
            *dealt = dealt.saturating_add(lost);
        }

        if undying || survives {
            self.sink.emit(Event::Survived { seat });
        } else if lethal && !self.is_reborn(seat) {
            self.state.fell(seat);
            self.sink.emit(Event::Downed { seat });
        }
        if survives {
            let spend = |status: &mut Status| status.traits.set(Trait::Survive, 0);
            self.revise(seat, Loss::Spent, |status| status.traits.has(Trait::Survive), spend);
        }
        lost
    }

    /// Heals by lifesteal or drain.
    pub(super) fn feed(&mut self, seat: Seat, victim: Seat, amount: f64) {
        self.heal(
            seat,
            amount * self.field().passive(Scene::between(seat, victim), PassiveKind::Lifesteal).factor(),
        );
    }

    /// All healing passes through here. It never raises the downed.
    pub(super) fn heal(&mut self, seat: Seat, amount: f64) {
        let amount = amount * self.field().healing_factor(seat);
        let unit = &mut self.state[seat];
        if unit.is_standing() && unit.hp < unit.max_hp && amount > 0.0 {
            let amount = whole(amount).min(unit.max_hp - unit.hp);
            unit.hp += amount;
            self.sink.emit(Event::Healed { seat, amount, hp: unit.hp });
        }
    }
}
