//! Reading a battle: conditions, passives, and whom a move can reach.

use std::cmp::Reverse;

use super::seat::Seats;
use super::state::{State, Unit};
use super::{Action, Fighter, Lineup, MoveRef, Physics, Reaim, Seat, Side, Status, StatusKey};
use crate::dice::Dice;
use crate::effect::{
    Act, Aim, Condition, Move, Passive, PassiveKind, Percent, Signature, SynergyForm, Trait, Verb, Who,
};
use crate::units::Types;

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub lineup: &'a Lineup,
    pub state: &'a State,
}

/// Whom a condition is asked about.
#[derive(Clone, Copy)]
pub(super) struct Scene {
    pub own: Seat,
    /// With no one foe in question, a condition on the foe holds if it does for any living one.
    pub foe: Option<Seat>,
    pub multi_hit: bool,
}

impl Scene {
    pub fn alone(own: Seat) -> Self {
        Self { own, foe: None, multi_hit: false }
    }

    pub fn between(own: Seat, foe: Seat) -> Self {
        Self { foe: (foe.side() != own.side()).then_some(foe), ..Self::alone(own) }
    }

    pub fn during(self, used: &Move) -> Self {
        Self { multi_hit: used.is_multi_hit(), ..self }
    }
}

impl<'a> Field<'a> {
    pub fn physics(self) -> &'a Physics {
        &self.lineup.physics
    }

    pub fn unit(self, seat: Seat) -> &'a Unit {
        &self.state[seat]
    }

    pub fn fighter(self, seat: Seat) -> &'a Fighter {
        self.lineup.fighter(seat)
    }

    /// Its living allies, itself included.
    pub fn allies(self, seat: Seat) -> Seats {
        self.state.standing(seat.side())
    }

    pub fn foes(self, seat: Seat) -> Seats {
        self.state.standing(seat.side().other())
    }

    pub fn of_type(self, seats: Seats, types: Types) -> Seats {
        seats.such_that(|seat| self.fighter(seat).types.overlaps(types))
    }

    /// The living of a side that a hostile single-target move may name. A taunt outranks a vanish.
    pub fn visible(self, side: Side) -> Seats {
        let is_hidden =
            |&seat: &Seat| self.unit(seat).has(Trait::Vanish) && !self.unit(seat).has(Trait::Taunt);
        side.seats().into_iter().filter(is_hidden).fold(self.state.standing(side), Seats::without)
    }

    pub fn targets(self, user: Seat, aim: Aim) -> Seats {
        match aim {
            Aim::Foe => self.visible(user.side().other()),
            Aim::Ally => self.allies(user),
            Aim::Nobody => Seats::NONE,
        }
    }

    /// Ties go to the earlier seat, here and in the next two choices.
    pub fn lowest_hp(self, seats: Seats) -> Option<Seat> {
        seats.iter().min_by_key(|&seat| self.unit(seat).hp)
    }

    pub fn pick_foe(self, foes: Seats, rule: Reaim, dice: &mut Dice) -> Option<Seat> {
        match rule {
            Reaim::FirstLiving => foes.first(),
            Reaim::Lowest => self.lowest_hp(foes),
            Reaim::Highest => foes.iter().min_by_key(|&foe| Reverse(self.unit(foe).hp)),
            Reaim::Random => foes.draw(dice),
        }
    }

    pub fn neediest(self, seats: Seats) -> Option<Seat> {
        seats.iter().min_by(|&one, &other| self.unit(one).hp_share().total_cmp(&self.unit(other).hp_share()))
    }

    pub fn source_of(self, seat: Seat, action: Action) -> Option<MoveRef> {
        match action {
            Action::Move(slot) => self.unit(seat).kit.source(slot),
            Action::Ultimate => Some(MoveRef::Ultimate(seat)),
        }
    }

    pub fn move_for(self, seat: Seat, action: Action) -> Option<&'a Move> {
        Some(self.lineup.move_at(self.source_of(seat, action)?)?)
    }

    /// The foes that a move's Power and its `foe` clauses fall on.
    pub fn struck(self, user: Seat, used: &Move, target: Option<Seat>) -> Seats {
        match used.aim() {
            Aim::Foe => target.into_iter().collect(),
            _ if used.shape().area => self.foes(user),
            _ => Seats::NONE,
        }
    }

    /// Whom a clause would reach, were its move used now. Nobody, if its condition fails.
    #[inline(always)]
    pub fn recipients(self, user: Seat, used: &Move, act: &Act, target: Option<Seat>) -> Seats {
        let reached = match act.who {
            Who::Foe => self.struck(user, used, target),
            Who::Foes => self.foes(user),
            Who::User => Seats::one(user),
            Who::Ally => self.narrow_to_kin(user, used, act, target.into_iter().collect()),
            Who::Team => self.narrow_to_kin(user, used, act, self.allies(user)),
        };
        if act.condition.is_some() {
            self.meeting_condition(user, used, act, target, reached)
        } else {
            reached
        }
    }

    #[inline(never)]
    fn meeting_condition(
        self,
        user: Seat,
        used: &Move,
        act: &Act,
        target: Option<Seat>,
        reached: Seats,
    ) -> Seats {
        reached.such_that(|seat| {
            let foe = if act.who.is_hostile() { seat } else { target.unwrap_or(user) };
            act.condition
                .is_none_or(|condition| self.holds(condition, Scene::between(user, foe).during(used)))
        })
    }

    /// Applies a Synergy of the `only` form to the recipients of a buff.
    #[inline(never)]
    fn narrow_to_kin(self, user: Seat, used: &Move, act: &Act, reached: Seats) -> Seats {
        let (Some(synergy), Verb::Buff(_)) = (&used.synergy, &act.verb) else { return reached };
        if !matches!(synergy.form(), SynergyForm::Only) {
            return reached;
        }
        match self.neediest(self.of_type(self.allies(user).without(user), synergy.types())) {
            Some(kin) => self.of_type(reached, synergy.types()).or(Seats::one(kin)),
            None => Seats::one(user),
        }
    }

    /// The sum of the bearer's passives of one kind whose conditions hold.
    #[inline]
    pub fn passive(self, scene: Scene, kind: PassiveKind) -> Percent {
        self.unit(scene.own).profile.passives.sum(kind).unwrap_or_else(|| self.sum_passives(scene, kind))
    }

    /// Kept out of line, since few look-ups need it.
    #[inline(never)]
    fn sum_passives(self, scene: Scene, kind: PassiveKind) -> Percent {
        self.passives(scene, kind).map(Passive::amount).sum()
    }

    /// The same for passives that are worth a round each.
    #[inline]
    pub fn passive_rounds(self, scene: Scene, kind: PassiveKind) -> u8 {
        if !self.unit(scene.own).profile.passives.has(kind) {
            return 0;
        }
        self.passives(scene, kind).fold(0, |rounds, _| rounds.saturating_add(1))
    }

    pub fn passives(self, scene: Scene, kind: PassiveKind) -> impl Iterator<Item = &'a Passive> {
        self.fighter(scene.own).passives.iter().filter(move |passive| {
            passive.effect() == kind
                && passive.condition().is_none_or(|condition| self.holds(condition, scene))
        })
    }

    pub fn holds(self, condition: Condition, scene: Scene) -> bool {
        let own = self.unit(scene.own);
        let foes = || scene.foe.map_or_else(|| self.foes(scene.own), Seats::one).iter();
        let foe_has = |test: fn(&Status) -> bool| foes().any(|foe| self.unit(foe).statuses.iter().any(test));
        let speed = |seat| self.unit(seat).speed(self.fighter(seat));
        let is_below = |unit: &Unit, share| f64::from(unit.hp) < unit.portion(share);
        match condition {
            Condition::SelfFirst => foes().any(|foe| own.initiative > self.unit(foe).initiative),
            Condition::SelfFaster => foes().any(|foe| speed(scene.own) > speed(foe)),
            Condition::SelfGuarded => own.statuses.iter().any(Status::is_guard),
            Condition::SelfUnhit => own.last_round.hit_by.is_empty(),
            Condition::SelfUntouched => !own.ever_hit,
            Condition::SelfIdle => !own.has_attacked,
            Condition::SelfFull => own.hp == own.max_hp,
            Condition::SelfAbove(share) => f64::from(own.hp) > own.portion(share),
            Condition::SelfBelow(share) => is_below(own, share),
            Condition::SelfIs(types) => self.fighter(scene.own).types.overlaps(types),
            Condition::AllyIs(types) => {
                !self.of_type(self.allies(scene.own).without(scene.own), types).is_empty()
            }
            Condition::AllyHurt => {
                Seats::of(scene.own.side()).iter().any(|ally| self.unit(ally).last_round.hp_lost > 0)
            }
            Condition::FoeFirst => foes().any(|foe| own.initiative < self.unit(foe).initiative),
            Condition::FoeIs(types) => foes().any(|foe| self.fighter(foe).types.overlaps(types)),
            Condition::FoeBelow(share) => foes().any(|foe| is_below(self.unit(foe), share)),
            Condition::FoeHas(name) => {
                foes().any(|foe| self.unit(foe).status(StatusKey::Debuff(name)).is_some())
            }
            Condition::FoeSlowed => foe_has(|status| status.total(Trait::Speed) < 0),
            Condition::FoeWeakened => foe_has(|status| status.total(Trait::Attack) < 0),
            Condition::FoeDot => foe_has(|status| status.traits.has_dot()),
            Condition::FoeDebuffed(least) => {
                foes().any(|foe| self.unit(foe).count(|status| status.hostile) >= least.into())
            }
            Condition::FoeBuffed => foes().any(|foe| self.is_buffed(foe)),
            Condition::FoeUnbuffed => foes().any(|foe| !self.is_buffed(foe)),
            Condition::FoeMultiHit => scene.multi_hit,
            Condition::Round(round) => self.state.round == u32::from(round),
            Condition::Duel => self.physics().duel,
        }
    }

    /// A signature counts as a buff.
    fn is_buffed(self, seat: Seat) -> bool {
        self.unit(seat).statuses.iter().any(|status| !status.hostile) || self.state.signature(seat).is_some()
    }

    /// Whether the unit's side is undying, and it is not its turn to fall.
    pub fn cannot_fall(self, seat: Seat) -> bool {
        let side = seat.side();
        let trial = &self.state[side];
        trial.signature == Some(Signature::Undying)
            && (!trial.overcome
                || self.state.standing(side).iter().last() != Some(seat)
                || Seats::of(side).iter().any(|ally| self.unit(ally).fell_this_round()))
    }
}
