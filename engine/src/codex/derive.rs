//! Writes the tables that follow from formulas.

use std::fmt::Display;

use super::rules::{self, RarityRow};
use super::sheet::Reader;
use super::{Faults, FloorRow, Floors, Form, Roster, Rules, Sources};
use crate::units::{ByRarity, Floor, Level, Rarity, round};

const KILLS_PER_BATTLE: f64 = 3.0;

/// Each derived table's file name and text. Only the tables that they follow from are read.
pub fn tables(sources: &Sources) -> Result<[(&'static str, String); 5], Faults> {
    let design = Reader::run(sources, sources.faults(), |reader| {
        let (rules, rarities, floors) =
            (Rules::load(reader), rules::load_rarities(reader), Floors::load(reader));
        let lines = Roster::load_forms(reader, rarities.as_deref());
        Some(Design { rules: rules?, rarities: rarities?, floors: floors?, lines: lines? })
    })?;
    Ok([
        ("XPCurve.csv", design.xp_curve()),
        ("encounter_weights.csv", design.encounter_weights()),
        ("drop_chances_by_floor.csv", design.drop_chances()),
        ("key_drop_rates.csv", design.key_rates()),
        ("floor_creature_rarity.csv", design.wild_forms()),
    ])
}

struct Design {
    rules: Rules,
    rarities: Vec<RarityRow>,
    floors: Floors,
    lines: Vec<[Form; 3]>,
}

impl Design {
    fn per_rarity(&self, figure: impl Fn(&RarityRow) -> f64) -> ByRarity<f64> {
        ByRarity::from_fn(|rarity| figure(&self.rarities[rarity.index()]))
    }

    /// Percentages to two decimals, C absorbing the rounding.
    fn mix(&self, floor: Floor) -> ByRarity<f64> {
        let apex = self.rules.apex_floor.as_f64();
        let weights = if floor < self.rules.apex_floor {
            let along = (floor.as_f64() - 1.0) / (apex - 2.0).max(1.0);
            self.per_rarity(|row| row.mix_bottom + (row.mix_top - row.mix_bottom) * along)
        } else {
            let along =
                (floor.as_f64() - apex) / (self.floors.nearest_wild(Floor::MAX).as_f64() - apex).max(1.0);
            self.per_rarity(|row| row.mix_top * libm::pow(row.mix_apex_top / row.mix_top, along))
        };
        let mut hundredths = weights.0.map(|weight| round(weight / weights.total() * 10_000.0));
        hundredths[0] = 10_000_u32.saturating_sub(hundredths[1..].iter().sum());
        ByRarity(hundredths.map(|share| f64::from(share) / 100.0))
    }

    /// What the average kill on a floor is worth, beside a C.
    fn mean_value(&self, floor: Floor) -> f64 {
        let mix = self.mix(floor);
        self.per_rarity(|row| row.value * mix[row.rarity] / 100.0).total()
    }

    /// A power curve up to the ramp level; from there, a growth rate that climbs steadily to the top.
    fn level_costs(&self) -> Vec<u32> {
        let Rules { xp_scale, xp_exponent, xp_ramp_level, xp_ramp_top, .. } = self.rules;
        let curve = |level: f64| round(xp_scale * libm::pow(level, xp_exponent)).max(1);
        let ramp = xp_ramp_level.as_f64();
        let growth = f64::from(curve(ramp)) / f64::from(curve(ramp - 1.0)) - 1.0;
        let ramp_span = (Level::MAX.as_f64() - 1.0 - ramp).max(1.0);
        let costs = Level::all().map(Level::as_f64).scan(0, |cost, level| {
            let rate = growth + (xp_ramp_top - growth) * (level - ramp) / ramp_span;
            *cost = if level <= ramp { curve(level) } else { round(f64::from(*cost) * (1.0 + rate)) };
            Some(*cost)
        });
        costs.collect()
    }

    fn xp_curve(&self) -> String {
        let mut sheet =
            Sheet::new(&["Level", "XP_To_Next", "XP_Cumulative"], "XP_Kill_", &["XP_Account_Flat"]);
        let mut cumulative = 0_u64;
        for (level, cost) in Level::all().zip(self.level_costs()) {
            let at_cap = level == Level::MAX;
            let floor = Floor::clamped(level.get().into());
            let mean = self.mean_value(if at_cap { self.floors.nearest_wild(floor) } else { floor });
            let per_value = self.rules.battle_xp_per_level / KILLS_PER_BATTLE * level.as_f64() / mean;
            sheet.cells([u64::from(level.get()), if at_cap { 0 } else { cost.into() }, cumulative]);
            sheet.cells(
                self.rarities.iter().map(|row| round(per_value * row.value).max(self.rules.kill_xp_minimum)),
            );
            sheet.cells([if at_cap { cost.to_string() } else { String::new() }]).end();
            cumulative += u64::from(cost);
        }
        sheet.text
    }

    /// One row a floor, zero on boss floors.
    fn by_floor(&self, prefix: &str, decimals: usize, figures: impl Fn(Floor) -> ByRarity<f64>) -> String {
        let mut sheet = Sheet::new(&["Floor"], prefix, &[]);
        for row in self.floors.rows() {
            let figures = if row.is_boss { ByRarity::from_fn(|_| 0.0) } else { figures(row.floor) };
            sheet.cells([row.floor]).figures(figures, decimals).end();
        }
        sheet.text
    }

    fn encounter_weights(&self) -> String {
        self.by_floor("Weight_", 2, |floor| self.mix(floor))
    }

    fn drop_chances(&self) -> String {
        self.by_floor("Chance_", 6, |floor| {
            self.per_rarity(|row| {
                row.value * self.rules.drop_chance / (KILLS_PER_BATTLE * self.mean_value(floor))
            })
        })
    }

    /// In the tower, one key is expected from the shortest way through a zone.
    fn key_rates(&self) -> String {
        let columns = ["Zone", "Zone_Name", "Key_Item_ID", "Floor_Lo", "Floor_Hi", "Min_Wins", "Min_Kills"];
        let mut sheet = Sheet::new(&columns, "Chance_", &[]);
        for boss in self.floors.rows().iter().filter(|row| row.is_boss) {
            let approach = self.floors.approach(boss.floor);
            let (Some(first), Some(last)) = (approach.first(), approach.last()) else { continue };
            let wins: u32 = approach.iter().map(|row| u32::from(row.wins)).sum();
            let worth = |row: &FloorRow| KILLS_PER_BATTLE * f64::from(row.wins) * self.mean_value(row.floor);
            let (kind, worth_of_a_key) = if boss.floor < self.rules.apex_floor {
                ("KEY", approach.iter().map(worth).sum::<f64>() / self.rules.key_scale)
            } else {
                ("UKEY", self.rules.apex_key_kills * self.mean_value(last.floor))
            };
            let (zone, id) = (self.floors.zone(boss.floor), format!("ITM-{kind}-{:03}", boss.floor.get()));
            sheet.cells([zone.number]).cells([&zone.name, &id]).cells([first.floor, last.floor]);
            sheet.cells([wins, wins * KILLS_PER_BATTLE as u32]);
            sheet.figures(self.per_rarity(|row| row.value / worth_of_a_key), 6).end();
        }
        sheet.text
    }

    /// Deals each rarity's lines round the tower's floors in roster order. The Apex holds them all.
    fn wild_forms(&self) -> String {
        let mut sheet = Sheet::default();
        sheet.cells(["Floor", "Creature_ID", "Rarity_Tier"]).end();
        let decks = ByRarity::from_fn(|rarity| {
            self.lines.iter().filter(|forms| forms[0].rarity == rarity).collect::<Vec<_>>()
        });
        for deal in self.floors.rows().chunks(self.rules.deal_floors.into()) {
            for (turn, &FloorRow { floor, .. }) in deal.iter().filter(|row| !row.is_boss).enumerate() {
                for &RarityRow { rarity, slots, .. } in &self.rarities {
                    let deck = &decks[rarity];
                    let hand =
                        if floor < self.rules.apex_floor { deck.len().min(slots.into()) } else { deck.len() };
                    for forms in deck.iter().cycle().skip(turn * hand).take(hand) {
                        let outgrown =
                            |form: &&Form| form.advances_at.is_some_and(|level| level.get() <= floor.get());
                        let form = &forms[forms[..2].iter().take_while(outgrown).count()];
                        sheet.cells([floor]).cells([form.id]).cells([rarity]).end();
                    }
                }
            }
        }
        sheet.text
    }
}

/// CSV text, written a few cells at a time.
#[derive(Default)]
struct Sheet {
    text: String,
    row: Vec<String>,
}

impl Sheet {
    /// Starts with a header that has one column for each rarity in its middle.
    fn new(before: &[&str], prefix: &str, after: &[&str]) -> Self {
        let mut sheet = Self::default();
        sheet.cells(before).cells(Rarity::ALL.map(|rarity| format!("{prefix}{rarity}"))).cells(after).end();
        sheet
    }

    fn cells(&mut self, cells: impl IntoIterator<Item = impl Display>) -> &mut Self {
        let quoted = |cell: String| {
            if cell.contains([',', '"']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
        };
        self.row.extend(cells.into_iter().map(|cell| quoted(cell.to_string())));
        self
    }

    fn figures(&mut self, figures: ByRarity<f64>, decimals: usize) -> &mut Self {
        self.cells(figures.0.map(|figure| format!("{figure:.decimals$}")))
    }

    fn end(&mut self) {
        self.text += &std::mem::take(&mut self.row).join(",");
        self.text.push('\n');
    }
}
