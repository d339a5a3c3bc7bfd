//! `arena_prizes.csv` and `achievements.csv`.

use super::sheet::{Reader, Row, record};
use super::{Class, Codex};
use crate::codex::Boon;
use crate::units::{ClassId, Grade, word_enum};

record! {
    /// What the weekly close pays the ranks below the row before, down to this one.
    pub struct ArenaPrize {
        last_rank: u32 = "Last_Rank",
        incense: bool = "Incense",
        bait: bool = "Bait",
        days: u16 = "Days",
        medal: bool = "Medal",
        wraithgold: u32 = "Wraithgold",
    }
}

impl ArenaPrize {
    pub fn boons(&self) -> impl Iterator<Item = Boon> {
        [self.incense.then_some(Boon::Incense), self.bait.then_some(Boon::Bait)].into_iter().flatten()
    }
}

word_enum! {
    /// What an achievement measures.
    Feat {
        Floor = "floor", Boss = "boss", Class = "class", VoidLines = "void_lines", Acquired = "acquired",
        Hatched = "hatched", Bred = "bred", Mutants = "mutants", Grade = "grade", Devoured = "devoured",
        Dismantled = "dismantled", AutoMatches = "auto_matches", LiveMatches = "live_matches",
        Trials = "trials", Gauntlets = "gauntlets", DraftDuels = "draft_duels",
    }
}

record! {
    pub struct Achievement {
        order: u16 = "Order",
        id: String = "ID",
        name: String = "Name",
        feat: Feat = "Feat",
        /// Without one, all that there are.
        goal: Option<u32> = "Goal",
        class: Option<ClassId> = "Class",
        grade: Option<Grade> = "Grade",
        /// A badge also shows on the profile.
        badge: bool = "Badge",
        icon: String = "Icon",
        description: String = "Description",
    }
}

pub(super) fn load_prizes<'a>(reader: &'a Reader<'a>) -> Option<Vec<ArenaPrize>> {
    reader.table("arena_prizes.csv").keyed("Last_Rank", |row: &ArenaPrize| row.last_rank).into_values()
}

pub(super) fn load_achievements<'a>(
    reader: &'a Reader<'a>,
    classes: Option<&[Class]>,
) -> Option<Vec<Achievement>> {
    let table = reader.table("achievements.csv").keyed("ID", |row: &Achievement| row.id.clone());
    let table = table.keyed("Order", |row| row.order);
    table.iter().for_each(|row| check(row, classes));
    table.into_values()
}

fn check(row: &Row<Achievement>, classes: Option<&[Class]>) {
    let has_an_end =
        matches!(row.feat, Feat::Class | Feat::VoidLines | Feat::Acquired | Feat::Mutants | Feat::Grade);
    row.require(row.goal.map_or(has_an_end, |goal| goal > 0), "Goal", "must be above 0");
    row.require(
        row.class.is_some() == (row.feat == Feat::Class),
        "Class",
        "a class feat has one; nothing else does",
    );
    row.require(
        row.grade.is_some() == (row.feat == Feat::Grade),
        "Grade",
        "a grade feat has one; nothing else does",
    );
    if let Some((id, classes)) = row.class.zip(classes) {
        row.require(classes.iter().any(|class| class.id == id), "Class", format_args!("there is no {id}"));
    }
}

impl Codex {
    pub fn achievement(&self, id: &str) -> Option<&Achievement> {
        self.achievements.iter().find(|row| row.id == id)
    }
}
