//! Traits: what a status does to its bearer.

use std::fmt::{self, Display, Formatter};
use std::num::NonZero;

use serde::{Deserialize, Serialize};

use super::Percent;
use super::words::Words;
use crate::units::{ParseError, round, word_enum};

word_enum! {
    /// One thing that a status does. A chip shows the icon of the first that its status has.
    Trait {
        Bind = "bind", Taunt = "taunt", Vanish = "vanish", Survive = "survive", Counter = "counter",
        Bleed = "bleed", Burn = "burn", Poison = "poison", Wither = "wither", Drain = "drain",
        Attack = "attack", Defense = "defense", Speed = "speed", Taken = "taken", Prey = "prey",
        Exposed = "exposed", Shield = "shield", Charges = "charges", NextAttack = "next-attack",
        Healing = "healing", Thorns = "thorns", First = "first", Mend = "mend",
        Fury = "fury", FuryCap = "fury-cap",
    }
}

/// What follows a trait's keyword.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Measure {
    Flag,
    /// A percentage of either sign.
    Change,
    /// A percentage above zero.
    Gain,
    /// Speed stages, of either sign.
    Stages,
    /// Shield charges, or a counter's Power.
    Number,
}

impl Trait {
    pub const DOTS: [Self; 4] = [Self::Bleed, Self::Burn, Self::Poison, Self::Wither];
    /// In hundredths of a percent, so that a figure fits an `i16`.
    const LIMIT: i32 = 30_000;
    /// A bit for each trait whose figure is a percentage.
    const PERCENTAGES: u32 = {
        let (mut bits, mut index) = (0, 0);
        while index < Self::COUNT {
            bits |= (matches!(Self::ALL[index].measure(), Measure::Change | Measure::Gain) as u32) << index;
            index += 1;
        }
        bits
    };

    const fn measure(self) -> Measure {
        match self {
            Self::Bind | Self::Taunt | Self::Vanish | Self::Survive | Self::Drain | Self::First => {
                Measure::Flag
            }
            Self::Attack | Self::Defense | Self::Taken | Self::NextAttack | Self::Healing => Measure::Change,
            Self::Speed => Measure::Stages,
            Self::Charges | Self::Counter => Measure::Number,
            _ => Measure::Gain,
        }
    }

    /// Whether the bearer is worse off for having it at `value`.
    pub fn harms(self, value: i32) -> bool {
        match self {
            Self::Attack | Self::Defense | Self::Speed | Self::NextAttack | Self::Healing => value < 0,
            Self::Taken => value > 0,
            Self::Bind | Self::Prey | Self::Exposed | Self::Drain => true,
            _ => Self::DOTS.contains(&self),
        }
    }

    const fn bit(self) -> u32 {
        1 << self.index()
    }

    fn among(mut bits: u32) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let kind = Self::ALL.get(NonZero::new(bits)?.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(*kind)
        })
    }

    /// Reads a keyword and its figure.
    pub(super) fn read(words: &mut Words<'_>) -> Result<(Self, i32), ParseError> {
        let kind: Self = words.parse("a trait")?;
        let value = match kind.measure() {
            Measure::Flag => 1,
            Measure::Change => words
                .change_where("a change of at most 300%", |change| change.hundredths().abs() <= Self::LIMIT)?
                .hundredths(),
            Measure::Gain => words
                .change_where("a percentage above 0% and up to 300%", |gain| {
                    (1..=Self::LIMIT).contains(&gain.hundredths())
                })?
                .hundredths(),
            Measure::Stages => words
                .take(|word| word.replace('−', "-").parse().ok().filter(|n| *n != 0 && (-9..=9).contains(n)))
                .ok_or_else(|| words.error("Speed stages such as +1 or -2"))?,
            Measure::Number if kind == Self::Charges => words.number("a number of hits", 1..=9)?.into(),
            Measure::Number => words
                .take(|word| word.parse().ok().filter(|power| (1..=999).contains(power)))
                .ok_or_else(|| words.error("a Power from 1 to 999"))?,
        };
        Ok((kind, value))
    }
}

/// The traits of one status with their figures: hundredths of a percent, or a plain number for
/// Speed, charges and a counter's Power, or 1 for a trait that has none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<(Trait, i16)>", into = "Vec<(Trait, i16)>")]
pub struct Traits {
    present: u32,
    values: [i16; Trait::COUNT],
}

impl Traits {
    pub fn single(kind: Trait, value: i32) -> Self {
        let mut traits = Self::default();
        traits.set(kind, value);
        traits.with_default_charge()
    }

    pub fn is_empty(&self) -> bool {
        self.present == 0
    }

    pub fn has(&self, kind: Trait) -> bool {
        self.present & kind.bit() != 0
    }

    pub fn has_dot(&self) -> bool {
        self.present & Trait::DOTS.iter().fold(0, |bits, dot| bits | dot.bit()) != 0
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.present & other.present != 0
    }

    /// The trait's figure, or 0 without it.
    pub fn get(&self, kind: Trait) -> i32 {
        self.values[kind.index()].into()
    }

    pub fn percent(&self, kind: Trait) -> Percent {
        Percent::from_hundredths(self.get(kind))
    }

