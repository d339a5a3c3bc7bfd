//! One version of one move, checked, with what a round asks of it worked out beforehand.

use serde::{Deserialize, Serialize};

use super::{
    Anti, AntiForm, Clause, Condition, Effect, MoveFault, Percent, StatusName, StatusSpec, Synergy,
    SynergyForm, Verb, Who,
};
use crate::units::{Stage, Vfx, round};

/// A move as a table gives it, before [`Move::new`] has checked that its parts fit together.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MoveDraft {
    pub id: String,
    pub name: String,
    pub version: Stage,
    pub power: u16,
    pub cooldown: u8,
    pub effect: Effect,
    pub synergy: Option<Synergy>,
    pub anti: Option<Anti>,
    pub vfx: Vfx,
}

/// A creature's move, a soul move or an ultimate. To change one, go through a [`MoveDraft`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "MoveDraft", into = "MoveDraft")]
pub struct Move {
    pub id: String,
    pub name: String,
    pub version: Stage,
    pub power: u16,
    pub cooldown: u8,
    pub effect: Effect,
    pub synergy: Option<Synergy>,
    pub anti: Option<Anti>,
    pub vfx: Vfx,
    key: MoveKey,
    aim: Aim,
    shape: Shape,
    heals: bool,
    debuffs: bool,
    most_bonus: f64,
}

/// Whom the player picks for a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Foe,
    Ally,
    Nobody,
}

/// A move's ID as a number. Its buffs are known by it, whoever casts them and in any version.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MoveKey(u64);

impl MoveKey {
    /// FNV-1a, which is the same on every platform.
    fn of(id: &str) -> Self {
        Self(
            id.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
                (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
            }),
        )
    }
}

/// The fixed figures of a move's attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub area: bool,
    pub hits: u8,
    pub pierce: Percent,
    pub lifesteal: Percent,
    pub recoil: Percent,
    /// Whether a clause acts at each hit.
    pub acts_on_hits: bool,
}

impl Shape {
    fn of(effect: &Effect) -> Self {
        let none = Percent::ZERO;
        let mut shape =
            Self { area: false, hits: 1, pierce: none, lifesteal: none, recoil: none, acts_on_hits: false };
        for clause in effect.clauses() {
            match *clause {
                Clause::Area => shape.area = true,
                Clause::Hits(hits) => shape.hits = hits,
                Clause::Pierce(share) => shape.pierce = share,
                Clause::Lifesteal(share) => shape.lifesteal = share,
                Clause::Recoil(share) => shape.recoil = share,
                Clause::Act(act) => shape.acts_on_hits |= act.is_each_hit(),
                Clause::BonusIf { .. } | Clause::BonusPer { .. } => {}
            }
        }
        shape
    }
}

impl Move {
    /// The same move with its Power multiplied. An attack stays an attack, so its parts still fit.
    pub fn empowered(&self, factor: f64) -> Self {
        let power = u16::try_from(round(f64::from(self.power) * factor)).unwrap_or(u16::MAX);
        Self { power: power.max(self.power), ..self.clone() }
    }

    /// Refuses a draft with a part that contradicts another or can never do anything.
    pub fn new(draft: MoveDraft) -> Result<Self, MoveFault> {
        let MoveDraft { id, name, version, power, cooldown, effect, synergy, anti, vfx } = draft;
        let (key, shape) = (MoveKey::of(&id), Shape::of(&effect));
        let reaches = |who| effect.acts().any(|act| act.who == who);
        let aim = if !shape.area && (power > 0 || reaches(Who::Foe)) {
            Aim::Foe
        } else if reaches(Who::Ally) {
            Aim::Ally
        } else {
            Aim::Nobody
        };
        let heals = effect.acts().any(|act| matches!(act.verb, Verb::Heal(_)));
        let debuffs = effect.acts().any(|act| matches!(act.verb, Verb::Debuff(..)));
        let most_bonus = most_bonus(&effect, anti, shape.pierce);
        let built = Self {
            id,
            name,
            version,
            power,
            cooldown,
            effect,
            synergy,
            anti,
            vfx,
            key,
            aim,
            shape,
            heals,
            debuffs,
            most_bonus,
        };
        built.fault().map_or(Ok(built), Err)
    }

    pub fn aim(&self) -> Aim {
        self.aim
    }

