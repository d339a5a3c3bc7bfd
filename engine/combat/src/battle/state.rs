//! All that changes during a battle, as one flat value.

use std::ops::{Index, IndexMut};

use arrayvec::ArrayVec;

use super::kit::Kit;
use super::profile::Profile;
use super::seat::Seats;
use super::statuses::Statuses;
use super::{Fighter, Lineup, Seat, Side, Status, StatusKey};
use crate::effect::{Percent, Signature, StatusName, Trait};

/// More names than three kits hold.
const MAX_ADAPTATIONS: usize = 32;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct State {
    units: [Unit; 6],
    trials: [SignatureState; 2],
    /// Those of each side with HP left.
    standing: [Seats; 2],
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
    /// Attack gained for the battle, from hits taken and from buffs removed.
    pub gained: Percent,
    /// The part of that which came from hits.
    pub fury: Percent,
    /// Attack that a boss has gained through neglect, which no bound applies to.
    pub wrath: Percent,
    pub this_round: Tally,
    pub last_round: Tally,
    pub ever_hit: bool,
    pub has_attacked: bool,
    pub has_survived: bool,
    pub ultimate_spent: bool,
    pub profile: Profile,
}

/// A bracket, a Speed and a draw, from the highest bits down. The greater acts sooner.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Initiative(u64);

#[derive(Clone, Copy)]
enum Bracket {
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
    pub adapted_to: ArrayVec<StatusName, MAX_ADAPTATIONS>,
}

impl State {
    /// Most of it is room for statuses, which copying would waste time on. So it is inlined, and put together
    /// from small parts only once they are all there.
    #[inline(always)]
    pub fn new(lineup: &Lineup) -> Self {
        let standing =
            Side::ALL.map(|side| Seats::of(side).such_that(|seat| !lineup.fighter(seat).is_fallen));
        let open = |index: usize| Opening::of(lineup, Seat::ALL[index]);
        let (home, home_first, home_second) = (open(0), open(1), open(2));
        let (away, away_first, away_second) = (open(3), open(4), open(5));
        let trial = |leader: &Opening| SignatureState {
            signature: leader.profile.signature,
            overcome: false,
            adapted_to: ArrayVec::new(),
        };
        Self {
            trials: [trial(&home), trial(&away)],
            units: [
                home.into(),
                home_first.into(),
                home_second.into(),
                away.into(),
                away_first.into(),
                away_second.into(),
            ],
            standing,
            damage_dealt: [0; 2],
            round: 1,
            winner: None,
        }
    }

    pub fn standing(&self, side: Side) -> Seats {
        self.standing[side.index()]
    }

    /// Takes a unit at 0 HP off the field. Its statuses go with it.
    pub fn fell(&mut self, seat: Seat) {
        self[seat].statuses.clear();
        self.standing[seat.side().index()] = self.standing(seat.side()).without(seat);
    }

    /// Seats a fresh copy of a fallen unit.
    pub fn replace(&mut self, lineup: &Lineup, seat: Seat) {
        self[seat] = Opening::of(lineup, seat).into();
        self.standing[seat.side().index()] = self.standing(seat.side()).with(seat);
    }

    /// The signature that this very unit bears.
    pub fn signature(&self, seat: Seat) -> Option<Signature> {
        self[seat].profile.signature
    }

    pub fn forecast_initiative(&mut self, lineup: &Lineup) {
        for seat in Seat::ALL {
            let unit = &self[seat];
            let speed = unit.speed(lineup.fighter(seat));
            self[seat].initiative = Initiative::forecast(self.signature(seat), unit.has(Trait::First), speed);
        }
    }

    pub fn by_initiative(&self) -> [Seat; 6] {
        // A sorting network takes no branch, where a sort mispredicts several.
        const PAIRS: [(usize, usize); 12] =
            [(0, 5), (1, 3), (2, 4), (1, 2), (3, 4), (0, 3), (2, 5), (0, 1), (2, 3), (4, 5), (1, 2), (3, 4)];
        let mut keys = Seat::ALL.map(|seat| !self[seat].initiative.0 << 8 | seat.index() as u64);
        for (early, late) in PAIRS {
            (keys[early], keys[late]) = (keys[early].min(keys[late]), keys[early].max(keys[late]));
        }
        keys.map(|key| Seat::ALL[usize::from(key as u8)])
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
    /// Speed plays no part between two ultimates.
    pub const ULTIMATE: Self = Self::new(Bracket::Ultimate, 0);

    fn forecast(signature: Option<Signature>, is_marked: bool, speed: i32) -> Self {
        let bracket = match signature {
            Some(Signature::First) => Bracket::Signature,
            _ if is_marked => Bracket::Marked,
            _ => Bracket::Ordinary,
        };
        Self::new(bracket, speed)
    }

    const fn new(bracket: Bracket, speed: i32) -> Self {
        Self((bracket as u64) << 48 | (speed.abs_diff(i32::MIN) as u64) << 16)
    }

    pub fn drawing(self, draw: u16) -> Self {
        Self(self.0 & !u64::from(u16::MAX) | u64::from(draw))
    }
}

/// As much of a new unit as depends on its fighter.
struct Opening {
    hp: u32,
    max_hp: u32,
    kit: Kit,
    initiative: Initiative,
    profile: Profile,
}

impl Opening {
    #[inline(never)]
    fn of(lineup: &Lineup, seat: Seat) -> Self {
        let fighter = lineup.fighter(seat);
        let max_hp = fighter.max_hp.max(1);
        let hp =
            if fighter.is_fallen { 0 } else { fighter.opening_hp.map_or(max_hp, |hp| hp.clamp(1, max_hp)) };
        let initiative =
            Initiative::forecast(lineup.signature(seat), false, 0_i32.saturating_add_unsigned(fighter.speed));
        Self { hp, max_hp, kit: Kit::of(lineup, seat), initiative, profile: Profile::of(lineup, seat) }
    }
}

impl From<Opening> for Unit {
    #[inline(always)]
    fn from(Opening { hp, max_hp, kit, initiative, profile }: Opening) -> Self {
        Self {
            hp,
            max_hp,
            statuses: Statuses::default(),
            kit,
            initiative,
            gained: Percent::ZERO,
            fury: Percent::ZERO,
            wrath: Percent::ZERO,
            this_round: Tally::default(),
            last_round: Tally::default(),
            ever_hit: false,
            has_attacked: false,
            has_survived: false,
            ultimate_spent: false,
            profile,
        }
    }
}

impl Unit {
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
        !self.profile.passives.is_empty()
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

    /// Totals are far too small to overflow.
    pub fn percent_of<const N: usize>(&self, kinds: [Trait; N]) -> Percent {
        Percent::from_hundredths(kinds.map(|kind| self.total(kind)).iter().sum())
    }

    pub fn status(&self, key: StatusKey) -> Option<&Status> {
        self.statuses.iter().find(|status| status.key == key)
    }

    pub fn count(&self, counts: impl Fn(&Status) -> bool) -> u32 {
        self.statuses.iter().filter(|status| counts(status)).count() as u32
    }
}
