//! What it takes one pen to hatch a creature of some grade.

use super::hatchling_odds;
use crate::codex::Codex;
use crate::units::Grade;

/// Expected amounts.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Effort {
    pub eggs: f64,
    pub ichor: f64,
    pub hours: f64,
}

impl Effort {
    /// Until a hatchling of `goal` or better, from a pair that is never changed. `None` if none can hatch.
    pub fn with_one_pair(codex: &Codex, pair: Grade, goal: Grade) -> Option<Self> {
        let chance: f64 = hatchling_odds(codex, pair).0[goal.index()..].iter().sum();
        (chance > 0.0).then(|| Self::default().plus(Self::of_an_egg(codex, pair), chance.recip()))
    }

    /// The same, if each hatchling that outgrades the parent of its gender takes that parent's seat.
    pub fn trading_up(codex: &Codex, [male, female]: [Grade; 2], goal: Grade) -> Option<Self> {
        // Parents only get better, so each pair's effort follows from those of the pairs above it.
        let mut efforts = [[None::<Self>; Grade::COUNT]; Grade::COUNT];
        for his in (male.index()..Grade::COUNT).rev() {
            for hers in (female.index()..Grade::COUNT).rev() {
                let pair = Grade::ALL[his.midpoint(hers)];
                let odds = hatchling_odds(codex, pair).0;
                let mut leaving: f64 = odds[goal.index()..].iter().sum();
                let mut total = Self::of_an_egg(codex, pair);
                for (grade, &chance) in odds[..goal.index()].iter().enumerate() {
                    let successors =
                        [(grade > his, efforts[grade][hers]), (grade > hers, efforts[his][grade])];
                    for rest in
                        successors.into_iter().filter_map(|(is_better, rest)| rest.filter(|_| is_better))
                    {
                        total = total.plus(rest, chance / 2.0);
                        leaving += chance / 2.0;
                    }
                }
                efforts[his][hers] = (leaving > 0.0).then(|| Self::default().plus(total, leaving.recip()));
            }
        }
        efforts[male.index()][female.index()]
    }

    fn of_an_egg(codex: &Codex, pair: Grade) -> Self {
        let rate = codex.breeding_rate(pair);
        Self { eggs: 1.0, ichor: rate.ichor_per_egg() as f64, hours: rate.minutes / 60.0 }
    }

    fn plus(self, other: Self, times: f64) -> Self {
        Self {
            eggs: self.eggs + other.eggs * times,
            ichor: self.ichor + other.ichor * times,
            hours: self.hours + other.hours * times,
        }
    }
}
