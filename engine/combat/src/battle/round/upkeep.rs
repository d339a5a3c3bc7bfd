//! The end of a round: damage over time, durations, boss rules, and the verdict.

use arrayvec::ArrayVec;

use super::Round;
use crate::battle::statuses::MAX_STATUSES;
use crate::battle::{Event, Harm, Loss, Seat, Side, Sink, Status};
use crate::effect::Trait;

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
        // By key, because a tick can end statuses: the bearer falls, survives or is reborn.
        let mut keys = ArrayVec::<_, MAX_STATUSES>::new();
        keys.extend(
            self.state[seat]
                .statuses
                .iter()
                .filter(|status| status.traits.has_dot())
                .map(|status| status.key),
        );
        for &key in &keys {
            let Some(&status) = self.state[seat].status(key) else { continue };
            let Some(kind) = Trait::DOTS.into_iter().find(|&kind| status.grants(kind)) else { continue };
            let lost = self.wound(seat, status.caster, Harm::Tick(kind), self.field().tick(seat, &status));
            if status.grants(Trait::Drain) {
                self.feed(status.caster, seat, lost.into());
            }
        }
    }

    fn count_down(&mut self, seat: Seat) {
        if self.state[seat].statuses.count_down() {
            self.remove_all(seat, Loss::Expired, Status::is_over);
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
