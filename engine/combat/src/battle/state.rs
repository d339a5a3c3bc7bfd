//! All that changes during a battle, as one flat value.

use std::ops::{Index, IndexMut};

use arrayvec::ArrayVec;

use super::kit::Kit;
use super::seat::Seats;
use super::statuses::Statuses;
use super::{Fighter, Lineup, Seat, Side, Status, StatusKey};
use crate::effect::{PassiveKind, Percent, Signature, StatusName, Trait};

/// More names than three kits hold.
const MAX_ADAPTATIONS: usize = 32;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct State {
    units: [Unit; 6],
    trials: [SignatureState; 2],
    /// Those with HP left.
    standing: Seats,
    /// HP that each side has taken off the other.
    pub damage_dealt: [u32; 2],
    pub round: u32,
    pub winner: Option<Side>,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Unit {
    pub hp: u32,
    pub max_hp: u32,
    pub statuses: Statuses,
    pub kit: Kit,
    /// Fixed while a round runs; between rounds, the forecast for the next.
    pub initiative: Initiative,
    /// Attack gained for the battle from hits taken.
    pub fury: Percent,
    /// Attack gained for the battle from buffs removed.
    pub spoils: Percent,
    pub this_round: Tally,
    pub last_round: Tally,
    pub ever_hit: bool,
    pub has_attacked: bool,
    pub has_survived: bool,
    pub ultimate_spent: bool,
    /// The mean of its attacks on each foe, with no statuses or bonuses.
    pub typical_hits: [f64; 3],
    /// A bit for each kind of passive that it has, so that most look-ups end at once.
    passive_kinds: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Initiative {
    pub bracket: Bracket,
    pub speed: i32,
    pub draw: u16,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Bracket {
    #[default]
    Ordinary,
    Marked,
    Signature,
    Ultimate,
}

/// What a unit suffered in one round.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Tally {
    pub hp_lost: u32,
    pub hit_by: Seats,
    /// Hits and ticks.
    pub blows: u8,
    pub debuffed: bool,
}

/// A side's signature, and how far its foes have come against it.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct SignatureState {
    pub signature: Option<Signature>,
    /// Reinforcements have stopped, the rebirth is used, the layers are broken, the undying can
    /// fall, or the next purge is cancelled.
    pub overcome: bool,
    /// Attack gained through neglect.
    pub wrath: Percent,
    pub adapted_to: ArrayVec<StatusName, MAX_ADAPTATIONS>,
}

impl State {
    pub fn new(lineup: &Lineup) -> Self {
        let trial = |side: Side| SignatureState {
            signature: lineup.signature(side.leader()),
            overcome: false,
            wrath: Percent::ZERO,
            adapted_to: ArrayVec::new(),
        };
        let unit = |index: usize| Unit::new(lineup, Seat::ALL[index]);
        Self {
            // Spelt out, because `map` copies each unit four times.
            units: [unit(0), unit(1), unit(2), unit(3), unit(4), unit(5)],
            trials: Side::ALL.map(trial),
            standing: Seat::ALL.into_iter().filter(|&seat| !lineup.fighter(seat).is_fallen).collect(),
            damage_dealt: [0; 2],
            round: 1,
            winner: None,
        }
    }

    pub fn standing(&self, side: Side) -> Seats {
        self.standing.on(side)
    }

    /// Takes a unit at 0 HP off the field. Its statuses go with it.
    pub fn fell(&mut self, seat: Seat) {
        self[seat].statuses.clear();
        self.standing = self.standing.without(seat);
    }

    /// Seats a fresh copy of a fallen unit.
    pub fn replace(&mut self, lineup: &Lineup, seat: Seat) {
        self[seat] = Unit::new(lineup, seat);
        self.standing = self.standing.with(seat);
    }

    /// The signature that this very unit bears.
    pub fn signature(&self, seat: Seat) -> Option<Signature> {
        self[seat.side()].signature.filter(|_| seat.is_leader())
    }

    pub fn forecast_initiative(&mut self, lineup: &Lineup) {
        for seat in Seat::ALL {
            let unit = &self[seat];
            let speed = unit.speed(lineup.fighter(seat));
            self[seat].initiative = Initiative::forecast(self.signature(seat), unit.has(Trait::First), speed);
        }
    }

    pub fn by_initiative(&self) -> [Seat; 6] {
        // Counting who is ahead of each takes no branch, where a sort mispredicts several.
        let keys = Seat::ALL.map(|seat| self[seat].initiative.rank() << 8 | (5 - seat.index() as u64));
        let mut order = Seat::ALL;
        for (seat, key) in Seat::ALL.into_iter().zip(keys) {
            order[keys.iter().filter(|&&other| other > key).count()] = seat;
        }
        order
    }
}

impl Index<Seat> for State {
    type Output = Unit;

    fn index(&self, seat: Seat) -> &Unit {
        &self.units[seat.index()]
    }
}

impl IndexMut<Seat> for State {
    fn index_mut(&mut self, seat: Seat) -> &mut Unit {
        &mut self.units[seat.index()]
    }
}

impl Index<Side> for State {
    type Output = SignatureState;

    fn index(&self, side: Side) -> &SignatureState {
        &self.trials[side.index()]
    }
}

impl IndexMut<Side> for State {
    fn index_mut(&mut self, side: Side) -> &mut SignatureState {
        &mut self.trials[side.index()]
    }
}

impl Initiative {
    fn forecast(signature: Option<Signature>, is_marked: bool, speed: i32) -> Self {
        let bracket = match signature {
            Some(Signature::First) => Bracket::Signature,
            _ if is_marked => Bracket::Marked,
            _ => Bracket::Ordinary,
        };
        Self { bracket, speed, draw: 0 }
    }

    /// Its fields as one number of 56 bits. The greater acts sooner.
    pub fn rank(self) -> u64 {
        (self.bracket as u64) << 48 | u64::from(self.speed.abs_diff(i32::MIN)) << 16 | u64::from(self.draw)
    }
}

impl Unit {
    fn new(lineup: &Lineup, seat: Seat) -> Self {
        let fighter = lineup.fighter(seat);
        let max_hp = fighter.max_hp.max(1);
        Self {
            hp: if fighter.is_fallen {
                0
            } else {
                fighter.opening_hp.map_or(max_hp, |hp| hp.clamp(1, max_hp))
            },
            max_hp,
            statuses: Statuses::default(),
            kit: Kit::of(lineup, seat),
            initiative: Initiative::forecast(
                lineup.signature(seat),
                false,
                0_i32.saturating_add_unsigned(fighter.speed),
            ),
            fury: Percent::ZERO,
            spoils: Percent::ZERO,
            this_round: Tally::default(),
            last_round: Tally::default(),
            ever_hit: false,
            has_attacked: false,
            has_survived: false,
            ultimate_spent: false,
            typical_hits: lineup.typical_hits(seat),
            passive_kinds: fighter
                .passives
                .iter()
                .fold(0, |bits, passive| bits | 1 << passive.effect().index()),
        }
    }

    pub fn is_standing(&self) -> bool {
        self.hp > 0
    }

    pub fn fell_this_round(&self) -> bool {
        !self.is_standing() && self.this_round.hp_lost > 0
    }

    pub fn hp_share(&self) -> f64 {
        f64::from(self.hp) / f64::from(self.max_hp)
    }

    /// That share of its max HP.
    pub fn portion(&self, share: Percent) -> f64 {
        f64::from(self.max_hp) * f64::from(share.hundredths()) / f64::from(Percent::WHOLE.hundredths())
    }

    pub fn speed(&self, fighter: &Fighter) -> i32 {
        self.total(Trait::Speed).saturating_add_unsigned(fighter.speed)
    }

    pub fn has_passives(&self) -> bool {
        self.passive_kinds != 0
    }

    pub fn has_passive(&self, kind: PassiveKind) -> bool {
        self.passive_kinds & 1 << kind.index() != 0
    }

    /// Only for a trait that cannot be negative, since a gain and a loss cancel out.
    pub fn has(&self, kind: Trait) -> bool {
        self.total(kind) != 0
    }

    /// The trait's figure over all its statuses and their stacks.
    pub fn total(&self, kind: Trait) -> i32 {
        self.statuses.total(kind)
    }

    pub fn percent(&self, kind: Trait) -> Percent {
        Percent::from_hundredths(self.total(kind))
    }

    pub fn status(&self, key: StatusKey) -> Option<&Status> {
        self.statuses.iter().find(|status| status.key == key)
    }

    pub fn count(&self, counts: impl Fn(&Status) -> bool) -> u32 {
        self.statuses.iter().filter(|status| counts(status)).count() as u32
    }
}
