//! Synergy and Anti: the two clauses through which types matter.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use super::words::Words;
use super::{Duration, Percent, StatusName, StatusSpec, Traits};
use crate::units::{ParseError, Types, serde_as_text};

/// What a move does for, or thanks to, living allies of one or two types.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Synergy {
    types: Types,
    form: SynergyForm,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SynergyForm {
    /// They gain this buff as well.
    Also(StatusSpec),
    /// They get these figures of the move's buff, where they are stronger.
    Instead { traits: Traits, duration: Option<Duration> },
    /// They are healed this much more of their max HP.
    Heal(Percent),
    /// While one lives, the target also gets this debuff.
    Adds(StatusName, StatusSpec),
    /// The move's buff reaches only them.
    Only,
}

/// What a move does to a foe of one or two types.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Anti {
    types: Types,
    form: AntiForm,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AntiForm {
    Damage(Percent),
    /// The move's debuffs last twice as long.
    Double,
}

impl Synergy {
    pub fn types(&self) -> Types {
        self.types
    }

    pub fn form(&self) -> &SynergyForm {
        &self.form
    }

    /// The move's buff as an ally of the right type gets it.
    pub fn improve(&self, mut buff: StatusSpec) -> StatusSpec {
        if let SynergyForm::Instead { traits, duration } = &self.form
            && !buff.is_burden()
        {
            buff.traits.strengthen(traits);
            buff.duration = duration.map_or(buff.duration, |duration| duration.max(buff.duration));
        }
        buff
    }
}

impl Anti {
    pub fn types(&self) -> Types {
        self.types
    }

    pub fn form(&self) -> AntiForm {
        self.form
    }
}

fn read_types(words: &mut Words<'_>) -> Result<Types, ParseError> {
    let types: Types = words.parse("a type")?;
    if types.iter().count() > 2 {
        return Err(words.flaw("one or two types"));
    }
    words.expect(":")?;
    Ok(types)
}

impl SynergyForm {
    fn read(words: &mut Words<'_>) -> Result<Self, ParseError> {
        Ok(match words.one_of(&["also", "instead", "heal", "adds", "only"])? {
            "also" => Self::Also(StatusSpec::read(words)?),
            "instead" => {
                let traits = Traits::read(words)?;
                let duration = words.at("for").then(|| Duration::read(words)).transpose()?;
                if traits.is_empty() && duration.is_none() {
                    return Err(words.error("a trait or a duration"));
                }
                Self::Instead { traits, duration }
            }
            "heal" => Self::Heal(words.share()?),
            "adds" => {
                let name = StatusName::read(words)?;
                words.expect(":")?;
                Self::Adds(name, StatusSpec::read(words)?)
            }
            _ => Self::Only,
        })
    }
}

impl FromStr for Synergy {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Words::read_all(text, |words| Ok(Self { types: read_types(words)?, form: SynergyForm::read(words)? }))
    }
}

impl Display for Synergy {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.types)?;
        match &self.form {
            SynergyForm::Also(spec) => write!(f, "also {spec}"),
            SynergyForm::Instead { traits, duration } => {
                f.write_str("instead")?;
                if !traits.is_empty() {
                    write!(f, " {traits}")?;
                }
                duration.map_or(Ok(()), |duration| write!(f, " {duration}"))
            }
            SynergyForm::Heal(share) => write!(f, "heal {share:+}"),
            SynergyForm::Adds(name, spec) => write!(f, "adds {name}: {spec}"),
            SynergyForm::Only => f.write_str("only"),
        }
    }
}

impl FromStr for Anti {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Words::read_all(text, |words| {
            let types = read_types(words)?;
            let form = match words.one_of(&["damage", "double"])? {
                "damage" => AntiForm::Damage(words.gain()?),
                _ => AntiForm::Double,
            };
            Ok(Self { types, form })
        })
    }
}

impl Display for Anti {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.form {
            AntiForm::Damage(bonus) => write!(f, "{}: damage {bonus:+}", self.types),
            AntiForm::Double => write!(f, "{}: double", self.types),
        }
    }
}

serde_as_text!(Synergy, Anti);
