//! What a move or a passive needs of its own team in order to work in full.

use super::card::type_names;
use super::{
    Clause, Condition, Count, Move, Passive, PassiveKind, Percent, StatusName, StatusSpec, SynergyForm,
    Trait, Verb, Who,
};
use crate::units::Types;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// A member of one of these types, who may be the user.
    Member(Types),
    /// Another member of one of these types.
    Ally(Types),
    /// That the user is of one of these types.
    OwnType(Types),
    Debuff(StatusName),
    /// A debuff that worsens this trait.
    Lowered(Trait),
    /// Damage over time, of this kind if one is named.
    Dot(Option<Trait>),
    AnyDebuff,
    Guard,
    Buff,
    Heal,
    Lifesteal,
    Strip,
    MultiHit,
    /// A support move, for an echo to cast.
    Support,
}

/// Whose moves can meet a need.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Supplier {
    Anyone,
    User,
}

impl Need {
    /// Completes "It needs".
    pub fn describe(self) -> String {
        match self {
            Self::Member(types) => format!("a party member that is {}", type_names(types, "or")),
            Self::Ally(types) => format!("an ally that is {}", type_names(types, "or")),
            Self::OwnType(types) => format!("a bearer that is {}", type_names(types, "or")),
            Self::Debuff(name) => format!("a move that inflicts {name}"),
            Self::Lowered(Trait::Speed) => "a move that slows".into(),
            Self::Lowered(Trait::Attack) => "a move that lowers Attack".into(),
            Self::Lowered(_) => "a move that lowers Defense".into(),
            Self::Dot(Some(kind)) => format!("a move that inflicts {kind}"),
            Self::Dot(None) => "damage over time".into(),
            Self::AnyDebuff => "a debuff".into(),
            Self::Guard => "a Defense buff".into(),
            Self::Buff => "a buff".into(),
            Self::Heal => "a healing move".into(),
            Self::Lifesteal => "lifesteal or drain".into(),
            Self::Strip => "a move that strips or steals".into(),
            Self::MultiHit => "a move of several hits".into(),
            Self::Support => "a support move".into(),
        }
    }

    /// Whether a move meets it. `party` holds the team's types, which switch a Synergy's debuff on.
    pub fn is_met_by(self, known: &Move, is_own: bool, party: Types) -> bool {
        let added = known.synergy.as_ref().filter(|synergy| synergy.types().overlaps(party));
        let added = added.and_then(|synergy| match synergy.form() {
            SynergyForm::Adds(name, spec) => Some((*name, *spec)),
            _ => None,
        });
        let verbs = || known.effect.acts().map(|act| act.verb);
        let own = verbs().filter_map(|verb| match verb {
            Verb::Debuff(name, spec) => Some((name, spec)),
            Verb::Buff(spec) => {
                spec.reprisal.map(|answer| (answer.name, StatusSpec::plain(answer.traits(), answer.duration)))
            }
            _ => None,
        });
        let mut debuffs = own.chain(added);
        match self {
            Self::Member(_) | Self::Ally(_) | Self::OwnType(_) => false,
            Self::Debuff(wanted) => debuffs.any(|(name, _)| name == wanted),
            Self::Lowered(kind) => debuffs.any(|(_, spec)| spec.traits.get(kind) < 0),
            Self::Dot(Some(kind)) => debuffs.any(|(_, spec)| spec.traits.has(kind)),
            Self::Dot(None) => debuffs.any(|(_, spec)| spec.traits.has_dot()),
            Self::AnyDebuff => debuffs.next().is_some(),
            Self::Guard => known.effect.acts().any(|act| {
                let guards = matches!(act.verb, Verb::Buff(spec) if spec.traits.get(Trait::Defense) > 0);
                guards && (is_own || act.who != Who::User)
            }),
            Self::Buff => verbs().any(|verb| matches!(verb, Verb::Buff(spec) if !spec.is_burden())),
            Self::Heal => known.heals(),
            Self::Lifesteal => {
                known.shape().lifesteal > Percent::ZERO
                    || debuffs.any(|(_, spec)| spec.traits.has(Trait::Drain))
            }
            Self::Strip => verbs().any(|verb| matches!(verb, Verb::Strip(_) | Verb::Steal)),
            Self::MultiHit => known.is_multi_hit(),
            Self::Support => known.is_support(),
        }
    }

