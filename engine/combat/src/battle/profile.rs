//! What a round keeps asking of a fighter, worked out once as it takes its seat.

use super::physics::Force;
use super::{Lineup, Seat};
use crate::effect::{PassiveKind, Percent, Signature};

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Profile {
    pub signature: Option<Signature>,
    /// Against each foe, with no statuses or passives.
    pub forces: [Force; 3],
    /// The mean of its attacks on each foe, with no statuses or bonuses.
    pub typical_hits: [f64; 3],
    /// How many of its own moves deal no damage, or debuff.
    pub supporting_moves: u8,
    pub passives: Passives,
    /// The utmost that its passives can multiply each by, whatever their conditions.
    pub most_attack: f64,
    pub most_damage: f64,
    pub most_taken: f64,
    pub least_defense: f64,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Passives {
    /// A bit for each kind that it has, and for each of which one has a condition.
    kinds: u32,
    conditional: u32,
    sums: [Percent; PassiveKind::COUNT],
}

impl Profile {
    #[inline]
    pub fn of(lineup: &Lineup, seat: Seat) -> Self {
        let fighter = lineup.fighter(seat);
        let (mut attacks, mut power, mut supporting_moves) = (0_u32, 0_u32, 0_u8);
        for known in &fighter.moves {
            attacks += u32::from(known.is_attack());
            power += u32::from(known.power);
            supporting_moves =
                supporting_moves.saturating_add((!known.is_attack() || known.has_debuff()).into());
        }
        let foes = lineup.teams[seat.side().other().index()].each_ref();
        let forces = foes.map(|foe| {
            lineup.physics.force(fighter.level.as_f64(), fighter.attack.into(), foe.defense.into())
        });
        let mut passives = Passives::default();
        let [mut attack, mut damage, mut taken, mut defense] = [Percent::ZERO; 4];
        for passive in &fighter.passives {
            let kind = passive.effect().index();
            passives.kinds |= 1 << kind;
            passives.conditional |= u32::from(passive.condition().is_some()) << kind;
            passives.sums[kind] = passives.sums[kind] + passive.amount();
            let (gain, loss) = (passive.amount().max(Percent::ZERO), passive.amount().min(Percent::ZERO));
            match passive.effect() {
                PassiveKind::Attack => attack = attack + gain,
                PassiveKind::Damage | PassiveKind::MultiHit | PassiveKind::Heavy => damage = damage + gain,
                PassiveKind::Taken => taken = taken + gain,
                PassiveKind::Defense => defense = defense + loss,
                _ => {}
            }
        }
        Self {
            signature: lineup.signature(seat),
            forces,
            typical_hits: forces.map(|force| force.at(f64::from(power) / f64::from(attacks.max(1)))),
            supporting_moves,
            passives,
            most_attack: attack.factor(),
            most_damage: damage.factor(),
            most_taken: taken.factor(),
            least_defense: defense.factor().max(0.0),
        }
    }
}

impl Passives {
    pub fn is_empty(&self) -> bool {
        self.kinds == 0
    }

    pub fn has(&self, kind: PassiveKind) -> bool {
        self.kinds & 1 << kind.index() != 0
    }

    /// `None` if it depends on a condition.
    pub fn sum(&self, kind: PassiveKind) -> Option<Percent> {
        (self.conditional & 1 << kind.index() == 0).then(|| self.sums[kind.index()])
    }
}
