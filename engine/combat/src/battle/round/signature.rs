//! What boss signatures do as a round runs. Those that only change a figure or the order of turns
//! are read where that is worked out.

use super::Round;
use crate::battle::damage::whole;
use crate::battle::seat::Seats;
use crate::battle::{Event, Harm, Loss, Seat, Side, Sink, Status, StatusKey, Trigger};
use crate::effect::{Percent, Signature};

impl<S: Sink> Round<'_, S> {
    /// Counts a blow, and answers with the damage that gets past the unit's signature.
    pub(super) fn meet_signature(&mut self, seat: Seat, harm: Harm, amount: u32) -> u32 {
        let Some(signature) = self.state.signature(seat).filter(|_| harm != Harm::Recoil) else {
            return amount;
        };
        let tally = &mut self.state[seat].this_round;
        tally.blows = tally.blows.saturating_add(matches!(harm, Harm::Hit { .. } | Harm::Tick(_)).into());
        if matches!(signature, Signature::Layers { hits, .. } if tally.blows >= hits) {
            self.overcome(seat, Trigger::LayersBroken);
        }
        let amount = self.field().past_signature(seat, amount, 0);
        if amount == 0 {
            self.announce(seat, Trigger::Ignored);
        }
        amount
    }

    /// Undoes the death of a unit at 0 HP, if its signature can.
    pub(super) fn is_reborn(&mut self, seat: Seat) -> bool {
        let Some(Signature::Rebirth(share)) = self.state.signature(seat) else { return false };
        let [_, first_active, _] = seat.side().seats();
        if !self.state[first_active].is_standing() || !self.overcome(seat, Trigger::Reborn) {
            return false;
        }
        self.remove_all(seat, Loss::Cleansed, |status| status.hostile);
        let unit = &mut self.state[seat];
        unit.hp = whole(unit.portion(share));
        self.sink.emit(Event::Revived { seat, hp: unit.hp });
        true
    }

    /// Whether the unit turns this debuff away. If it does not, it will the next time.
    pub(super) fn has_adapted(&mut self, seat: Seat, key: StatusKey) -> bool {
        let (Some(Signature::Adapt), StatusKey::Debuff(name)) = (self.state.signature(seat), key) else {
            return false;
        };
        let suffered = &mut self.state[seat.side()].adapted_to;
        let adapted = suffered.contains(&name) || suffered.try_push(name).is_err();
        if adapted {
            self.announce(seat, Trigger::Adapted);
        }
        adapted
    }

    pub(super) fn signature_upkeep(&mut self, side: Side) {
        let boss = side.leader();
        match self.state.signature(boss).filter(|_| self.state[boss].is_standing()) {
            Some(Signature::Reinforce) => self.reinforce(boss),
            Some(Signature::Neglect(attack)) => self.resent_neglect(boss, attack),
            Some(Signature::Inherit) => self.inherit(boss),
            Some(Signature::Undying) if side.seats().iter().all(|&seat| self.state[seat].hp == 1) => {
                self.overcome(boss, Trigger::MadeMortal);
            }
            Some(Signature::Purge { every, heal, cancel }) => self.purge_foes(boss, every, heal, cancel),
            _ => {}
        }
    }

    fn reinforce(&mut self, boss: Seat) {
        let hit_by = self.state[boss].this_round.hit_by;
        if self.field().foes(boss).iter().all(|foe| hit_by.contains(foe)) {
            self.overcome(boss, Trigger::ReinforcementsStopped);
        }
        let fallen = Seats::of(boss.side()).iter().find(|&seat| !self.state[seat].is_standing());
        if let Some(seat) = fallen.filter(|_| !self.state[boss.side()].overcome) {
            self.state.replace(self.lineup, seat);
            self.announce(boss, Trigger::Reinforced);
            self.sink.emit(Event::Revived { seat, hp: self.state[seat].hp });
        }
    }

    fn resent_neglect(&mut self, boss: Seat, attack: Percent) {
        let tally = self.state[boss].this_round;
        if tally.hp_lost == 0 && !tally.debuffed {
            self.state[boss].wrath = self.state[boss].wrath + attack;
            self.announce(boss, Trigger::Neglected);
            self.sink.emit(Event::Empowered { seat: boss, attack });
        }
    }

    fn inherit(&mut self, boss: Seat) {
        for from in boss.side().seats() {
            if self.state[from].fell_this_round() {
                self.state[boss].kit.learn(self.lineup, from);
                self.announce(boss, Trigger::Inherited { from });
            }
        }
    }

    fn purge_foes(&mut self, boss: Seat, every: u8, heal: Percent, cancel: Percent) {
        let unit = &self.state[boss];
        if f64::from(unit.this_round.hp_lost) >= unit.portion(cancel) {
            self.overcome(boss, Trigger::PurgeCancelled);
        }
        if !self.state.round.is_multiple_of(every.into())
            || std::mem::take(&mut self.state[boss.side()].overcome)
        {
            return;
        }
        self.announce(boss, Trigger::Purged);
        for foe in boss.side().other().seats() {
            self.remove_all(foe, Loss::Stripped, Status::is_loose_buff);
        }
        self.heal(boss, self.state[boss].portion(heal));
    }

    /// Marks the signature as overcome, and answers whether that is news.
    fn overcome(&mut self, boss: Seat, trigger: Trigger) -> bool {
        let news = !std::mem::replace(&mut self.state[boss.side()].overcome, true);
        if news {
            self.announce(boss, trigger);
        }
        news
    }

    fn announce(&mut self, boss: Seat, trigger: Trigger) {
        self.sink.emit(Event::Signature { boss, trigger });
    }
}
