//! A move's effect: clauses that shape its attack, and clauses that act.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use super::words::Words;
use super::{Condition, Duration, Percent, StatusName, StatusSpec};
use crate::units::{ParseError, Types, round, serde_as_text, word_enum};

/// Up to four clauses. With none, a move is plain damage.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Effect {
    clauses: Vec<Clause>,
    /// These two are sifted out once, since a round runs through them at every turn.
    acts: Vec<Act>,
    bonuses: Vec<Clause>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Clause {
    Area,
    Hits(u8),
    Pierce(Percent),
    Lifesteal(Percent),
    Recoil(Percent),
    BonusIf { bonus: Percent, condition: Condition, consume: bool },
    BonusPer { bonus: Percent, count: Count, max: Percent },
    Act(Act),
}

/// What a counting bonus counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Count {
    FoeDebuff,
    FoeDot,
    SelfGuard,
    /// Earlier hits of the same attack.
    Hit,
    /// Living allies of those types, the user included.
    Ally(Types),
}

/// A clause that does something to somebody.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Act {
    pub who: Who,
    pub verb: Verb,
    pub condition: Option<Condition>,
}

word_enum! {
    /// Whom a clause reaches.
    Who { Foe = "foe", Foes = "foes", User = "self", Ally = "ally", Team = "team" }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Buff(StatusSpec),
    Heal(Percent),
    Cleanse(Quota),
    Purge { attack: Percent, duration: Duration },
    Echo(Percent),
    Debuff(StatusName, StatusSpec),
    Strip(Quota),
    Steal,
    Copy,
    Shorten(u8),
    Transfer,
    Refresh,
    Extend(StatusName, u8),
}

/// How many statuses a cleanse or a strip removes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quota {
    Newest(u8),
    All,
}

impl Effect {
    pub const MAX_CLAUSES: usize = 4;

    pub fn clauses(&self) -> &[Clause] {
        &self.clauses
    }

    /// The clauses that act, in the order they are written and resolved.
    pub fn acts(&self) -> impl Iterator<Item = &Act> {
        self.acts.iter()
    }

    /// The clauses that multiply the attack's damage.
    pub fn bonuses(&self) -> &[Clause] {
        &self.bonuses
    }
}

impl FromStr for Effect {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let clauses = text.split(';').filter(|clause| !clause.trim().is_empty());
        if clauses.clone().count() > Self::MAX_CLAUSES {
            return Err(ParseError::new(text, format!("at most {} clauses", Self::MAX_CLAUSES)));
        }
        clauses.map(|clause| Words::read_all(clause, Clause::read)).collect()
    }
}

impl FromIterator<Clause> for Effect {
    /// Keeps the first [`Effect::MAX_CLAUSES`].
    fn from_iter<I: IntoIterator<Item = Clause>>(clauses: I) -> Self {
        let mut effect = Self::default();
        for clause in clauses.into_iter().take(Self::MAX_CLAUSES) {
            effect.clauses.push(clause);
            match clause {
                Clause::Act(act) => effect.acts.push(act),
                Clause::BonusIf { .. } | Clause::BonusPer { .. } => effect.bonuses.push(clause),
                _ => {}
            }
        }
        effect
    }
}

impl Display for Effect {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.clauses.iter().map(Clause::to_string).collect::<Vec<_>>().join("; "))
    }
}

serde_as_text!(Effect);

impl Clause {
    fn read(words: &mut Words<'_>) -> Result<Self, ParseError> {
        let keywords =
            ["area", "hits", "pierce", "lifesteal", "recoil", "bonus", "foe", "foes", "self", "ally", "team"];
        Ok(match words.one_of(&keywords)? {
            "area" => Self::Area,
            "hits" => Self::Hits(words.number("a number of hits", 2..=5)?),
            "pierce" => Self::Pierce(words.share()?),
            "lifesteal" => Self::Lifesteal(words.share()?),
            "recoil" => Self::Recoil(words.share()?),
            "bonus" => Self::read_bonus(words)?,
            who => Self::Act(Act::read(words, who.parse()?)?),
        })
    }

    fn read_bonus(words: &mut Words<'_>) -> Result<Self, ParseError> {
        let bonus = words.gain()?;
        if words.one_of(&["if", "per"])? == "per" {
            let count = Count::read(words)?;
            words.expect("max")?;
            let max = words.change_where("a maximum no lower than the bonus", |max| max >= bonus)?;
            return Ok(Self::BonusPer { bonus, count, max });
        }
        let condition = Condition::read(words)?;
        let consume = words.eat("consume");
        if consume && !matches!(condition, Condition::FoeHas(_) | Condition::SelfGuarded) {
            return Err(words.flaw("consume only after \"foe has NAME\" or \"self guarded\""));
        }
        Ok(Self::BonusIf { bonus, condition, consume })
    }

    pub fn condition(&self) -> Option<Condition> {
        match self {
            Self::BonusIf { condition, .. } => Some(*condition),
            Self::Act(act) => act.condition,
            _ => None,
        }
    }
}

