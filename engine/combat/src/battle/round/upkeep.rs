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
    /// `None` unless the status is at work and deals damage over time.
    #[inline]
    fn of(field: Field<'_>, bearer: Seat, status: &Status) -> Option<Self> {
        if status.dormant || !status.traits.has_dot() {
            return None;
        }
        let kind = Trait::DOTS.into_iter().find(|&kind| status.traits.has(kind))?;
        Some(Self {
            caster: status.caster,
            kind,
            amount: field.tick(bearer, status),
            drains: status.traits.has(Trait::Drain),
        })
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
            match Tick::of(self.field(), seat, status) {
                Some(tick) if tick.amount >= self.state[seat].hp => return self.tick_by_key(seat, position),
                Some(tick) => self.suffer(seat, tick),
                None => {}
            }
            position += 1;
        }
    }

    /// A killing tick ends statuses, whether the bearer falls, survives or is reborn.
    #[cold]
    fn tick_by_key(&mut self, seat: Seat, from: usize) {
        let keys: ArrayVec<_, MAX_STATUSES> =
            self.state[seat].statuses[from..].iter().map(|status| status.key).collect();
        for key in keys {
            if let Some(tick) =
                self.state[seat].status(key).and_then(|status| Tick::of(self.field(), seat, status))
            {
                self.suffer(seat, tick);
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
