//! One use of a move: its attack, then its clauses as written, then its Synergy.

use arrayvec::ArrayVec;

use super::Round;
use crate::battle::field::Scene;
use crate::battle::seat::Seats;
use crate::battle::{Event, Fighter, Loss, MoveRef, Seat, Sink, Status, StatusKey};
use crate::effect::{
    Act, AntiForm, Duration, Effect, Move, PassiveKind, Percent, StatusName, StatusSpec, SynergyForm, Trait,
    Traits, Verb,
};

#[derive(Clone, Copy)]
pub(super) struct Cast<'a> {
    pub user: Seat,
    pub source: MoveRef,
    pub used: &'a Move,
    pub target: Option<Seat>,
    /// The strength of the echo that is casting it, if one is.
    pub echo: Option<f64>,
}

/// Each acting clause with whom it reaches. Conditions are read once, before anything happens.
pub(super) type Plan<'a> = ArrayVec<(&'a Act, Seats), { Effect::MAX_CLAUSES }>;

/// The part that the Attack from a purge is known by, beyond any that a buff clause can have.
const PURGE_PART: u8 = u8::MAX;

impl<'a, S: Sink> Round<'a, S> {
    pub(super) fn cast(&mut self, cast: &Cast<'a>) {
        self.afflicted = Seats::NONE;
        let mut plan = Plan::new();
        cast.used.effect.acts().for_each(|act| plan.push((act, self.reach(cast, act))));
        if cast.used.is_attack() {
            self.attack(cast, &plan);
        }
        let acts_on_hits = cast.used.shape().acts_on_hits;
        for &(act, reached) in plan.iter().filter(|(act, _)| !(acts_on_hits && act.is_each_hit())) {
            match act.verb {
                Verb::Echo(strength) if !reached.is_empty() => self.echo(cast.user, strength.fraction()),
                _ => reached.iter().for_each(|seat| self.perform(cast, &act.verb, seat)),
            }
        }
        self.synergy(cast);
        if self.state[cast.user].profile.passives.has(PassiveKind::Erode) {
            self.erode(cast);
        }
    }

    fn erode(&mut self, cast: &Cast<'_>) {
        for foe in self.afflicted.iter().filter(|foe| foe.side() != cast.user.side()) {
            self.shorten_buffs(
                foe,
                self.field().passive_rounds(Scene::between(cast.user, foe), PassiveKind::Erode),
            );
        }
    }

    fn reach(&self, cast: &Cast<'_>, act: &Act) -> Seats {
        let field = self.field();
        if cast.echo.is_none() {
            return field.recipients(cast.user, cast.used, act, cast.target);
        }
        let holds = act.condition.is_none_or(|condition| field.holds(condition, Scene::alone(cast.user)));
        if holds { field.allies(cast.user) } else { Seats::NONE }
    }

    /// The living allies that the move's Synergy counts. An echo counts them all.
    fn kin(&self, cast: &Cast<'_>) -> Seats {
        let field = self.field();
        match &cast.used.synergy {
            None => Seats::NONE,
            Some(_) if cast.echo.is_some() => field.allies(cast.user),
            Some(synergy) => field.of_type(field.allies(cast.user), synergy.types()),
        }
    }

    pub(super) fn perform(&mut self, cast: &Cast<'_>, verb: &Verb, seat: Seat) {
        if !self.state[seat].is_standing() {
            return;
        }
        let user = cast.user;
        match verb {
            Verb::Buff(spec) => self.buff(cast, spec, seat),
            Verb::Heal(share) => self.mend_ally(cast, *share, seat),
            Verb::Cleanse(quota) => {
                self.cleanse(seat, cast.echo.map_or(*quota, |strength| quota.echoed(strength)).limit());
            }
            Verb::Purge { attack, duration } => self.purge(cast, *attack, *duration, seat),
            Verb::Debuff(name, spec) => self.debuff(cast, *name, spec, seat),
            Verb::Strip(quota) => {
                (0..quota.limit()).map_while(|_| self.remove_buff(user, seat, Loss::Stripped)).for_each(drop);
            }
            Verb::Steal => {
                if let Some(mut stolen) = self.remove_buff(user, seat, Loss::Stolen) {
                    self.add_status(user, &mut stolen);
                }
            }
            Verb::Copy => {
                if let Some(mut copied) =
                    self.state[seat].statuses.iter().rfind(|status| !status.hostile).copied()
                {
                    self.add_status(user, &mut copied);
                }
            }
            Verb::Shorten(rounds) => self.shorten_buffs(seat, *rounds),
            Verb::Transfer => self.transfer_debuffs(user, seat),
            Verb::Refresh => self.refresh_dots(seat),
            Verb::Extend(name, rounds) => self.extend(seat, *name, *rounds),
            // It is cast once for the whole team, not once for each member: see `cast`.
            Verb::Echo(_) => {}
        }
    }

