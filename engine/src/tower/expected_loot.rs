//! What one wild battle is worth on average: the drops of [`super::loot`], summed instead of rolled.

use super::FOES_A_BATTLE;
use super::enemies::wild_level;
use super::loot::{drop_chance, stone_floor};
use super::outcome::kill_ichor;
use crate::account::{Foe, Item, Kind};
use crate::codex::{Base, Category, Codex};
use crate::gear::salvage;
use crate::units::{Currency, Floor, Grade, Rarity};

/// The expected gain of a wild win on the floor, or on the one below a boss's, with every piece,
/// enhancement and egg dismantled. The foes are taken to be of the floor's own level.
pub fn expected_yield(codex: &Codex, floor: Floor, currency: Currency) -> f64 {
    let floor = codex.floors.nearest_wild(floor);
    let (odds, level) = (codex.odds(floor), wild_level(codex, floor, 0));
    let gear = piece_yield(codex, floor, floor, currency, &|base| !base.category.is_stone());
    let stones = mean(Category::STONES.map(|category| {
        let of_category = |base: &Base| base.category == category;
        (1.0, piece_yield(codex, floor, stone_floor(codex, floor), currency, &of_category))
    }));
    let is_ichor = f64::from(u8::from(currency == Currency::Ichor));
    let egg =
        by_grade(codex, floor, &|grade| codex.grade(grade.min(codex.rules.egg_grade_cap)).egg_ichor.into());

    let kill = mean(Rarity::ALL.map(|rarity| {
        let chance = drop_chance(codex, floor, rarity);
        let ichor = f64::from(kill_ichor(codex, &Foe { level, rarity, form: None })) + chance * egg;
        (odds.mix[rarity], chance * (gear + stones) + is_ichor * ichor)
    }));
    FOES_A_BATTLE * kill
}

fn piece_yield(
    codex: &Codex,
    floor: Floor,
    grade_floor: Floor,
    currency: Currency,
    wanted: &dyn Fn(&Base) -> bool,
) -> f64 {
    mean(codex.catalog.of_tier(floor.tier()).filter(|base| wanted(base)).map(|base| {
        let pays = |grade| {
            let pays = salvage(codex, &Kind::Item(Item::new(base.id, grade)));
            pays.0.get(&currency).copied().unwrap_or(0).into()
        };
        (1.0, by_grade(codex, grade_floor, &pays))
    }))
}

fn by_grade(codex: &Codex, floor: Floor, worth: &dyn Fn(Grade) -> f64) -> f64 {
    let weights = &codex.floors.drop_band(floor).grades;
    mean(Grade::ALL.map(|grade| (weights[grade].into(), worth(grade))))
}

/// Of pairs of a weight and a value. Nothing at all is worth nothing.
fn mean(weighted: impl IntoIterator<Item = (f64, f64)>) -> f64 {
    let sums = |(total, sum), (weight, value): (f64, f64)| (total + weight, sum + weight * value);
    let (total, sum): (f64, f64) = weighted.into_iter().fold((0.0, 0.0), sums);
    if total > 0.0 { sum / total } else { 0.0 }
}
