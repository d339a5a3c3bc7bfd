//! A status as a cell writes it: traits, a duration and options.

use std::fmt::{self, Debug, Display, Formatter, Write};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::words::Words;
use super::{Trait, Traits};
use crate::units::{ParseError, serde_as_text};

/// What a debuff is known by. It is a fixed block of bytes, so comparing two is one instruction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StatusName([u8; 16]);

impl StatusName {
    pub(super) fn read(words: &mut Words<'_>) -> Result<Self, ParseError> {
        words.parse("a status name")
    }
}

impl FromStr for StatusName {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut letters = [0; 16];
        if !(1..=letters.len()).contains(&text.len()) || !text.bytes().all(|byte| byte.is_ascii_alphabetic())
        {
            return Err(ParseError::new(text, "a status name: one word of up to 16 letters"));
        }
        letters[..text.len()].copy_from_slice(text.as_bytes());
        letters.make_ascii_lowercase();
        letters[0].make_ascii_uppercase();
        Ok(Self(letters))
    }
}

impl Display for StatusName {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.iter().take_while(|&&letter| letter != 0).try_for_each(|&letter| f.write_char(letter.into()))
    }
}

serde_as_text!(StatusName);

impl Debug for StatusName {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// How long a status lasts, counting the round it lands in. A longer one compares greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Duration {
    Rounds(u8),
    Battle,
}

impl Duration {
    /// `None` for the whole battle.
    pub fn rounds(self) -> Option<u8> {
        match self {
            Self::Rounds(rounds) => Some(rounds),
            Self::Battle => None,
        }
    }

    /// Changes a number of rounds; the whole battle stays the whole battle.
    pub fn map(self, change: impl FnOnce(u8) -> u8) -> Self {
        self.rounds().map_or(Self::Battle, |rounds| Self::Rounds(change(rounds)))
    }

    pub fn plus(self, extra: u8) -> Self {
        self.map(|rounds| rounds.saturating_add(extra))
    }

    pub fn minus(self, less: u8) -> Self {
        self.map(|rounds| rounds.saturating_sub(less))
    }

    pub fn halved(self) -> Self {
        self.map(|rounds| rounds.div_ceil(2))
    }

    pub(super) fn read(words: &mut Words<'_>) -> Result<Self, ParseError> {
        if !words.eat("for") {
            return Err(words.error("a duration such as \"for 3\""));
        }
        if words.eat("battle") {
            return Ok(Self::Battle);
        }
        words.number("\"battle\" or a number of rounds", 1..=9).map(Self::Rounds)
    }
}

impl Display for Duration {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rounds(rounds) => write!(f, "for {rounds}"),
            Self::Battle => f.write_str("for battle"),
        }
    }
}

/// The debuff that whoever hits the bearer gets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reprisal {
    pub name: StatusName,
    pub duration: Duration,
    /// It answers only the next attacker.
    pub once: bool,
    kind: Trait,
    value: i16,
}

impl Reprisal {
    pub fn traits(&self) -> Traits {
        Traits::single(self.kind, self.value.into())
    }

    pub fn is_stronger_than(&self, other: &Self) -> bool {
        self.value.abs() > other.value.abs()
    }

    pub(crate) fn scaled(self, potency: f64) -> Option<Self> {
        self.with_traits(|traits| traits.scaled(potency))
    }

    /// `None` when `change` leaves nothing of the trait.
    fn with_traits(self, change: impl FnOnce(Traits) -> Traits) -> Option<Self> {
        let value = change(self.traits()).get(self.kind) as i16;
        (value != 0).then_some(Self { value, ..self })
    }

    fn read(words: &mut Words<'_>, once: bool) -> Result<Self, ParseError> {
        let name = StatusName::read(words)?;
        words.eat(":");
        let (kind, value) = Trait::read(words)?;
        if let Some(missing) = Traits::single(kind, value).missing_partner() {
            return Err(words.flaw(missing));
        }
        Ok(Self { name, duration: Duration::read(words)?, once, kind, value: value as i16 })
    }
}

