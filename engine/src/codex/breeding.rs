//! `breeding.csv` and `pens.csv`.

use super::Codex;
use super::sheet::{Reader, record};
use crate::units::{Currency, Grade, PenNumber};

const MINUTE: u64 = 60_000;
/// From under a second to about a week.
const EGG_MINUTES: std::ops::RangeInclusive<f64> = 0.01..=10_000.0;

record! {
    /// What a pair of one grade costs to breed.
    pub struct BreedingRate {
        grade: Grade = "Grade",
        ichor_per_minute: u32 = "Ichor_Per_Min",
        minutes: f64 = "Minutes_Per_Egg",
    }
}

impl BreedingRate {
    /// How long an egg takes.
    pub fn millis(&self) -> u64 {
        (self.minutes * MINUTE as f64).round() as u64
    }

    /// Rounded up over the whole span, so that how often a pen is tended never changes its price.
    pub fn ichor_for(&self, millis: u64) -> u64 {
        millis.saturating_mul(self.ichor_per_minute.into()).div_ceil(MINUTE)
    }

    pub fn millis_for(&self, ichor: u64) -> u64 {
        ichor.saturating_mul(MINUTE) / u64::from(self.ichor_per_minute)
    }

    pub fn ichor_per_egg(&self) -> u64 {
        self.ichor_for(self.millis())
    }
}

record! {
    struct PenRow {
        pen: PenNumber = "Pen",
        currency: Option<Currency> = "Currency",
        price: Option<u32> = "Price",
    }
}

#[derive(Debug, Clone)]
pub(super) struct BreedingTables {
    rates: Vec<BreedingRate>,
    pens: Vec<PenRow>,
}

impl BreedingTables {
    pub(super) fn load<'a>(reader: &'a Reader<'a>) -> Option<Self> {
        let rates =
            reader.table("breeding.csv").covering("Grade", Grade::ALL, |row: &BreedingRate| row.grade);
        for row in rates.iter() {
            row.require(row.ichor_per_minute > 0, "Ichor_Per_Min", "must be above 0");
            let reason = format_args!("expected {} to {}", EGG_MINUTES.start(), EGG_MINUTES.end());
            row.require(EGG_MINUTES.contains(&row.minutes), "Minutes_Per_Egg", reason);
        }
        let pens = reader.table("pens.csv").covering("Pen", PenNumber::all(), |row: &PenRow| row.pen);
        for row in pens.iter() {
            let reason = "a pen has both a currency and a price, or neither";
            row.require(row.currency.is_some() == row.price.is_some(), "Price", reason);
        }
        Some(Self { rates: rates.into_values()?, pens: pens.into_values()? })
    }
}

impl Codex {
    pub fn breeding_rate(&self, pair: Grade) -> &BreedingRate {
        &self.breeding.rates[pair.index()]
    }

    /// A free pen has none.
    pub fn pen_price(&self, pen: PenNumber) -> Option<(Currency, u32)> {
        let row = &self.breeding.pens[pen.index()];
        row.currency.zip(row.price)
    }
}