impl Display for Clause {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Area => f.write_str("area"),
            Self::Hits(hits) => write!(f, "hits {hits}"),
            Self::Pierce(share) => write!(f, "pierce {share}"),
            Self::Lifesteal(share) => write!(f, "lifesteal {share}"),
            Self::Recoil(share) => write!(f, "recoil {share}"),
            Self::BonusIf { bonus, condition, consume } => {
                write!(f, "bonus {bonus} if {condition}{}", if *consume { " consume" } else { "" })
            }
            Self::BonusPer { bonus, count, max } => write!(f, "bonus {bonus} per {count} max {max}"),
            Self::Act(Act { who, verb, condition: None }) => write!(f, "{who}{verb}"),
            Self::Act(Act { who, verb, condition: Some(condition) }) => {
                write!(f, "{who}{verb} if {condition}")
            }
        }
    }
}

impl Count {
    fn read(words: &mut Words<'_>) -> Result<Self, ParseError> {
        Ok(match words.one_of(&["foe-debuff", "foe-dot", "self-guard", "hit", "ally"])? {
            "foe-debuff" => Self::FoeDebuff,
            "foe-dot" => Self::FoeDot,
            "self-guard" => Self::SelfGuard,
            "hit" => Self::Hit,
            _ => Self::Ally(words.parse("a type")?),
        })
    }
}

impl Display for Count {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::FoeDebuff => f.write_str("foe-debuff"),
            Self::FoeDot => f.write_str("foe-dot"),
            Self::SelfGuard => f.write_str("self-guard"),
            Self::Hit => f.write_str("hit"),
            Self::Ally(types) => write!(f, "ally {types}"),
        }
    }
}

impl Who {
    pub fn is_hostile(self) -> bool {
        matches!(self, Self::Foe | Self::Foes)
    }
}

impl Act {
    pub fn is_each_hit(&self) -> bool {
        self.verb.status().is_some_and(|spec| spec.each_hit)
    }

    fn read(words: &mut Words<'_>, who: Who) -> Result<Self, ParseError> {
        let verb = if who.is_hostile() { Verb::read_hostile(words)? } else { Verb::read_friendly(words)? };
        if matches!(verb, Verb::Echo(_)) && who != Who::Team {
            return Err(words.flaw("\"team echo\""));
        }
        Ok(Self { who, verb, condition: Condition::read_optional(words)? })
    }
}

impl Verb {
    /// The status of a buff or a debuff.
    pub fn status(&self) -> Option<&StatusSpec> {
        match self {
            Self::Buff(spec) | Self::Debuff(_, spec) => Some(spec),
            _ => None,
        }
    }

    fn read_friendly(words: &mut Words<'_>) -> Result<Self, ParseError> {
        Ok(match words.one_of(&[":", "heal", "cleanse", "purge", "echo"])? {
            ":" => Self::Buff(StatusSpec::read(words)?),
            "heal" => Self::Heal(words.share()?),
            "cleanse" => Self::Cleanse(Quota::read(words)?),
            "purge" => Self::Purge { attack: words.share()?, duration: Duration::read(words)? },
            _ => Self::Echo(words.share()?),
        })
    }

    fn read_hostile(words: &mut Words<'_>) -> Result<Self, ParseError> {
        if words.then_at(":") {
            let name = StatusName::read(words)?;
            words.skip();
            return Ok(Self::Debuff(name, StatusSpec::read(words)?));
        }
        let keywords = ["strip", "steal", "copy", "shorten", "transfer", "refresh", "extend"];
        let keyword = words.one_of(&keywords).map_err(|_| {
            words.error(&format!("a debuff's name and a colon, or one of {}", keywords.join(", ")))
        })?;
        Ok(match keyword {
            "strip" => Self::Strip(Quota::read(words)?),
            "steal" => Self::Steal,
            "copy" => Self::Copy,
            "shorten" => Self::Shorten(words.number("a number of rounds", 1..=9)?),
            "transfer" => Self::Transfer,
            "refresh" => Self::Refresh,
            _ => Self::Extend(StatusName::read(words)?, words.number("a number of rounds", 1..=9)?),
        })
    }
}

/// Prints what follows the word for whom it reaches.
impl Display for Verb {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Buff(spec) => write!(f, ": {spec}"),
            Self::Heal(share) => write!(f, " heal {share}"),
            Self::Cleanse(quota) => write!(f, " cleanse {quota}"),
            Self::Purge { attack, duration } => write!(f, " purge {attack} {duration}"),
            Self::Echo(strength) => write!(f, " echo {strength}"),
            Self::Debuff(name, spec) => write!(f, " {name}: {spec}"),
            Self::Strip(quota) => write!(f, " strip {quota}"),
            Self::Steal => f.write_str(" steal"),
            Self::Copy => f.write_str(" copy"),
            Self::Shorten(rounds) => write!(f, " shorten {rounds}"),
            Self::Transfer => f.write_str(" transfer"),
            Self::Refresh => f.write_str(" refresh"),
            Self::Extend(name, rounds) => write!(f, " extend {name} {rounds}"),
        }
    }
}

impl Quota {
    pub fn limit(self) -> u8 {
        match self {
            Self::Newest(count) => count,
            Self::All => u8::MAX,
        }
    }

    pub fn echoed(self, strength: f64) -> Self {
        match self {
            Self::Newest(count) => Self::Newest(round(f64::from(count) * strength) as u8),
            Self::All => Self::All,
        }
    }

    fn read(words: &mut Words<'_>) -> Result<Self, ParseError> {
        if words.eat("all") {
            Ok(Self::All)
        } else {
            words.number("\"all\" or a number", 1..=9).map(Self::Newest)
        }
    }
}

impl Display for Quota {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Newest(count) => write!(f, "{count}"),
            Self::All => f.write_str("all"),
        }
    }
}
