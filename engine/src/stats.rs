//! From levels, grades and gear to the four numbers that a unit fights with.

use crate::codex::{Base, ClassStage, Codex, Form, Rules};
use crate::units::{Axis, Grade, Level, Stat, Tier, round};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Stats {
    pub hp: u32,
    pub attack: u32,
    pub defense: u32,
    pub speed: u32,
}

impl std::ops::Index<Stat> for Stats {
    type Output = u32;

    fn index(&self, stat: Stat) -> &u32 {
        match stat {
            Stat::Attack => &self.attack,
            Stat::Defense => &self.defense,
            Stat::Hp => &self.hp,
        }
    }
}

/// The natural grades that stats grow from.
#[derive(Debug, Clone, Copy)]
pub struct Nature {
    pub attack: Axis,
    pub defense: Axis,
    pub speed: Axis,
}

impl From<&Form> for Nature {
    fn from(form: &Form) -> Self {
        Self { attack: form.attack, defense: form.defense, speed: form.speed }
    }
}

impl From<&ClassStage> for Nature {
    fn from(class: &ClassStage) -> Self {
        Self { attack: class.attack, defense: class.defense, speed: class.speed }
    }
}

/// What gear adds to one stat. The shares are fractions: 0.1 is 10%.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Bonus {
    pub flat: f64,
    pub increased: f64,
    pub more: f64,
}

impl Bonus {
    pub fn multiplier(self) -> f64 {
        (1.0 + self.increased) * (1.0 + self.more)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Bonuses([Bonus; Stat::COUNT]);

impl std::ops::Add for Bonuses {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(Stat::ALL.map(|stat| Bonus {
            flat: self[stat].flat + other[stat].flat,
            increased: self[stat].increased + other[stat].increased,
            more: self[stat].more + other[stat].more,
        }))
    }
}

impl std::ops::Index<Stat> for Bonuses {
    type Output = Bonus;

    fn index(&self, stat: Stat) -> &Bonus {
        &self.0[stat.index()]
    }
}

impl std::ops::IndexMut<Stat> for Bonuses {
    fn index_mut(&mut self, stat: Stat) -> &mut Bonus {
        &mut self.0[stat.index()]
    }
}

impl Rules {
    pub fn core(&self, level: Level) -> f64 {
        self.core_scale * (level.as_f64() + self.core_level_offset)
    }

    pub fn axis_multiplier(&self, grade: Axis) -> f64 {
        self.axis_slope * grade.as_f64() + self.axis_base
    }

    pub fn quality_multiplier(&self, grade: Grade) -> f64 {
        self.quality_base + self.quality_step * grade.rank()
    }

    pub fn class_soul_multiplier(&self, grade: Grade) -> f64 {
        1.0 + self.class_soul_span * (grade.rank() - 1.0) / (Grade::Void.rank() - 1.0)
    }

    pub fn level_hp(&self, level: Level, defense: Axis) -> f64 {
        let toughness = (defense.as_f64() + self.hp_grade_offset) / self.hp_grade_divisor;
        (self.hp_per_level * level.as_f64() + self.hp_base) * toughness * self.hp_scale
    }

    /// A creature's stats. Without a `quality` it has no quality multiplier.
    pub fn creature_stats(
        &self,
        nature: Nature,
        level: Level,
        quality: Option<Grade>,
        tags: &Bonuses,
    ) -> Stats {
        let quality = quality.map_or(1.0, |grade| self.quality_multiplier(grade));
        let finish = |stat: Stat, natural: f64, axis: f64| {
            round((natural + tags[stat].flat) * axis * quality * tags[stat].multiplier()).max(1)
        };
        Stats {
            hp: finish(Stat::Hp, self.level_hp(level, nature.defense), 1.0),
            attack: finish(Stat::Attack, self.core(level), self.axis_multiplier(nature.attack)),
            defense: finish(Stat::Defense, self.core(level), self.axis_multiplier(nature.defense)),
            speed: nature.speed.get().into(),
        }
    }