    /// Sets the trait's figure; 0 removes the trait.
    pub fn set(&mut self, kind: Trait, value: i32) {
        self.values[kind.index()] = value.clamp(-Trait::LIMIT, Trait::LIMIT) as i16;
        self.present = if value == 0 { self.present & !kind.bit() } else { self.present | kind.bit() };
    }

    pub fn kinds(&self) -> impl Iterator<Item = Trait> + use<> {
        Trait::among(self.present)
    }

    /// Whether it has traits, and the bearer is worse off for every one.
    pub fn only_harm(&self) -> bool {
        !self.is_empty() && self.kinds().all(|kind| kind.harms(self.get(kind)))
    }

    /// Gains the traits of `other`, keeping the stronger figure where both have one.
    pub fn merge(&mut self, other: &Self) {
        other.kinds().for_each(|kind| self.keep_stronger(kind, other.get(kind)));
    }

    /// Takes the stronger figure for the traits that it already has.
    pub fn strengthen(&mut self, other: &Self) {
        for kind in self.kinds() {
            if self.get(kind).signum() == other.get(kind).signum() {
                self.keep_stronger(kind, other.get(kind));
            }
        }
    }

    fn keep_stronger(&mut self, kind: Trait, value: i32) {
        if value.abs() > self.get(kind).abs() {
            self.set(kind, value);
        }
    }

    /// Scales one trait, if it is there and is a percentage.
    pub fn scale(&mut self, kind: Trait, factor: f64) {
        if Trait::PERCENTAGES & kind.bit() != 0 {
            self.set(kind, self.percent(kind).scaled(factor).hundredths());
        }
    }

    /// Scales the percentages, as potency does.
    pub fn scaled(mut self, factor: f64) -> Self {
        self.scale_all(factor);
        self
    }

    #[inline]
    pub(crate) fn scale_all(&mut self, factor: f64) {
        for kind in Trait::among(self.present & Trait::PERCENTAGES) {
            let scaled = self.percent(kind).scaled(factor).hundredths();
            self.values[kind.index()] = scaled.clamp(-Trait::LIMIT, Trait::LIMIT) as i16;
        }
    }

    /// Scales the whole numbers too, as an echo does. What rounds to nothing is dropped.
    pub fn echoed(self, strength: f64) -> Self {
        let mut echo = self.scaled(strength);
        for kind in [Trait::Speed, Trait::Charges, Trait::Counter] {
            let value = self.get(kind);
            echo.set(kind, value.signum() * round(f64::from(value.abs()) * strength) as i32);
        }
        if !echo.has(Trait::Charges) {
            echo.set(Trait::Shield, 0);
        }
        echo
    }

    fn with_default_charge(mut self) -> Self {
        if self.has(Trait::Shield) && !self.has(Trait::Charges) {
            self.set(Trait::Charges, 1);
        }
        self
    }

    /// Reads traits up to `for` or the end.
    pub(super) fn read(words: &mut Words<'_>) -> Result<Self, ParseError> {
        let mut traits = Self::default();
        while words.peek().is_some() && !words.at("for") {
            let (kind, value) = Trait::read(words)?;
            if traits.has(kind) {
                return Err(words.flaw(&format!("{kind} only once in a status")));
            }
            traits.set(kind, value);
        }
        Ok(traits.with_default_charge())
    }

    /// Names the trait that another one is meaningless without, if it is missing.
    pub(super) fn missing_partner(&self) -> Option<&'static str> {
        [
            (Trait::Charges, self.has(Trait::Shield), "a shield to go with charges"),
            (Trait::Drain, self.has_dot(), "bleed, burn, poison or wither to go with drain"),
            (Trait::FuryCap, self.has(Trait::Fury), "fury to go with fury-cap"),
        ]
        .into_iter()
        .find_map(|(kind, partnered, missing)| (self.has(kind) && !partnered).then_some(missing))
    }
}

/// Stored by name, so that a kept replay outlives a new trait.
impl From<Traits> for Vec<(Trait, i16)> {
    fn from(traits: Traits) -> Self {
        traits.kinds().map(|kind| (kind, traits.values[kind.index()])).collect()
    }
}

impl From<Vec<(Trait, i16)>> for Traits {
    fn from(stored: Vec<(Trait, i16)>) -> Self {
        let mut traits = Self::default();
        stored.into_iter().for_each(|(kind, value)| traits.set(kind, value.into()));
        traits
    }
}

impl Display for Traits {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let implied = |kind| kind == Trait::Charges && self.get(kind) == 1 && self.has(Trait::Shield);
        for (position, kind) in self.kinds().filter(|&kind| !implied(kind)).enumerate() {
            write!(f, "{}{kind}", if position == 0 { "" } else { " " })?;
            match kind.measure() {
                Measure::Flag => {}
                Measure::Change => write!(f, " {:+}", self.percent(kind))?,
                Measure::Gain => write!(f, " {}", self.percent(kind))?,
                Measure::Stages => write!(f, " {:+}", self.get(kind))?,
                Measure::Number => write!(f, " {}", self.get(kind))?,
            }
        }
        Ok(())
    }
}
