//! Passives: what an armour soul does.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use super::words::Words;
use super::{Condition, Percent};
use crate::units::{ParseError, Stat, serde_as_text, word_enum};

word_enum! {
    PassiveKind {
        Hp = "hp", Attack = "attack", Defense = "defense", Damage = "damage", Taken = "taken",
        MultiHit = "multi-hit", Heavy = "heavy", Thorns = "thorns",
        Dot = "dot", Bleed = "bleed", Burn = "burn", Poison = "poison", DotTaken = "dot-taken",
        Debuffs = "debuffs", AttackDebuffs = "attack-debuffs", DefenseDebuffs = "defense-debuffs",
        LongerDebuffs = "longer-debuffs", LongerDots = "longer-dots", LongerSpeed = "longer-speed",
        LongerBuffs = "longer-buffs", Recovery = "recovery",
        HealingGiven = "healing-given", HealingReceived = "healing-received", Lifesteal = "lifesteal",
        FoeHealing = "foe-healing", StripDamage = "strip-damage", StripAttack = "strip-attack", Erode = "erode",
    }
}

/// Every word that [`Passive::kind`] can answer.
pub const PASSIVE_KINDS: [&str; PassiveKind::COUNT] = {
    let mut words = [""; PassiveKind::COUNT];
    let mut index = 0;
    while index < words.len() {
        words[index] = PassiveKind::ALL[index].word();
        index += 1;
    }
    words
};

impl PassiveKind {
    /// Whether it is worth one round and has no percentage.
    pub fn counts_rounds(self) -> bool {
        matches!(
            self,
            Self::LongerDebuffs | Self::LongerDots | Self::LongerSpeed | Self::LongerBuffs | Self::Erode
        )
    }

    /// Whether its percentage is a share of something, and so has no sign.
    fn is_share(self) -> bool {
        matches!(self, Self::Thorns | Self::Recovery | Self::StripDamage | Self::StripAttack)
    }

    /// What a card calls the foe of its condition.
    fn foe_noun(self) -> &'static str {
        match self {
            Self::Defense | Self::Taken | Self::Thorns | Self::DotTaken | Self::Recovery => "the attacker",
            Self::Hp | Self::LongerBuffs | Self::HealingGiven | Self::HealingReceived | Self::FoeHealing => {
                "a foe"
            }
            _ => "the target",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Passive {
    kind: PassiveKind,
    amount: Percent,
    condition: Option<Condition>,
}

impl Passive {
    /// The keyword of its effect: one of [`PASSIVE_KINDS`].
    pub fn kind(&self) -> &'static str {
        self.kind.word()
    }

    pub fn effect(&self) -> PassiveKind {
        self.kind
    }

    /// Zero for a passive that is worth a round.
    pub fn amount(&self) -> Percent {
        self.amount
    }

    pub fn condition(&self) -> Option<Condition> {
        self.condition
    }

    /// At a higher stage or grade. Percentages grow; round counts and conditions do not.
    pub fn scaled(&self, factor: f64) -> Self {
        Self { amount: self.amount.scaled(factor), ..*self }
    }

    /// The stat and fraction of an unconditional `hp`, `attack` or `defense`.
    pub fn plain_stat(&self) -> Option<(Stat, f64)> {
        let stat = match self.kind {
            PassiveKind::Hp => Stat::Hp,
            PassiveKind::Attack => Stat::Attack,
            PassiveKind::Defense => Stat::Defense,
            _ => return None,
        };
        self.condition.is_none().then(|| (stat, self.amount.fraction()))
    }

    /// The text on a soul's card.
    pub fn describe(&self) -> String {
        let (change, share) = (self.amount.signed_text(), self.amount.size_text());
        let effect = match self.kind {
            PassiveKind::Hp => format!("{change} max HP"),
            PassiveKind::Attack => format!("{change} Attack"),
            PassiveKind::Defense => format!("{change} Defense"),
            PassiveKind::Damage => format!("{change} damage dealt"),
            PassiveKind::Taken => format!("{change} damage taken"),
            PassiveKind::MultiHit => format!("{change} damage with multi-hit moves"),
            PassiveKind::Heavy => format!("{change} damage with long-cooldown moves"),
            PassiveKind::Thorns => format!("Returns {share} of the HP lost to hits"),
            PassiveKind::Dot => format!("{change} damage over time dealt"),
            PassiveKind::Bleed | PassiveKind::Burn | PassiveKind::Poison => {
                format!("{change} {} damage", self.kind)
            }
            PassiveKind::DotTaken => format!("{change} damage over time taken"),
            PassiveKind::Debuffs => format!("{change} debuff strength"),
            PassiveKind::AttackDebuffs => format!("{change} strength of Attack debuffs"),
            PassiveKind::DefenseDebuffs => format!("{change} strength of Defense debuffs"),
            PassiveKind::LongerDebuffs => "Debuffs cast last a round longer".into(),
            PassiveKind::LongerDots => "Damage over time cast lasts a round longer".into(),
            PassiveKind::LongerSpeed => "Speed effects cast last a round longer".into(),
            PassiveKind::LongerBuffs => "Buffs cast last a round longer".into(),
            PassiveKind::Recovery => format!("Debuffs suffered end {share} sooner"),
            PassiveKind::HealingGiven => format!("{change} healing given"),
            PassiveKind::HealingReceived => format!("{change} healing received"),
            PassiveKind::Lifesteal => format!("{change} healing from lifesteal and drain"),
            PassiveKind::FoeHealing => format!("{change} healing for foes"),
            PassiveKind::StripDamage => format!("Removing a buff also takes {share} of the foe's max HP"),
            PassiveKind::StripAttack => format!("Removing a buff grants {change} Attack for the battle"),
            PassiveKind::Erode => "Casting a debuff takes a round off the target's buffs".into(),
        };
        match self.condition {
            Some(condition) => format!("{effect} {}", condition.describe(self.kind.foe_noun())),
            None => effect,
        }
    }

    fn read(words: &mut Words<'_>) -> Result<Self, ParseError> {
        let kind: PassiveKind = words.parse("a passive")?;
        let amount = match kind {
            _ if kind.counts_rounds() => Percent::ZERO,
            _ if kind.is_share() => words.gain()?,
            _ => words.change()?,
        };
        let condition = Condition::read_optional(words)?;
        if kind == PassiveKind::Hp && condition.is_some() {
            return Err(words.flaw("no condition on hp"));
        }
        Ok(Self { kind, amount, condition })
    }
}

impl FromStr for Passive {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Words::read_all(text, Self::read)
    }
}

impl Display for Passive {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.kind {
            kind if kind.counts_rounds() => write!(f, "{kind}"),
            kind if kind.is_share() => write!(f, "{kind} {}", self.amount),
            kind => write!(f, "{kind} {:+}", self.amount),
        }?;
        self.condition.map_or(Ok(()), |condition| write!(f, " if {condition}"))
    }
}

serde_as_text!(Passive);
