//! What a scroll rolls.

use super::Price;
use crate::account::Enchantment;
use crate::codex::{Band, Codex, Rules};
use crate::dice::Dice;
use crate::units::{Currency, Grade, Stat, Tier, round};

impl Rules {
    /// The weights of the bands, in the order of [`Band::ALL`].
    pub fn enchant_odds(&self) -> [f64; Band::COUNT] {
        [self.enchant_flat_weight, self.enchant_increased_weight, self.enchant_more_weight]
    }
}

/// A Flat roll lands on any stat, and a percentage on the host's own. The tier and grade are the scroll's.
pub fn roll_enchantment(
    codex: &Codex,
    tier: Tier,
    grade: Grade,
    host_stat: Stat,
    dice: &mut Dice,
) -> Enchantment {
    let band = Band::ALL[dice.weighted(&codex.rules.enchant_odds())];
    let stat = if band == Band::Flat { Stat::ALL[dice.below(Stat::COUNT)] } else { host_stat };
    Enchantment { stat, band, amount: enchantment_at(codex, tier, grade, band, dice.unit()) }
}

/// The amount at a quantile of the roll: 0 is the least, 0.5 the median and 1 the most.
pub fn enchantment_at(codex: &Codex, tier: Tier, grade: Grade, band: Band, quantile: f64) -> u32 {
    let (min, max) = codex.grading.enchant_ranges(tier).of(band);
    let value = min + (max - min) * codex.grade(grade).enchant_lean(quantile);
    round(if band == Band::Flat { value } else { value * 10.0 })
}

pub fn reroll_price(codex: &Codex, tier: Tier) -> Price {
    Price::of(Currency::Ink, codex.rules.reroll_ink.saturating_mul(tier.get().into()))
}
