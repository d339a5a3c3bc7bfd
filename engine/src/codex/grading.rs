//! `grading.csv`, `soul_grading.csv` and `enchantments.csv`.

use super::sheet::{Reader, record};
use crate::units::{Currency, Grade, Tier, word_enum};

record! {
    /// One attempt at the next grade.
    pub struct GradingStep {
        into: Grade = "Into",
        chance: f64 = "Chance",
        gear: [u32; Tier::COUNT] = "Gear_T",
        stones: [u32; Tier::COUNT] = "Stone_T",
    }
}

record! {
    struct Bundle {
        into: Grade = "Into",
        scrap: u32 = "Scrap",
        dust: u32 = "Dust",
        essence: u32 = "Essence",
        ink: u32 = "Ink",
    }
}

record! {
    /// What a scroll of one tier can roll: points if Flat, and otherwise percent.
    pub struct EnchantRanges {
        tier: Tier = "Tier",
        flat_min: f64 = "Flat_Min",
        flat_max: f64 = "Flat_Max",
        increased_min: f64 = "Increased_Min",
        increased_max: f64 = "Increased_Max",
        more_min: f64 = "More_Min",
        more_max: f64 = "More_Max",
    }
}

impl EnchantRanges {
    pub fn of(&self, band: Band) -> (f64, f64) {
        match band {
            Band::Flat => (self.flat_min, self.flat_max),
            Band::Increased => (self.increased_min, self.increased_max),
            Band::More => (self.more_min, self.more_max),
        }
    }
}

#[derive(Debug, Clone)]
pub struct GradingRules {
    /// Indexed by the grade that is left behind, as `bundles` is.
    steps: Vec<GradingStep>,
    bundles: Vec<Bundle>,
    ranges: Vec<EnchantRanges>,
}

impl GradingRules {
    pub(super) fn load<'a>(reader: &'a Reader<'a>) -> Option<Self> {
        let targets = || Grade::ALL.into_iter().filter_map(Grade::next);
        let steps = reader.table("grading.csv").covering("Into", targets(), |row: &GradingStep| row.into);
        for step in steps.iter() {
            step.require(step.chance > 0.0 && step.chance <= 1.0, "Chance", "must be above 0 and at most 1");
        }
        let bundles = reader.table("soul_grading.csv").covering("Into", targets(), |row: &Bundle| row.into);
        let ranges =
            reader.table("enchantments.csv").covering("Tier", Tier::all(), |row: &EnchantRanges| row.tier);
        for row in ranges.iter() {
            for band in Band::ALL {
                let (min, max) = row.of(band);
                row.require(min <= max, &format!("{band}_Max"), "is below the minimum");
            }
        }
        Some(Self {
            steps: steps.into_values()?,
            bundles: bundles.into_values()?,
            ranges: ranges.into_values()?,
        })
    }

    /// There is no step from the top grade.
    pub fn step_from(&self, grade: Grade) -> Option<&GradingStep> {
        self.steps.get(grade.index())
    }

    /// What a class soul pays for that step.
    pub fn bundle_from(&self, grade: Grade) -> Option<[(Currency, u32); 4]> {
        let &Bundle { scrap, dust, essence, ink, .. } = self.bundles.get(grade.index())?;
        Some([
            (Currency::Scrap, scrap),
            (Currency::Dust, dust),
            (Currency::Essence, essence),
            (Currency::Ink, ink),
        ])
    }

    pub fn enchant_ranges(&self, tier: Tier) -> &EnchantRanges {
        &self.ranges[tier.index()]
    }
}

word_enum! {
    /// The step of the stat formula that a modifier joins.
    Band { Flat, Increased, More }
}