    /// The hero's stats. In `gear`, `flat` sums the finished pieces and the shares come from souls.
    pub fn hero_stats(&self, nature: Nature, level: Level, class_soul: Grade, gear: &Bonuses) -> Stats {
        let soul = self.class_soul_multiplier(class_soul);
        let combat = |stat: Stat, axis: Axis| {
            let armed =
                (gear[stat].flat + self.hero_core_share * self.core(level)) * self.axis_multiplier(axis);
            round((armed * gear[stat].multiplier() + self.hero_stat_floor) * soul).max(1)
        };
        let hp = self.level_hp(level, nature.defense) * self.hero_hp_factor + gear[Stat::Hp].flat;
        Stats {
            hp: round(hp * gear[Stat::Hp].multiplier() * soul).max(1),
            attack: combat(Stat::Attack, nature.attack),
            defense: combat(Stat::Defense, nature.defense),
            speed: nature.speed.get().into(),
        }
    }

    /// An item's flat value. Every step up in tier or grade is worth at least one point.
    pub fn flat_value(&self, coefficient: f64, tier: Tier, grade: Grade) -> u32 {
        let (tiers, ranks) = (u32::from(tier.get()), grade.index() as u32);
        let climbed_from = |(step, rank): (u32, u32)| {
            let plain = round(coefficient * f64::from(step) * (1.0 + self.item_grade_step * f64::from(rank)));
            plain.max(1).saturating_add(tiers - step + ranks - rank)
        };
        // The plain value is linear in each, so of all the lesser items only a corner can set the floor.
        [(1, 0), (1, ranks), (tiers, 0), (tiers, ranks)].map(climbed_from).into_iter().fold(0, u32::max)
    }

    /// The stat that a piece or gem adds, and how much.
    pub fn implicit(&self, base: &Base, grade: Grade) -> Option<(Stat, u32)> {
        Some((base.stat?, self.flat_value(base.coefficient?, base.tier, grade)))
    }

    /// The fraction that a rune increases its stat by.
    pub fn rune_share(&self, tier: Tier, grade: Grade) -> f64 {
        (self.rune_base + self.rune_grade_step * (grade.rank() - 1.0) + self.rune_tier_step * tier.as_f64())
            / 100.0
    }
}

/// Where a total of XP stands on the curve.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    pub level: u32,
    /// XP earned towards the next level.
    pub earned: u64,
    /// What that level costs; 0 at the cap.
    pub cost: u64,
}

impl Progress {
    pub fn share(self) -> f64 {
        if self.cost == 0 { 1.0 } else { self.earned as f64 / self.cost as f64 }
    }
}

impl Codex {
    /// The most XP that a creature or class can hold.
    pub fn xp_cap(&self) -> u32 {
        self.xp(Level::MAX).cumulative
    }

    pub fn progress(&self, xp: u32) -> Progress {
        let row = self.xp(self.level(xp));
        Progress {
            level: row.level.get().into(),
            earned: (xp - row.cumulative).into(),
            cost: row.to_next.into(),
        }
    }

    /// The account has no cap: past the curve, every level costs the same.
    pub fn account_progress(&self, xp: u64) -> Progress {
        let Some(beyond) = xp.checked_sub(self.xp_cap().into()) else {
            return self.progress(xp as u32);
        };
        let cost = u64::from(self.xp(Level::MAX).account_flat.unwrap_or(u32::MAX));
        let extra = u32::try_from(beyond / cost).unwrap_or(u32::MAX);
        Progress { level: extra.saturating_add(Level::MAX.get().into()), earned: beyond % cost, cost }
    }
}

impl Rules {
    /// The share of a kill's XP that a recipient keeps.
    pub fn xp_kept(&self, enemy: Level, recipient: Level) -> f64 {
        let gap = enemy.as_f64() - recipient.as_f64();
        let excess = if gap >= 0.0 {
            (gap - self.penalty_above_grace) / self.penalty_above_span
        } else {
            (-gap - self.penalty_below_grace) / self.penalty_below_span
        };
        1.0 - self.penalty_most * excess.clamp(0.0, 1.0)
    }
}
