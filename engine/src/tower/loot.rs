//! What a won battle drops.

use crate::account::{Consumables, Egg, Foe, Item, Kind};
use crate::codex::{Base, Boss, Category, Codex, Grant};
use crate::dice::Dice;
use crate::draft::Draft;
use crate::units::{Floor, Grade, LineId, Rarity, Stage};

/// For each of the three that one kill rolls for.
pub(crate) fn drop_chance(codex: &Codex, floor: Floor, rarity: Rarity) -> f64 {
    (codex.odds(floor).drop[rarity] * codex.rules.drop_scale).min(1.0)
}

/// Each kill rolls for gear, an enhancement, an egg and a key. A battle drops one key at most.
pub fn wild_drops(codex: &Codex, floor: Floor, foes: &[Foe], dice: &mut Dice) -> Vec<Kind> {
    let odds = codex.odds(floor);
    let mut drops = Vec::new();
    for foe in foes {
        let chance = drop_chance(codex, floor, foe.rarity);
        if dice.chance(chance) {
            drops.extend(piece(codex, floor, floor, dice, |base| !base.category.is_stone()));
        }
        if dice.chance(chance) {
            let category = dice.pick(&Category::STONES).copied();
            drops.extend(piece(codex, floor, stone_floor(codex, floor), dice, |base| {
                Some(base.category) == category
            }));
        }
        if dice.chance(chance) {
            drops.extend(foe.line().map(|line| egg(line, egg_grade(codex, floor, dice))));
        }
    }
    if foes.iter().any(|foe| dice.chance(odds.key[foe.rarity])) {
        drops.push(Kind::key_to(codex.floors.next_boss(floor)));
    }
    drops
}

/// One piece that is no tag, and an egg of a line that lives on the way to the boss.
pub fn boss_drops(codex: &Codex, boss: &Boss, dice: &mut Dice) -> Vec<Kind> {
    let floor = boss.row.floor;
    let piece = boss_piece(codex, boss, dice);
    let rarity = boss.loot.egg.draw(dice);
    let wild_forms =
        codex.floors.approach(floor).iter().flat_map(|row| &codex.odds(row.floor).wild_forms[rarity]);
    let mut lines: Vec<_> = wild_forms.map(|form| form.line).collect();
    lines.sort();
    lines.dedup();
    let egg = dice.pick(&lines).map(|&line| egg(line, egg_grade(codex, floor, dice)));
    piece.into_iter().chain(egg).collect()
}

pub(crate) fn boss_piece(codex: &Codex, boss: &Boss, dice: &mut Dice) -> Option<Kind> {
    let wearable = |base: &Base| !base.category.is_stone() && base.category != Category::Tag;
    piece(codex, boss.row.floor, boss.loot.grade_floor, dice, wearable)
}

/// The guaranteed drops for the wild win just counted, if it is one of the first.
pub(super) fn first_win_grants(draft: &mut Draft, foes: &[Foe]) -> Vec<Kind> {
    let win = draft.account().climb.wild_wins;
    let rungs = draft.codex.first_wins.iter().filter(|drop| drop.win == win);
    let grants = rungs.filter_map(|drop| {
        let given = &draft.account().climb.ladder_items;
        let choices: Vec<_> = match &drop.grant {
            Grant::Egg => return commonest_egg(foes, Grade::Worn, &mut draft.dice),
            &Grant::Consumable(of) => return Some(Kind::Consumables(Consumables { of, count: 1 })),
            Grant::OneOf(ids) => ids.clone(),
            Grant::Other(ids) => ids.iter().copied().filter(|id| !given.contains(id)).collect(),
        };
        let id = *draft.dice.pick(&choices)?;
        draft.edit_climb(|climb| climb.ladder_items.push(id));
        Some(Kind::Item(Item::new(id, Grade::Worn)))
    });
    grants.collect()
}

pub(crate) fn commonest_egg(foes: &[Foe], grade: Grade, dice: &mut Dice) -> Option<Kind> {
    let lowest = foes.iter().map(|foe| foe.rarity).min()?;
    let lines: Vec<_> = foes.iter().filter(|foe| foe.rarity == lowest).filter_map(|foe| foe.line()).collect();
    dice.pick(&lines).map(|&line| egg(line, grade))
}

fn piece(
    codex: &Codex,
    floor: Floor,
    grade_floor: Floor,
    dice: &mut Dice,
    wanted: impl Fn(&Base) -> bool,
) -> Option<Kind> {
    let bases: Vec<_> = codex.catalog.of_tier(floor.tier()).filter(|base| wanted(base)).collect();
    let base = dice.pick(&bases)?;
    Some(Kind::Item(Item::new(base.id, codex.floors.drop_band(grade_floor).grades.draw(dice))))
}

/// Enhancements are graded by the band before the floor's, except in the first band of the tower
/// and of the Apex.
pub(super) fn stone_floor(codex: &Codex, floor: Floor) -> Floor {
    let before = codex.floors.drop_band(floor).first.previous();
    before.filter(|&before| codex.is_apex(before) == codex.is_apex(floor)).unwrap_or(floor)
}

pub(crate) fn egg_grade(codex: &Codex, floor: Floor, dice: &mut Dice) -> Grade {
    codex.floors.drop_band(floor).grades.draw(dice).min(codex.rules.egg_grade_cap)
}

fn egg(line: LineId, grade: Grade) -> Kind {
    Kind::Egg(Egg::new(line.form(Stage::MIN), grade))
}
