//! `boons.csv`: what hastens an empty floor, and what that costs.

use super::Codex;
use super::sheet::{Reader, record};
use crate::units::word_enum;

record! {
    pub struct BoonRow {
        boon: Boon = "Boon",
        name: String = "Name",
        /// How many times as fast creatures return.
        pace: u8 = "Pace",
        days: u16 = "Days",
        wraithgold: u32 = "Wraithgold",
        trial_days: u16 = "Trial_Days",
        trial_scrap: u32 = "Trial_Scrap",
        description: String = "Description",
    }
}

pub(super) fn load<'a>(reader: &'a Reader<'a>) -> Option<Vec<BoonRow>> {
    let table = reader.table("boons.csv").covering("Boon", Boon::ALL, |row: &BoonRow| row.boon);
    for row in table.iter() {
        for (column, figure) in
            [("Pace", row.pace.into()), ("Days", row.days), ("Trial_Days", row.trial_days)]
        {
            row.require(figure > 0, column, "must be above 0");
        }
    }
    table.into_values()
}

impl Codex {
    pub fn boon(&self, boon: Boon) -> &BoonRow {
        &self.boons[boon.index()]
    }
}

word_enum! {
    Boon { Incense = "incense", Bait = "bait" }
}
