//! The derived tables, as the game reads them. [`super::derive`] writes them.

use super::sheet::{Reader, record};
use super::{Floors, Roster};
use crate::units::{ByRarity, Floor, FormId, Level, Rarity};

record! {
    pub struct XpRow {
        level: Level = "Level",
        to_next: u32 = "XP_To_Next",
        cumulative: u32 = "XP_Cumulative",
        kill: ByRarity<u32> = "XP_Kill_",
        /// What each account level past the last row costs.
        account_flat: Option<u32> = "XP_Account_Flat",
    }
}

record! {
    struct Mix {
        floor: Floor = "Floor",
        weights: ByRarity<f64> = "Weight_",
    }
}

record! {
    struct DropChances {
        floor: Floor = "Floor",
        chances: ByRarity<f64> = "Chance_",
    }
}

record! {
    struct KeyChances {
        first: Floor = "Floor_Lo",
        last: Floor = "Floor_Hi",
        chances: ByRarity<f64> = "Chance_",
    }
}

record! {
    struct WildForm {
        floor: Floor = "Floor",
        form: FormId = "Creature_ID",
        rarity: Rarity = "Rarity_Tier",
    }
}

/// What lives on one floor, and what a kill there may drop. All zero on a boss floor.
#[derive(Debug, Clone)]
pub struct FloorOdds {
    pub mix: ByRarity<f64>,
    pub wild_forms: ByRarity<Vec<FormId>>,
    /// For each kill and each of gear, enhancement and egg, before the drop scale.
    pub drop: ByRarity<f64>,
    pub key: ByRarity<f64>,
}

pub(super) fn load_xp<'a>(reader: &'a Reader<'a>) -> Option<Vec<XpRow>> {
    let table = reader.table("XPCurve.csv").covering("Level", Level::all(), |row: &XpRow| row.level);
    let mut sum = 0_u32;
    for row in table.whole()? {
        row.require(row.cumulative == sum, "XP_Cumulative", format_args!("the rows above sum to {sum}"));
        sum = sum.saturating_add(row.to_next);
        if row.level == Level::MAX {
            row.require(row.account_flat.is_some_and(|flat| flat > 0), "XP_Account_Flat", "must be above 0");
        } else {
            row.require(row.to_next > 0, "XP_To_Next", "must be above 0");
        }
    }
    table.into_values()
}

pub(super) fn load<'a>(
    reader: &'a Reader<'a>,
    floors: Option<&Floors>,
    roster: Option<&Roster>,
) -> Option<Vec<FloorOdds>> {
    let mixes = reader.table("encounter_weights.csv").covering("Floor", Floor::all(), |row: &Mix| row.floor);
    let drops =
        reader
            .table("drop_chances_by_floor.csv")
            .covering("Floor", Floor::all(), |row: &DropChances| row.floor);
    let keys = reader.table("key_drop_rates.csv").keyed("Floor_Lo", |row: &KeyChances| row.first);
    let wild_forms = reader
        .table("floor_creature_rarity.csv")
        .keyed("Creature_ID", |row: &WildForm| (row.floor, row.form));
    if let Some(roster) = roster {
        for row in wild_forms.iter() {
            let matches = roster.form(row.form).is_some_and(|form| form.rarity == row.rarity);
            row.require(
                matches,
                "Creature_ID",
                format_args!("there is no {} of rarity {}", row.form, row.rarity),
            );
        }
    }

    let (all_keys, all_dwellers, floors) = (keys.whole()?, wild_forms.whole()?, floors?);
    let rows = mixes.whole()?.iter().zip(drops.whole()?).zip(all_floors(all_dwellers));
    let odds = rows.map(|((mix, drop), here)| {
        let wild_forms = ByRarity::from_fn(|rarity| {
            let forms: Vec<_> = here.iter().filter(|row| row.rarity == rarity).map(|row| row.form).collect();
            let reason = format_args!("floor_creature_rarity.csv has no {rarity} on this floor");
            mix.require(mix.weights[rarity] == 0.0 || !forms.is_empty(), &format!("Weight_{rarity}"), reason);
            forms
        });
        let key = all_keys.iter().find(|row| (row.first..=row.last).contains(&mix.floor));
        if !floors.row(mix.floor).is_boss {
            mix.require(mix.weights.total() > 0.0, "Weight_C", "every weight of a wild floor is 0");
            keys.require(key.is_some(), format_args!("no row covers floor {}", mix.floor));
        }
        let key = key.map_or(ByRarity::from_fn(|_| 0.0), |row| row.chances);
        FloorOdds { mix: mix.weights, wild_forms, drop: drop.chances, key }
    });
    Some(odds.collect())
}

/// Splits rows that are sorted by floor into one slice for each floor.
fn all_floors<R: std::ops::Deref<Target = WildForm>>(rows: &[R]) -> impl Iterator<Item = &[R]> {
    Floor::all().map(|floor| {
        &rows[rows.partition_point(|row| row.floor < floor)..rows.partition_point(|row| row.floor <= floor)]
    })
}
