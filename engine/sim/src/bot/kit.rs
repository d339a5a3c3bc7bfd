//! The bot's rule of thumb for what a set of moves does in a round.

use std::sync::Arc;

use engine::battle::Fighter;
use engine::effect::{Act, Clause, Move, StatusSpec, Trait, Verb, Who};

use crate::best::best;

/// About as long as a fight lasts.
const ROUNDS: u8 = 6;
/// How often a bonus's condition is taken to hold.
const BONUS_UPTIME: f64 = 0.4;
/// The foes that an area attack is taken to find standing.
const FOES_STANDING: f64 = 2.4;
/// A foe that is being attacked outlives a debuff by about so many rounds at most.
const DEBUFF_ROUNDS: f64 = 2.0;
/// About the share of a change in Attack or Defense that shows in damage, which follows their square roots.
const STAT_EFFECT: f64 = 0.55;
/// Damage spared counts for this share of damage dealt, since the bot is in a hurry.
const SAFETY_WORTH: f64 = 0.5;

/// What a move does in one use, or a kit in its mean round.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Output {
    pub power: f64,
    /// Damage over time, as a share of a foe's HP.
    pub dot: f64,
    /// All other effects, as a share of what the whole party deals in a round.
    pub support: f64,
}

impl Output {
    /// Plays the moves as autoplay would: the heaviest ready attack, or else what beats the filler.
    pub fn of_kit(moves: &[Arc<Move>], ultimate: Option<&Move>, potency: f64) -> Self {
        let outputs: Vec<_> = moves.iter().map(|known| Self::of_move(known, potency)).collect();
        let opening = ultimate.and_then(|ultimate| Self::of_echo(ultimate, moves));
        let (mut total, mut ready_at) = (opening.unwrap_or_default(), [0_u8; Fighter::MAX_MOVES]);
        for round in u8::from(opening.is_some())..ROUNDS {
            let kit = moves.iter().zip(&outputs).zip(&mut ready_at).filter(|(_, at)| **at <= round);
            let choices = kit.map(|choice @ ((known, output), _)| (output.urgency(known), choice));
            if let Some(((known, output), at)) = best(choices, 0.0) {
                total = total.plus(*output, 1.0);
                *at = (round + 1).saturating_add(known.cooldown);
            }
        }
        Self::default().plus(total, f64::from(ROUNDS).recip())
    }

    fn of_move(known: &Move, potency: f64) -> Self {
        let mut output = Self { power: known.power.into(), ..Self::default() };
        for clause in known.effect.clauses() {
            match *clause {
                Clause::Area => output.power *= FOES_STANDING,
                Clause::Pierce(share) => output.power *= 1.0 + STAT_EFFECT * share.fraction(),
                Clause::BonusIf { bonus, .. } | Clause::BonusPer { max: bonus, .. } => {
                    output.power *= 1.0 + BONUS_UPTIME * bonus.fraction();
                }
                Clause::Act(act) => output = output.plus(Self::of_act(&act), potency),
                Clause::Hits(_) | Clause::Lifesteal(_) | Clause::Recoil(_) => {}
            }
        }
        output
    }

    /// An echo casts every support move on the whole team, for half as long.
    fn of_echo(ultimate: &Move, moves: &[Arc<Move>]) -> Option<Self> {
        let strength = ultimate.effect.acts().find_map(|act| match act.verb {
            Verb::Echo(strength) => Some(strength.fraction()),
            _ => None,
        })?;
        let acts = moves.iter().filter(|known| known.is_support()).flat_map(|known| known.effect.acts());
        let echoed = acts.map(|&act| {
            let (verb, weight) = match act.verb {
                Verb::Buff(spec) => (Verb::Buff(spec.echoed(strength)), 1.0),
                verb => (verb, strength),
            };
            Self::default().plus(Self::of_act(&Act { who: Who::Team, verb, ..act }), weight)
        });
        echoed.reduce(|sum, more| sum.plus(more, 1.0))
    }

    fn of_act(act: &Act) -> Self {
        let party_share = if act.who == Who::Team { 1.0 } else { 1.0 / 3.0 };
        let rounds = |spec: &StatusSpec| f64::from(spec.duration.rounds().unwrap_or(ROUNDS));
        let (dot, support) = match &act.verb {
            Verb::Buff(spec) => {
                let [deals, takes] = damage_shifts(spec);
                (0.0, (deals - SAFETY_WORTH * takes) * rounds(spec) * party_share)
            }
            Verb::Debuff(_, spec) => {
                let [deals, takes] = damage_shifts(spec);
                let foes = if act.who == Who::Foes { FOES_STANDING } else { 1.0 };
                let tick: f64 = Trait::DOTS.map(|kind| spec.traits.percent(kind).fraction()).iter().sum();
                let rounds = rounds(spec).min(DEBUFF_ROUNDS);
                (tick * rounds, (takes - SAFETY_WORTH * deals * foes / 3.0) * rounds)
            }
            Verb::Heal(share) => (0.0, SAFETY_WORTH * share.fraction() * party_share * 3.0),
            _ => (0.0, 0.0),
        };
        Self { power: 0.0, dot, support }
    }

    /// Orders a hand: attacks with a cooldown by Power, then other moves by worth, then the filler.
    fn urgency(self, known: &Move) -> f64 {
        /// About what a filler deals, as a share of the party's round or of a foe's HP.
        const FILLER: f64 = 0.2;
        match (known.is_attack(), known.cooldown) {
            (true, 0) => FILLER,
            (true, _) => self.power,
            (false, _) => f64::MIN_POSITIVE + self.support.max(0.0) + self.dot,
        }
    }

    fn plus(self, other: Self, weight: f64) -> Self {
        Self {
            power: self.power + other.power * weight,
            dot: self.dot + other.dot * weight,
            support: self.support + other.support * weight,
        }
    }
}

/// The shares by which a status raises the damage that its bearer deals, and takes.
fn damage_shifts(spec: &StatusSpec) -> [f64; 2] {
    let share = |kind| spec.traits.percent(kind).fraction();
    let marks =
        share(Trait::Taken) + (share(Trait::Prey) + share(Trait::Exposed) - share(Trait::Shield)) / 3.0;
    [STAT_EFFECT * share(Trait::Attack), marks - STAT_EFFECT * share(Trait::Defense)]
}