    fn synergy(&mut self, cast: &Cast<'_>) {
        let Some(synergy) = &cast.used.synergy else { return };
        let kin = self.kin(cast);
        match synergy.form() {
            SynergyForm::Also(spec) => kin.iter().for_each(|ally| self.buff(cast, spec, ally)),
            SynergyForm::Adds(name, spec) if !kin.is_empty() => {
                let field = self.field();
                let targets = field.struck(cast.user, cast.used, cast.target).or(field.foes(cast.user));
                targets.iter().for_each(|foe| self.debuff(cast, *name, spec, foe));
            }
            // The other forms change one of the move's own clauses.
            _ => {}
        }
    }

    fn echo(&mut self, user: Seat, strength: f64) {
        for (slot, used) in (0..).zip(&self.lineup.fighter(user).moves).take(Fighter::MAX_MOVES) {
            if used.is_support() {
                let source = MoveRef::Kit(user, slot);
                self.sink.emit(Event::Echoed { user, used: source });
                self.cast(&Cast { user, source, used, target: None, echo: Some(strength) });
            }
        }
    }

    /// What a percentage of the move is multiplied by.
    fn strength(&self, cast: &Cast<'_>) -> f64 {
        self.lineup.fighter(cast.user).potency * cast.echo.unwrap_or(1.0)
    }

    fn buff(&mut self, cast: &Cast<'_>, written: &StatusSpec, seat: Seat) {
        let key = StatusKey::of_buff(cast.used, written);
        match &cast.used.synergy {
            Some(synergy) if self.kin(cast).contains(seat) => {
                self.grant(cast, key, &synergy.improve(*written), seat);
            }
            _ => self.grant(cast, key, written, seat),
        }
    }

    fn grant(&mut self, cast: &Cast<'_>, key: StatusKey, written: &StatusSpec, seat: Seat) {
        let potency = self.lineup.fighter(cast.user).potency;
        let echoed = cast.echo.map(|strength| written.scaled(potency).echoed(strength));
        let mut buff = Status::new(key, echoed.as_ref().unwrap_or(written), cast.source, cast.user);
        if echoed.is_none() {
            buff.scale(potency);
        }
        // An ultimate's stance lasts just as long as its class says.
        if self.state[cast.user].has_passives()
            && !buff.hostile
            && !matches!(cast.source, MoveRef::Ultimate(_))
        {
            let rounds = |kind| self.field().passive_rounds(Scene::alone(cast.user), kind);
            let for_speed = if buff.traits.has(Trait::Speed) { rounds(PassiveKind::LongerSpeed) } else { 0 };
            buff.last_for(buff.span.plus(rounds(PassiveKind::LongerBuffs)).plus(for_speed));
        }
        self.add_status(seat, &mut buff);
    }

    fn debuff(&mut self, cast: &Cast<'_>, name: StatusName, written: &StatusSpec, seat: Seat) {
        let mut debuff = Status::new(StatusKey::Debuff(name), written, cast.source, cast.user);
        debuff.scale(self.lineup.fighter(cast.user).potency);
        let doubles = cast.used.anti.is_some_and(|anti| anti.form() == AntiForm::Double);
        if doubles && self.field().is_weak_to(seat, cast.used) {
            debuff.last_for(debuff.span.map(|rounds| rounds * 2));
        }
        self.inflict(&mut debuff, seat);
    }

    fn mend_ally(&mut self, cast: &Cast<'_>, mut share: Percent, seat: Seat) {
        if let Some(SynergyForm::Heal(extra)) = cast.used.synergy.as_ref().map(|synergy| synergy.form())
            && self.kin(cast).contains(seat)
        {
            share = share + *extra;
        }
        let given = self.field().passive(Scene::alone(cast.user), PassiveKind::HealingGiven);
        self.heal(seat, self.state[seat].portion(share) * self.strength(cast) * given.factor());
    }

    fn purge(&mut self, cast: &Cast<'_>, attack: Percent, duration: Duration, seat: Seat) {
        let removed = self.cleanse(seat, u8::MAX);
        let spec =
            StatusSpec::plain(Traits::single(Trait::Attack, (attack * removed).hundredths()), duration);
        self.grant(cast, StatusKey::Buff { source: cast.used.key(), part: PURGE_PART }, &spec, seat);
    }
}
