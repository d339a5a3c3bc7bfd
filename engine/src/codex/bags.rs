//! `hatch_matrix.csv`, and the blocks that the two bags grow by.

use super::Codex;
use super::sheet::{Reader, Weight, record};
use crate::units::{ByGrade, Grade, word_enum};

/// How far a row of percentages may stray from 100, for the sake of rounded thirds.
const PERCENT_TOLERANCE: f64 = 0.05;

record! {
    struct HatchRow {
        egg: Grade = "Egg_Grade",
        hatchlings: ByGrade<Weight> = "",
    }
}

record! {
    /// One purchase of room.
    pub struct Block {
        /// The bag's size afterwards.
        slots: u16 = "Slots",
        /// In Wraithgold.
        cost: u32 = "Cost",
    }
}

#[derive(Debug, Clone)]
pub(super) struct BagTables {
    hatch_matrix: Vec<HatchRow>,
    blocks: [Vec<Block>; Bag::COUNT],
}

impl BagTables {
    pub(super) fn load<'a>(reader: &'a Reader<'a>) -> Option<Self> {
        let matrix =
            reader.table("hatch_matrix.csv").covering("Egg_Grade", Grade::ALL, |row: &HatchRow| row.egg);
        for row in matrix.iter() {
            let total = row.hatchlings.total();
            let reason = format_args!("the row sums to {total:.2}, not 100");
            row.require((total - 100.0).abs() <= PERCENT_TOLERANCE, "Egg_Grade", reason);
        }
        let [inventory, souls] = ["inventory_slots.csv", "soul_slots.csv"]
            .map(|file| reader.table(file).keyed("Slots", |block: &Block| block.slots).into_values());
        Some(Self { hatch_matrix: matrix.into_values()?, blocks: [inventory?, souls?] })
    }
}

impl Codex {
    /// One row of the hatch matrix: the percent chance of each grade.
    pub fn hatch_odds(&self, egg: Grade) -> &ByGrade<Weight> {
        &self.bags.hatch_matrix[egg.index()].hatchlings
    }

    /// The block that a bag of `slots` would buy next, unless it has them all.
    pub fn next_block(&self, bag: Bag, slots: u16) -> Option<&Block> {
        self.bags.blocks[bag.index()].iter().find(|block| block.slots > slots)
    }
}

word_enum! {
    Bag { Inventory = "inventory", Souls = "souls" }
}

impl Bag {
    /// What a sentence calls it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Inventory => "inventory",
            Self::Souls => "soul bag",
        }
    }
}