    /// `None` for a condition that the battle decides, and no choice of team.
    fn of(condition: Condition) -> Option<Self> {
        Some(match condition {
            Condition::SelfIs(types) => Self::OwnType(types),
            Condition::AllyIs(types) => Self::Ally(types),
            Condition::SelfGuarded => Self::Guard,
            Condition::FoeHas(name) => Self::Debuff(name),
            Condition::FoeSlowed => Self::Lowered(Trait::Speed),
            Condition::FoeWeakened => Self::Lowered(Trait::Attack),
            Condition::FoeDot => Self::Dot(None),
            Condition::FoeDebuffed(_) => Self::AnyDebuff,
            _ => return None,
        })
    }
}

impl Move {
    /// Each once: its Synergy's first, then its clauses'.
    pub fn needs(&self) -> Vec<(Need, Supplier)> {
        let of_clause = |clause: &Clause| {
            let need = match *clause {
                Clause::BonusPer { count: Count::Ally(types), .. } => Need::Member(types),
                Clause::BonusPer { count: Count::FoeDebuff, .. } => Need::AnyDebuff,
                Clause::BonusPer { count: Count::FoeDot, .. } => Need::Dot(None),
                Clause::BonusPer { count: Count::SelfGuard, .. } => Need::Guard,
                Clause::Act(act) => match act.verb {
                    Verb::Echo(_) => return Some((Need::Support, Supplier::User)),
                    Verb::Extend(name, _) => Need::Debuff(name),
                    Verb::Refresh => Need::Dot(None),
                    _ => Need::of(act.condition?)?,
                },
                _ => Need::of(clause.condition()?)?,
            };
            Some((need, Supplier::Anyone))
        };
        let synergy = self.synergy.as_ref().map(|synergy| (Need::Member(synergy.types()), Supplier::Anyone));
        let mut needs = Vec::new();
        for need in synergy.into_iter().chain(self.effect.clauses().iter().filter_map(of_clause)) {
            if !needs.contains(&need) {
                needs.push(need);
            }
        }
        needs
    }
}

impl Passive {
    /// The moves that it strengthens, then its condition.
    pub fn needs(&self) -> Vec<(Need, Supplier)> {
        let strengthened = match self.effect() {
            PassiveKind::MultiHit => Some(Need::MultiHit),
            PassiveKind::Dot | PassiveKind::LongerDots => Some(Need::Dot(None)),
            PassiveKind::Bleed => Some(Need::Dot(Some(Trait::Bleed))),
            PassiveKind::Burn => Some(Need::Dot(Some(Trait::Burn))),
            PassiveKind::Poison => Some(Need::Dot(Some(Trait::Poison))),
            PassiveKind::Debuffs | PassiveKind::LongerDebuffs | PassiveKind::Erode => Some(Need::AnyDebuff),
            PassiveKind::AttackDebuffs => Some(Need::Lowered(Trait::Attack)),
            PassiveKind::DefenseDebuffs => Some(Need::Lowered(Trait::Defense)),
            PassiveKind::LongerBuffs => Some(Need::Buff),
            PassiveKind::HealingGiven => Some(Need::Heal),
            PassiveKind::Lifesteal => Some(Need::Lifesteal),
            PassiveKind::StripDamage | PassiveKind::StripAttack => Some(Need::Strip),
            _ => None,
        };
        let condition = self.condition().and_then(Need::of).map(|need| (need, Supplier::Anyone));
        strengthened.map(|need| (need, Supplier::User)).into_iter().chain(condition).collect()
    }
}
