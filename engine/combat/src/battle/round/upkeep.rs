//! The end of a round: damage over time, durations, boss rules, and the verdict.

use arrayvec::ArrayVec;

use super::Round;
use crate::battle::field::Field;
use crate::battle::statuses::MAX_STATUSES;
use crate::battle::{Event, Harm, Loss, Seat, Side, Sink, Status};
use crate::effect::{Duration, Trait};

/// What one status does to its bearer as a round ends.
struct Tick {
    caster: Seat,
    kind: Trait,
    amount: u32,
    drains: bool,
}

impl Tick {
    #[inline]
    fn of(field: Field<'_>, bearer: Seat, status: &Status) -> Self {
        let kind = Trait::DOTS.into_iter().find(|&kind| status.traits.has(kind)).unwrap_or(Trait::Wither);
        Self {
            caster: status.caster,
            kind,
            amount: field.tick(bearer, status),
            drains: status.traits.has(Trait::Drain),
        }
    }
}

impl<S: Sink> Round<'_, S> {
    pub(super) fn finish(mut self) {
        if !self.is_decided() {
            Seat::ALL.into_iter().for_each(|seat| self.tick(seat));
        }
        if !self.is_decided() {
            Seat::ALL.into_iter().for_each(|seat| self.count_down(seat));
            Side::ALL.into_iter().for_each(|side| self.signature_upkeep(side));
        }
        if self.is_decided() || self.state.round >= self.lineup.physics.last_round() {
            let winner = self.winner();
            self.state.winner = Some(winner);
            self.sink.emit(Event::Ended { winner });
        }
        for seat in Seat::ALL {
            let unit = &mut self.state[seat];
            unit.last_round = std::mem::take(&mut unit.this_round);
        }
        self.state.round += 1;
        self.state.forecast_initiative(self.lineup);
    }

    fn tick(&mut self, seat: Seat) {
        if !self.state[seat].statuses.have_dot() {
            return;
        }
        let mut position = 0;
        while let Some(status) = self.state[seat].statuses.get(position) {
            position += 1;
            if !status.ticks() {
                continue;
            }
            let (tick, hp) = (Tick::of(self.field(), seat, status), self.state[seat].hp);
            if tick.amount >= hp {
                return self.tick_by_key(seat, position - 1);
            }
            self.suffer(seat, tick);
        }
    }

    /// A killing tick ends statuses, whether the bearer falls, survives or is reborn.
    #[cold]
    fn tick_by_key(&mut self, seat: Seat, from: usize) {
        let keys: ArrayVec<_, MAX_STATUSES> =
            self.state[seat].statuses[from..].iter().map(|status| status.key).collect();
        for key in keys {
            if let Some(status) = self.state[seat].status(key).filter(|status| status.ticks()) {
                self.suffer(seat, Tick::of(self.field(), seat, status));
            }
        }
    }

    #[inline]
    fn suffer(&mut self, seat: Seat, Tick { caster, kind, amount, drains }: Tick) {
        let lost = self.wound(seat, caster, Harm::Tick(kind), amount);
        if drains {
            self.feed(caster, seat, lost.into());
        }
    }

    fn count_down(&mut self, seat: Seat) {
        if self.state[seat].statuses.count_down() {
            self.remove_all(seat, Loss::Expired, |status| status.left == Duration::Rounds(0));
        }
    }

    fn winner(&mut self) -> Side {
        if !self.lineup.physics.duel {
            let [home, away] = Side::ALL.map(|side| self.state.standing(side).len());
            return if home > 0 && away == 0 { Side::Home } else { Side::Away };
        }
        match self.state.leader() {
            Some((side, _)) => side,
            None => Side::ALL[self.dice.below(Side::ALL.len())],
        }
    }
}
