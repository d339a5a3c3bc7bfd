//! The conditions that may follow `if`.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use super::card::type_names;
use super::words::Words;
use super::{Percent, StatusName};
use crate::units::{ParseError, Types};

/// "Self" is a move's user or a passive's bearer; "foe" is the unit that it strikes or is struck by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    SelfFirst,
    SelfFaster,
    SelfGuarded,
    SelfUnhit,
    SelfUntouched,
    SelfIdle,
    SelfFull,
    SelfAbove(Percent),
    SelfBelow(Percent),
    SelfIs(Types),
    AllyIs(Types),
    AllyHurt,
    FoeFirst,
    FoeIs(Types),
    FoeBelow(Percent),
    FoeHas(StatusName),
    FoeSlowed,
    FoeWeakened,
    FoeDot,
    /// At least that many debuffs.
    FoeDebuffed(u8),
    FoeBuffed,
    FoeUnbuffed,
    FoeMultiHit,
    Round(u8),
    /// The battle is against another player.
    Duel,
}

impl Condition {
    /// Reads `if CONDITION`, where there is one.
    pub(super) fn read_optional(words: &mut Words<'_>) -> Result<Option<Self>, ParseError> {
        words.eat("if").then(|| Self::read(words)).transpose()
    }

    pub(super) fn read(words: &mut Words<'_>) -> Result<Self, ParseError> {
        match words.one_of(&["self", "foe", "ally", "round", "duel"])? {
            "self" => Self::read_of_self(words),
            "foe" => Self::read_of_foe(words),
            "ally" => match words.one_of(&["is", "hurt"])? {
                "is" => words.parse("a type").map(Self::AllyIs),
                _ => Ok(Self::AllyHurt),
            },
            "duel" => Ok(Self::Duel),
            _ => words.number("a round", 1..=99).map(Self::Round),
        }
    }

    fn read_of_self(words: &mut Words<'_>) -> Result<Self, ParseError> {
        let keywords =
            ["first", "faster", "guarded", "unhit", "untouched", "idle", "full", "above", "below", "is"];
        Ok(match words.one_of(&keywords)? {
            "first" => Self::SelfFirst,
            "faster" => Self::SelfFaster,
            "guarded" => Self::SelfGuarded,
            "unhit" => Self::SelfUnhit,
            "untouched" => Self::SelfUntouched,
            "idle" => Self::SelfIdle,
            "full" => Self::SelfFull,
            "above" => Self::SelfAbove(words.share()?),
            "below" => Self::SelfBelow(words.share()?),
            _ => Self::SelfIs(words.parse("a type")?),
        })
    }

    fn read_of_foe(words: &mut Words<'_>) -> Result<Self, ParseError> {
        let keywords = [
            "first",
            "is",
            "below",
            "has",
            "slowed",
            "weakened",
            "dot",
            "debuffed",
            "buffed",
            "unbuffed",
            "multi-hit",
        ];
        Ok(match words.one_of(&keywords)? {
            "first" => Self::FoeFirst,
            "is" => Self::FoeIs(words.parse("a type")?),
            "below" => Self::FoeBelow(words.share()?),
            "has" => Self::FoeHas(StatusName::read(words)?),
            "slowed" => Self::FoeSlowed,
            "weakened" => Self::FoeWeakened,
            "dot" => Self::FoeDot,
            "debuffed" => Self::FoeDebuffed(
                words.take(|word| word.parse().ok().filter(|&least| least > 0)).unwrap_or(1),
            ),
            "buffed" => Self::FoeBuffed,
            "unbuffed" => Self::FoeUnbuffed,
            _ => Self::FoeMultiHit,
        })
    }

    /// The end of a sentence, such as "if the target is slowed". `foe` is what to call the foe.
    pub(crate) fn describe(self, foe: &str) -> String {
        match self {
            Self::SelfFirst => format!("when acting before {foe}"),
            Self::SelfFaster => format!("if faster than {foe}"),
            Self::SelfGuarded => "while holding a Defense buff".into(),
            Self::SelfUnhit => "if not hit last round".into(),
            Self::SelfUntouched => "until first hit".into(),
            Self::SelfIdle => "if it has not yet attacked".into(),
            Self::SelfFull => "at full HP".into(),
            Self::SelfAbove(share) => format!("while above {} HP", share.size_text()),
            Self::SelfBelow(share) => format!("while below {} HP", share.size_text()),
            Self::SelfIs(types) => format!("if it is {}", type_names(types, "or")),
            Self::AllyIs(types) => format!("while an ally is {}", type_names(types, "or")),
            Self::AllyHurt => "if the team was hurt last round".into(),
            Self::FoeFirst => format!("if {foe} acted first"),
            Self::FoeIs(types) => format!("if {foe} is {}", type_names(types, "or")),
            Self::FoeBelow(share) => format!("if {foe} is below {} HP", share.size_text()),
            Self::FoeHas(name) => format!("if {foe} has {name}"),
            Self::FoeSlowed => format!("if {foe} is slowed"),
            Self::FoeWeakened => format!("if {foe} has lowered Attack"),
            Self::FoeDot => format!("if {foe} suffers damage over time"),
            Self::FoeDebuffed(1) => format!("if {foe} has a debuff"),
            Self::FoeDebuffed(least) => format!("if {foe} has {least} or more debuffs"),
            Self::FoeBuffed => format!("if {foe} has a buff"),
            Self::FoeUnbuffed => format!("if {foe} has no buff"),
            Self::FoeMultiHit => "when the attack has several hits".into(),
            Self::Round(round) => format!("in round {round}"),
            Self::Duel => "in PvP".into(),
        }
    }
}

impl FromStr for Condition {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Words::read_all(text, Self::read)
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::SelfFirst => f.write_str("self first"),
            Self::SelfFaster => f.write_str("self faster"),
            Self::SelfGuarded => f.write_str("self guarded"),
            Self::SelfUnhit => f.write_str("self unhit"),
            Self::SelfUntouched => f.write_str("self untouched"),
            Self::SelfIdle => f.write_str("self idle"),
            Self::SelfFull => f.write_str("self full"),
            Self::SelfAbove(share) => write!(f, "self above {share}"),
            Self::SelfBelow(share) => write!(f, "self below {share}"),
            Self::SelfIs(types) => write!(f, "self is {types}"),
            Self::AllyIs(types) => write!(f, "ally is {types}"),
            Self::AllyHurt => f.write_str("ally hurt"),
            Self::FoeFirst => f.write_str("foe first"),
            Self::FoeIs(types) => write!(f, "foe is {types}"),
            Self::FoeBelow(share) => write!(f, "foe below {share}"),
            Self::FoeHas(name) => write!(f, "foe has {name}"),
            Self::FoeSlowed => f.write_str("foe slowed"),
            Self::FoeWeakened => f.write_str("foe weakened"),
            Self::FoeDot => f.write_str("foe dot"),
            Self::FoeDebuffed(1) => f.write_str("foe debuffed"),
            Self::FoeDebuffed(least) => write!(f, "foe debuffed {least}"),
            Self::FoeBuffed => f.write_str("foe buffed"),
            Self::FoeUnbuffed => f.write_str("foe unbuffed"),
            Self::FoeMultiHit => f.write_str("foe multi-hit"),
            Self::Round(round) => write!(f, "round {round}"),
            Self::Duel => f.write_str("duel"),
        }
    }
}
