//! The tower's zones and floors, and the tables that are keyed by bands of floors.

use super::sheet::{Reader, Record, Table, Weight, record};
use crate::battle::Tactics;
use crate::units::{ByGrade, Floor, Grade, word_enum};

word_enum! {
    Theme { Outdoors, Cave, Fishing, Den }
}

record! {
    pub struct Zone {
        number: u8 = "Zone",
        name: String = "Name",
        description: String = "Description",
    }
}

record! {
    pub struct FloorRow {
        floor: Floor = "Floor",
        name: String = "Name",
        zone: u8 = "Zone",
        theme: Theme = "Encounter_Type",
        is_boss: bool = "Is_Boss",
        wins: u16 = "Wins_To_Clear",
        description: String = "Description",
    }
}

record! {
    /// How strong and how clever the wild creatures of some floors are.
    pub struct WildBand {
        first: Floor = "Floor_Lo",
        last: Floor = "Floor_Hi",
        hp_factor: f64 = "HP_Factor",
        tags: u8 = "Tags",
        /// Without one, a creature's tags are of its own quality.
        tag_grade: Option<Grade> = "Tag_Grade",
        ai_tier: u8 = "AI_Tier",
        quality: ByGrade<Weight> = "",
    }
}

record! {
    pub struct DropBand {
        first: Floor = "Floor_Lo",
        last: Floor = "Floor_Hi",
        grades: ByGrade<Weight> = "",
    }
}

record! {
    pub struct LevelOffset {
        offset: i8 = "Offset",
        weight: f64 = "Weight",
    }
}

#[derive(Debug, Clone)]
pub struct Floors {
    zones: Vec<Zone>,
    rows: Vec<FloorRow>,
    wild_bands: Vec<WildBand>,
    drop_bands: Vec<DropBand>,
    pub level_offsets: Vec<LevelOffset>,
}

impl Floors {
    pub(super) fn load<'a>(reader: &'a Reader<'a>) -> Option<Self> {
        let zones = reader.table::<Zone>("zones.csv");
        let count = u8::try_from(zones.len()).unwrap_or(u8::MAX);
        let zones = zones.covering("Zone", 1..=count, |zone| zone.number).into_values();

        let rows = reader.table("floors.csv").covering("Floor", Floor::all(), |row: &FloorRow| row.floor);
        for row in rows.iter() {
            let known = zones.is_none() || (1..=count).contains(&row.zone);
            row.require(known, "Zone", format_args!("there is no zone {}", row.zone));
            row.require(
                row.is_boss == (row.theme == Theme::Den),
                "Encounter_Type",
                "boss floors are a Den; no others are",
            );
            row.require(row.wins > 0, "Wins_To_Clear", "must be above 0");
            row.require(row.floor > Floor::MIN || !row.is_boss, "Is_Boss", "the first floor is wild");
            row.require(row.floor < Floor::MAX || row.is_boss, "Is_Boss", "the last floor is a boss's");
        }
        for pair in rows.whole().unwrap_or_default().windows(2) {
            pair[1].require(
                !(pair[0].is_boss && pair[1].is_boss),
                "Is_Boss",
                "a wild floor comes before each boss",
            );
        }

        let wild_bands = bands(reader, "wild_quality_weights.csv", |band: &WildBand| {
            (band.first, band.last, &band.quality)
        });
        for band in wild_bands.iter() {
            band.require(band.hp_factor > 0.0, "HP_Factor", "must be above 0");
            band.require(band.tags <= 2, "Tags", "expected 0, 1 or 2");
            band.require(Tactics::from_tier(band.ai_tier).is_some(), "AI_Tier", "expected 0 to 3");
        }
        let drop_bands =
            bands(reader, "drop_grade_weights.csv", |band: &DropBand| (band.first, band.last, &band.grades));
        let level_offsets = reader.table("level_offsets.csv").keyed("Offset", |row: &LevelOffset| row.offset);

        Some(Self {
            zones: zones?,
            rows: rows.into_values()?,
            wild_bands: wild_bands.into_values()?,
            drop_bands: drop_bands.into_values()?,
            level_offsets: level_offsets.into_values()?,
        })
    }

    pub fn zones(&self) -> &[Zone] {
        &self.zones
    }

    pub fn rows(&self) -> &[FloorRow] {
        &self.rows
    }

    pub fn row(&self, floor: Floor) -> &FloorRow {
        &self.rows[floor.index()]
    }

    pub fn zone(&self, floor: Floor) -> &Zone {
        &self.zones[usize::from(self.row(floor).zone) - 1]
    }

    /// The boss floor at or above this one.
    pub fn next_boss(&self, floor: Floor) -> Floor {
        self.rows[floor.index()..].iter().find(|row| row.is_boss).map_or(Floor::MAX, |row| row.floor)
    }

    /// The wild floor at or below this one.
    pub fn nearest_wild(&self, floor: Floor) -> Floor {
        self.rows[..=floor.index()].iter().rfind(|row| !row.is_boss).map_or(Floor::MIN, |row| row.floor)
    }

    /// The wild floors that lead to a boss, and drop its key.
    pub fn approach(&self, boss: Floor) -> &[FloorRow] {
        let below = &self.rows[..boss.index()];
        &below[below.iter().rposition(|row| row.is_boss).map_or(0, |previous| previous + 1)..]
    }

    pub fn wild_band(&self, floor: Floor) -> &WildBand {
        &self.wild_bands[self.wild_bands.partition_point(|band| band.last < floor)]
    }

    pub fn drop_band(&self, floor: Floor) -> &DropBand {
        &self.drop_bands[self.drop_bands.partition_point(|band| band.last < floor)]
    }
}

/// Bands that cover the tower without gap or overlap, each with weights that sum to 100.
fn bands<'a, T: Record>(
    reader: &'a Reader<'a>,
    file: &'static str,
    parts: impl Fn(&T) -> (Floor, Floor, &ByGrade<Weight>),
) -> Table<'a, T> {
    let table = reader.table(file).keyed("Floor_Lo", |band| parts(band).0);
    let mut expected = Some(Floor::MIN);
    for band in table.iter() {
        let (first, last, weights) = parts(band);
        let follows = table.whole().is_none() || expected == Some(first);
        band.require(follows, "Floor_Lo", "leaves a gap after, or overlaps, the band before it");
        band.require(first <= last, "Floor_Hi", "is below Floor_Lo");
        let total = weights.total();
        band.require(
            (total - 100.0).abs() < 0.05,
            "Worn",
            format_args!("the weights sum to {total:.2}, not 100"),
        );
        expected = last.next();
    }
    table.require(
        table.whole().is_none() || expected.is_none(),
        format_args!("the bands stop short of floor {}", Floor::MAX),
    );
    table
}