    pub fn key(&self) -> MoveKey {
        self.key
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// No less than its bonuses, its Anti and its piercing can together multiply its damage by.
    pub(crate) fn most_bonus(&self) -> f64 {
        self.most_bonus
    }

    pub fn is_attack(&self) -> bool {
        self.power > 0
    }

    pub fn is_multi_hit(&self) -> bool {
        self.shape.hits > 1
    }

    /// Whether it does anything to an enemy.
    pub fn is_hostile(&self) -> bool {
        self.is_attack() || self.effect.acts().any(|act| act.who.is_hostile())
    }

    /// Whether it only serves its own side, and so can be echoed.
    pub fn is_support(&self) -> bool {
        !self.is_hostile() && !self.echoes()
    }

    pub fn echoes(&self) -> bool {
        self.effect.acts().any(|act| matches!(act.verb, Verb::Echo(_)))
    }

    /// Whether it has a `heal` clause. Lifesteal and drain do not count.
    pub fn heals(&self) -> bool {
        self.heals
    }

    /// Whether one of its own clauses is a debuff.
    pub fn has_debuff(&self) -> bool {
        self.debuffs
    }

    /// Which of its statuses the buff `spec` is part of. A move's buffs, its Synergy's included,
    /// are one status, except for unlike traits on unlike terms: a taunt for a round and Defense
    /// for the battle are two.
    #[inline]
    pub fn buff_part(&self, spec: &StatusSpec) -> u8 {
        // Most moves open with their one buff.
        let opens = self
            .effect
            .acts()
            .next()
            .is_some_and(|act| matches!(&act.verb, Verb::Buff(buff) if std::ptr::eq(buff, spec)));
        if opens { 0 } else { self.later_buff_part(spec) }
    }

    fn later_buff_part(&self, spec: &StatusSpec) -> u8 {
        let buffs =
            self.effect.acts().filter(|act| !act.who.is_hostile()).filter_map(|act| act.verb.status());
        // A buff joins itself, which is the usual case and the quicker test.
        buffs.take_while(|&buff| !(std::ptr::eq(buff, spec) || buff.joins(spec))).count() as u8
    }

    /// The debuffs that it can leave on a foe: its own, its Synergy's and its reprisals'.
    pub fn status_names_applied(&self) -> impl Iterator<Item = StatusName> {
        let reprisals = self.statuses().filter_map(|spec| Some(spec.reprisal?.name));
        self.debuffs().map(|(name, _)| name).chain(reprisals)
    }

    /// The debuffs that its conditions and its `extend` look for.
    pub fn status_names_needed(&self) -> impl Iterator<Item = StatusName> {
        let asked = self.effect.clauses().iter().filter_map(|clause| match clause.condition()? {
            Condition::FoeHas(name) => Some(name),
            _ => None,
        });
        asked.chain(self.effect.acts().filter_map(|act| match act.verb {
            Verb::Extend(name, _) => Some(name),
            _ => None,
        }))
    }

    pub(super) fn synergy_form(&self) -> Option<&SynergyForm> {
        self.synergy.as_ref().map(Synergy::form)
    }

    /// Every debuff that it casts, its Synergy's included.
    pub(super) fn debuffs(&self) -> impl Iterator<Item = (StatusName, &StatusSpec)> {
        let own = self.effect.acts().filter_map(|act| match &act.verb {
            Verb::Debuff(name, spec) => Some((*name, spec)),
            _ => None,
        });
        own.chain(match self.synergy_form() {
            Some(SynergyForm::Adds(name, spec)) => Some((*name, spec)),
            _ => None,
        })
    }

    /// Every status that it casts, its Synergy's included.
    pub(super) fn statuses(&self) -> impl Iterator<Item = &StatusSpec> {
        self.effect.acts().filter_map(|act| act.verb.status()).chain(match self.synergy_form() {
            Some(SynergyForm::Also(spec) | SynergyForm::Adds(_, spec)) => Some(spec),
            _ => None,
        })
    }
}

fn most_bonus(effect: &Effect, anti: Option<Anti>, pierce: Percent) -> f64 {
    let bonuses = effect.bonuses().iter().filter_map(|clause| match *clause {
        Clause::BonusIf { bonus, .. } | Clause::BonusPer { max: bonus, .. } => Some(bonus),
        _ => None,
    });
    let anti =
        anti.and_then(|anti| if let AntiForm::Damage(bonus) = anti.form() { Some(bonus) } else { None });
    bonuses.chain(anti).map(Percent::factor).product::<f64>() / (1.0 - pierce.fraction()).sqrt()
}

impl TryFrom<MoveDraft> for Move {
    type Error = MoveFault;

    fn try_from(draft: MoveDraft) -> Result<Self, MoveFault> {
        Self::new(draft)
    }
}

impl From<Move> for MoveDraft {
    fn from(Move { id, name, version, power, cooldown, effect, synergy, anti, vfx, .. }: Move) -> Self {
        Self { id, name, version, power, cooldown, effect, synergy, anti, vfx }
    }
}
