//! Statuses landing on a unit, changing and leaving it.

use super::Round;
use crate::battle::damage::whole;
use crate::battle::field::Scene;
use crate::battle::{Event, Harm, Loss, Seat, Sink, Status, StatusKey};
use crate::effect::{Duration, PassiveKind, Percent, StatusName, Trait};

impl<S: Sink> Round<'_, S> {
    /// Puts a status on a living unit as its newest, merged with any that has the same key.
    pub(super) fn add_status(&mut self, seat: Seat, status: &mut Status) {
        let unit = &mut self.state[seat];
        if unit.has_survived {
            status.traits.set(Trait::Survive, 0);
        }
        if !unit.is_standing() || status.is_over() {
            return;
        }
        if let Some(position) = unit.statuses.iter().position(|running| running.key == status.key) {
            status.absorb(&unit.statuses.remove(position));
        } else if unit.statuses.is_full() {
            let soonest = unit.statuses.iter().map(|running| running.left).min();
            self.remove_newest(seat, Loss::Expired, |running| Some(running.left) == soonest);
        }
        self.state[seat].statuses.push(status);
        self.sink.emit(Event::StatusGained { seat, status: *status });
    }

    /// Casts a debuff, strengthened and lengthened by its caster's passives.
    #[inline]
    pub(super) fn inflict(&mut self, debuff: &mut Status, seat: Seat) {
        if self.state[debuff.caster].has_passives() {
            self.strengthen(debuff, seat);
        }
        self.afflict(seat, debuff);
    }

    #[inline(never)]
    fn strengthen(&self, debuff: &mut Status, seat: Seat) {
        let (field, scene) = (self.field(), Scene::between(debuff.caster, seat));
        let of_all = field.passive(scene, PassiveKind::Debuffs);
        for kind in debuff.traits.kinds() {
            let stronger = match kind {
                Trait::Attack => of_all + field.passive(scene, PassiveKind::AttackDebuffs),
                Trait::Defense => of_all + field.passive(scene, PassiveKind::DefenseDebuffs),
                _ => of_all,
            };
            if stronger != Percent::ZERO {
                debuff.traits.scale(kind, stronger.factor());
            }
        }
        for (applies, kind) in [
            (true, PassiveKind::LongerDebuffs),
            (debuff.traits.has_dot(), PassiveKind::LongerDots),
            (debuff.traits.has(Trait::Speed), PassiveKind::LongerSpeed),
        ] {
            if applies {
                debuff.last_for(debuff.span.plus(field.passive_rounds(scene, kind)));
            }
        }
    }

    /// Lands a foe's debuff, unless a signature turns it away.
    #[inline]
    fn afflict(&mut self, seat: Seat, status: &mut Status) {
        if !self.state[seat].is_standing() || self.has_adapted(seat, status.key) {
            return;
        }
        let recovery = self.field().passive(Scene::between(seat, status.caster), PassiveKind::Recovery);
        if let Duration::Rounds(rounds) = status.left
            && recovery > Percent::ZERO
        {
            // Adding a roll and truncating turns a fraction of a round into a chance of one.
            let spared = (f64::from(rounds) * recovery.fraction() + self.dice.unit()) as u8;
            status.left = Duration::Rounds(rounds.saturating_sub(spared).max(1));
        }
        self.state[seat].this_round.debuffed = true;
        self.afflicted = self.afflicted.with(seat);
        self.add_status(seat, status);
    }

    pub(super) fn remove_newest(
        &mut self,
        seat: Seat,
        cause: Loss,
        matches: impl Fn(&Status) -> bool,
    ) -> Option<Status> {
        let statuses = &mut self.state[seat].statuses;
        let status = statuses.remove(statuses.iter().rposition(matches)?);
        self.sink.emit(Event::StatusLost { seat, status, cause });
        Some(status)
    }

    pub(super) fn remove_all(&mut self, seat: Seat, cause: Loss, matches: impl Fn(&Status) -> bool) {
        let statuses = &mut self.state[seat].statuses;
        for position in (0..statuses.len()).rev() {
            if matches(&statuses[position]) {
                self.sink.emit(Event::StatusLost { seat, status: statuses.remove(position), cause });
            }
        }
    }

    /// Changes each status that `matches`, and removes those that have nothing left.
    pub(super) fn revise(
        &mut self,
        seat: Seat,
        cause: Loss,
        matches: impl Fn(&Status) -> bool,
        change: impl Fn(&mut Status),
    ) {
        let mut ended = false;
        let statuses = &mut self.state[seat].statuses;
        for position in 0..statuses.len() {
            if !matches(&statuses[position]) {
                continue;
            }
            let status = statuses.edit(position, &change);
            if status.is_over() {
                ended = true;
            } else {
                self.sink.emit(Event::StatusChanged { seat, status: *status });
            }
        }
        if ended {
            self.remove_all(seat, cause, Status::is_over);
        }
    }

    /// Uses up a one-time trait. The rest of its status stays.
    pub(super) fn spend_trait(&mut self, seat: Seat, kind: Trait) {
        self.revise(seat, Loss::Spent, |status| status.grants(kind), |status| status.traits.set(kind, 0));
    }

    /// Answers with the number of debuffs removed.
    pub(super) fn cleanse(&mut self, seat: Seat, limit: u8) -> u32 {
        (0..limit).map_while(|_| self.remove_newest(seat, Loss::Cleansed, Status::is_loose_debuff)).count()
            as u32
    }

    /// Takes the victim's newest buff, and pays the taker's passives for it.
    pub(super) fn remove_buff(&mut self, taker: Seat, victim: Seat, cause: Loss) -> Option<Status> {
        let scene = Scene::between(taker, victim);
        let damage = self.field().passive(scene, PassiveKind::StripDamage);
        let attack = self.field().passive(scene, PassiveKind::StripAttack);
        let removed = self.remove_newest(victim, cause, Status::is_loose_buff)?;
        if damage > Percent::ZERO {
            self.wound(victim, taker, Harm::Strip, whole(self.state[victim].portion(damage)));
        }
        if attack > Percent::ZERO && self.state[taker].is_standing() {
            self.state[taker].gained = self.state[taker].gained + attack;
            self.sink.emit(Event::Empowered { seat: taker, attack });
        }
        Some(removed)
    }

    pub(super) fn shorten_buffs(&mut self, seat: Seat, rounds: u8) {
        if rounds == 0 {
            return;
        }
        let matches = |status: &Status| status.is_loose_buff() && status.left != Duration::Battle;
        self.revise(seat, Loss::Expired, matches, |status| status.left = status.left.minus(rounds));
    }

    pub(super) fn transfer_debuffs(&mut self, from: Seat, to: Seat) {
        while let Some(status) = self.remove_newest(from, Loss::Transferred, Status::is_loose_debuff) {
            self.afflict(to, &mut Status { caster: from, ..status });
        }
    }

    pub(super) fn refresh_dots(&mut self, seat: Seat) {
        let matches =
            |status: &Status| status.hostile && status.traits.has_dot() && status.left < status.span;
        self.revise(seat, Loss::Expired, matches, |status| status.left = status.span);
    }

    pub(super) fn extend(&mut self, seat: Seat, name: StatusName, rounds: u8) {
        let matches = |status: &Status| status.key == StatusKey::Debuff(name);
        self.revise(seat, Loss::Expired, matches, |status| status.left = status.left.plus(rounds));
    }
}
