//! The bot's rule of thumb for which of two loadouts is the better.
//!
//! POWER leaves out moves, and so would seat a creature that cannot hurt anything. This is the
//! damage that the party deals before it falls, when blows land evenly on those who stand.

use std::sync::Arc;

use engine::account::{PartySlot, Slot};
use engine::battle::Fighter;
use engine::effect::{Move, Signature};
use engine::gear::{Loadout, Member, Piece};

/// About as long as a fight lasts.
const ROUNDS: u8 = 6;
/// The Power that a move without any is taken to be worth.
const SUPPORT_POWER: f64 = 45.0;
/// The share that a point of Speed is taken to add to damage.
const SPEED_WORTH: f64 = 0.02;
/// What a party is worth, at best, if it cannot break a boss's layers.
const UNBROKEN_SHARE: f64 = 0.6;

/// The mean Power of each member's moves. It is dear to work out, and gear does not change it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Kits([f64; 3]);

impl Kits {
    /// Against a boss's `signature`, a kit counts for what gets past it.
    pub fn of(loadout: &Loadout, signature: Option<Signature>) -> Self {
        let kits = Member::ALL.map(|member| match member {
            Member::Hero => loadout.hero_fighter("").moves,
            Member::Creature(slot) => moves_of(loadout, slot),
        });
        let most_hits = |kit: &Vec<Arc<Move>>| {
            kit.iter().filter(|known| known.is_attack()).map(|known| known.shape().hits).max().unwrap_or(0)
        };
        let landed: u8 = kits.iter().map(most_hits).sum();
        let share = match signature {
            // Each hit nearer the count is worth having.
            Some(Signature::Layers { hits, .. }) if landed < hits => {
                UNBROKEN_SHARE * f64::from(landed) / f64::from(hits)
            }
            _ => 1.0,
        };
        Self(kits.map(|kit| mean_power(&kit) * share))
    }

    pub fn strength(self, loadout: &Loadout) -> f64 {
        let codex = loadout.codex;
        let rating = loadout.rating();
        let usual_defense = codex.rules.core(loadout.party[0].level) * codex.rules.axis_base.recip();
        let (mut damage, mut endurance, mut stat_power) = ([0.0; 3], [0.0; 3], 0.0);
        for (member, stats) in Member::ALL.into_iter().zip(rating.stats) {
            let level = match member {
                Member::Hero => codex.level(loadout.class_soul.xp),
                Member::Creature(slot) => loadout.party[slot.index()].level,
            };
            let [hp, attack, defense, speed] =
                [stats.hp, stats.attack, stats.defense, stats.speed].map(f64::from);
            let hit = codex.physics.raw_damage(level.as_f64(), self.0[member.index()], attack, usual_defense);
            damage[member.index()] = hit * (1.0 + SPEED_WORTH * speed);
            endurance[member.index()] = hp * defense.sqrt();
            stat_power += attack + defense + hp * codex.rules.power_per_hp;
        }
        // Before one falls, each of the others takes as much as it did, or all that it can.
        let lifetimes = endurance.map(|own| endurance.iter().map(|&other| f64::min(own, other)).sum::<f64>());
        let dealt: f64 = damage.iter().zip(lifetimes).map(|(damage, lifetime)| damage * lifetime).sum();
        // What POWER counts beyond the stats is the souls' passives.
        dealt * f64::from(rating.power) / stat_power.round()
    }

    /// The strength with another piece in one slot.
    pub fn strength_with<'a>(self, loadout: &Loadout<'a>, slot: Slot, piece: Piece<'a>) -> f64 {
        let mut trial = loadout.clone();
        trial.pieces[slot.index()] = Some(piece);
        self.strength(&trial)
    }
}

pub(super) fn strength(loadout: &Loadout, signature: Option<Signature>) -> f64 {
    Kits::of(loadout, signature).strength(loadout)
}

/// The option of the highest score, if that is above `to_beat`.
pub(super) fn best<T>(options: impl IntoIterator<Item = (f64, T)>, to_beat: f64) -> Option<T> {
    let better = options.into_iter().filter(|(score, _)| *score > to_beat);
    better.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, option)| option)
}

fn moves_of(loadout: &Loadout, slot: PartySlot) -> Vec<Arc<Move>> {
    let companion = loadout.party[slot.index()];
    let line = loadout.codex.roster.line(companion.creature.form.line);
    line.map(|line| line.moves_at(companion.level)).unwrap_or_default()
}

/// Each round uses the strongest ready move, or waits.
fn mean_power(moves: &[Arc<Move>]) -> f64 {
    let power = |known: &Move| if known.is_attack() { f64::from(known.power) } else { SUPPORT_POWER };
    let mut ready_at = [0_u8; Fighter::MAX_MOVES];
    let mut total = 0.0;
    for round in 0..ROUNDS {
        let ready = moves.iter().zip(&mut ready_at).filter(|(_, at)| **at <= round);
        if let Some((known, at)) = best(ready.map(|choice| (power(choice.0), choice)), 0.0) {
            total += power(known);
            *at = (round + 1).saturating_add(known.cooldown);
        }
    }
    total / f64::from(ROUNDS)
}