/// A buff or debuff before it is cast.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct StatusSpec {
    pub traits: Traits,
    pub duration: Duration,
    /// 1 for a status that does not stack.
    pub max_stacks: u8,
    pub each_hit: bool,
    pub sticky: bool,
    pub next_round: bool,
    pub reprisal: Option<Reprisal>,
}

impl StatusSpec {
    /// A status with no options.
    pub fn plain(traits: Traits, duration: Duration) -> Self {
        Self {
            traits,
            duration,
            max_stacks: 1,
            each_hit: false,
            sticky: false,
            next_round: false,
            reprisal: None,
        }
    }

    pub fn does_nothing(&self) -> bool {
        self.traits.is_empty() && self.reprisal.is_none()
    }

    /// Whether it is a price that a move asks of its own side, such as a self-slow.
    pub fn is_burden(&self) -> bool {
        self.reprisal.is_none() && self.traits.only_harm()
    }

    /// Whether two buffs of one move are one status on a unit that gets both. They are unless
    /// merging would stretch one to terms that it was not written with.
    pub(super) fn joins(&self, other: &Self) -> bool {
        let terms = |spec: &Self| (spec.duration, spec.max_stacks, spec.sticky);
        (self.traits.overlaps(&other.traits) || terms(self) == terms(other))
            && self.next_round == other.next_round
            && self.is_burden() == other.is_burden()
    }

    /// As a caster of that potency casts it.
    pub fn scaled(self, potency: f64) -> Self {
        let reprisal = self.reprisal.and_then(|reprisal| reprisal.scaled(potency));
        Self { traits: self.traits.scaled(potency), reprisal, ..self }
    }

    /// As an echo of that strength casts it: weaker, and for half as long.
    pub fn echoed(self, strength: f64) -> Self {
        let reprisal = self
            .reprisal
            .and_then(|reprisal| reprisal.with_traits(|traits| traits.echoed(strength)))
            .map(|reprisal| Reprisal { duration: reprisal.duration.halved(), ..reprisal });
        Self { traits: self.traits.echoed(strength), duration: self.duration.halved(), reprisal, ..self }
    }

    pub(super) fn read(words: &mut Words<'_>) -> Result<Self, ParseError> {
        let mut spec = Self::plain(Traits::read(words)?, Duration::read(words)?);
        if words.eat("stacks") {
            spec.max_stacks = words.number("a number of stacks", 2..=9)?;
        }
        spec.each_hit = words.eat("each-hit");
        spec.sticky = words.eat("sticky");
        spec.next_round = words.eat("next-round");
        let once = words.eat("reprisal-once");
        if once || words.eat("reprisal") {
            spec.reprisal = Some(Reprisal::read(words, once)?);
        }
        if ["stacks", "each-hit", "sticky", "next-round"].iter().any(|option| words.at(option)) {
            return Err(words.error("options in the order stacks, each-hit, sticky, next-round, reprisal"));
        }
        match spec.traits.missing_partner() {
            Some(missing) => Err(words.flaw(missing)),
            None if spec.does_nothing() => Err(words.flaw("a trait or a reprisal in the status")),
            None => Ok(spec),
        }
    }
}

impl Display for StatusSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if !self.traits.is_empty() {
            write!(f, "{} ", self.traits)?;
        }
        write!(f, "{}", self.duration)?;
        if self.max_stacks > 1 {
            write!(f, " stacks {}", self.max_stacks)?;
        }
        for (set, option) in
            [(self.each_hit, "each-hit"), (self.sticky, "sticky"), (self.next_round, "next-round")]
        {
            if set {
                write!(f, " {option}")?;
            }
        }
        if let Some(reprisal) = &self.reprisal {
            let keyword = if reprisal.once { "reprisal-once" } else { "reprisal" };
            write!(f, " {keyword} {} {} {}", reprisal.name, reprisal.traits(), reprisal.duration)?;
        }
        Ok(())
    }
}
