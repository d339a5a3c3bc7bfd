//! `classes.csv` and `ultimates.csv`.

use std::sync::Arc;

use super::roster::report_move_fault;
use super::sheet::{Omissible, Reader, Row, all, record};
use super::{Catalog, Roster};
use crate::effect::{Effect, Move, MoveDraft};
use crate::units::{Axis, ClassId, Currency, FormId, Level, Stage, Tier, Vfx};

record! {
    pub struct ClassStage {
        class: ClassId = "Class",
        stage: Stage = "Stage",
        name: String = "Name",
        advances_at: Option<Level> = "Advance_Level",
        attack: Axis = "Grade_Attack",
        defense: Axis = "Grade_Defense",
        speed: Axis = "Grade_Speed",
        currency: Option<Currency> = "Unlock_Currency",
        price: Option<u32> = "Unlock_Price",
        starters: [Option<FormId>; 2] = "Starter_",
        arena_hp_scale: Omissible<f64> = "Arena_HP_Scale",
        run_scale: Omissible<f64> = "Run_Scale",
        description: String = "Description",
    }
}

record! {
    struct UltimateRow {
        class: ClassId = "Class",
        stage: Stage = "Stage",
        name: String = "Name",
        level: Level = "Learn_Level",
        power: u16 = "Power",
        effect: Effect = "Effect",
        vfx: Vfx = "VFX",
    }
}

#[derive(Debug, Clone)]
pub struct Ultimate {
    pub level: Level,
    pub action: Arc<Move>,
}

#[derive(Debug, Clone)]
pub struct Class {
    pub id: ClassId,
    pub stages: [ClassStage; 3],
    pub ultimates: [Ultimate; 3],
    pub price: (Currency, u32),
    /// A class with starters can be picked by a new player.
    pub starters: Option<[FormId; 2]>,
    /// What evens it with the other classes in the arena. 1 changes nothing.
    pub arena_hp_scale: f64,
    /// The same for its stats as a drafted hero.
    pub run_scale: f64,
}

impl Class {
    /// The last stage that it can have advanced to at that level.
    pub fn stage_at(&self, level: Level) -> &ClassStage {
        let is_last = |stage: &&ClassStage| stage.advances_at.is_none_or(|at| level < at);
        self.stages.iter().find(is_last).unwrap_or(&self.stages[0])
    }
}

/// The classes that a new player can pick come first, in the order of their weapons' IDs.
pub(super) fn load<'a>(
    reader: &'a Reader<'a>,
    roster: Option<&Roster>,
    catalog: Option<&Catalog>,
) -> Option<Vec<Class>> {
    let stages = reader.table::<ClassStage>("classes.csv");
    let mut ids: Vec<_> = stages.iter().map(|row| row.class).collect();
    ids.sort();
    ids.dedup();
    let label = |class, stage| format!("{class} stage {stage}");
    let expected = || ids.iter().flat_map(|&class| Stage::all().map(move |stage| label(class, stage)));
    let stages = stages.covering("Stage", expected(), |row| label(row.class, row.stage));
    let ultimates = reader.table::<UltimateRow>("ultimates.csv");
    stages.whole()?;
    let ultimates = ultimates.covering("Stage", expected(), |row| label(row.class, row.stage));

    let rows = stages.as_chunks().0.iter().zip(ultimates.whole()?.as_chunks().0);
    let mut classes = all(rows.map(|(stages, ultimates)| build(stages, ultimates, roster, catalog)))?;
    stages.require(classes.iter().any(|class| class.starters.is_some()), "no class has starters");
    let catalog = catalog?;
    classes.sort_by_key(|class| {
        (class.starters.is_none(), catalog.weapons(class.id, Tier::MIN)[0].map(|base| base.id))
    });
    Some(classes)
}

fn build(
    stages: &[Row<ClassStage>; 3],
    ultimates: &[Row<UltimateRow>; 3],
    roster: Option<&Roster>,
    catalog: Option<&Catalog>,
) -> Option<Class> {
    let first = &stages[0];
    for row in stages {
        let advances = row.stage < Stage::MAX;
        row.require(
            row.advances_at.is_some() == advances,
            "Advance_Level",
            "stages 1 and 2 have one; stage 3 has none",
        );
        for (column, scale) in [("Arena_HP_Scale", row.arena_hp_scale), ("Run_Scale", row.run_scale)] {
            if let Omissible(Some(scale)) = scale {
                row.require(row.stage == Stage::MIN, column, "a class has one, on its stage 1 row");
                row.require(scale > 0.0, column, "must be above 0");
            }
        }
    }
    if let Some(catalog) = catalog {
        let armed = catalog.weapons(first.class, Tier::MIN).iter().all(Option::is_some);
        first.require(armed, "Class", "items.csv has no main hand or no off hand for it");
    }
    let starters = match first.starters {
        [Some(one), Some(other)] => Some([one, other]),
        [one, other] => {
            first.require(one.or(other).is_none(), "Starter_2", "a class has two starters or none");
            None
        }
    };
    for (form, column) in starters.into_iter().flatten().zip(["Starter_1", "Starter_2"]) {
        first.require(
            roster.is_none_or(|roster| roster.form(form).is_some()),
            column,
            format_args!("there is no {form}"),
        );
    }
    let price =
        first.found(first.currency.zip(first.price), "Unlock_Price", "stage 1 needs a currency and a price");
    let ultimates = all(ultimates.iter().map(ultimate))?.try_into().ok()?;
    Some(Class {
        id: first.class,
        stages: stages.each_ref().map(|row| ClassStage::clone(row)),
        ultimates,
        price: price?,
        starters,
        arena_hp_scale: first.arena_hp_scale.0.unwrap_or(1.0),
        run_scale: first.run_scale.0.unwrap_or(1.0),
    })
}

/// Its three stages are the versions of one move.
pub(super) fn ultimate_id(class: ClassId) -> String {
    format!("U-{class}").to_uppercase()
}

fn ultimate(row: &Row<UltimateRow>) -> Option<Ultimate> {
    let draft = MoveDraft {
        id: ultimate_id(row.class),
        name: row.name.clone(),
        version: row.stage,
        power: row.power,
        cooldown: 0,
        effect: row.effect.clone(),
        synergy: None,
        anti: None,
        vfx: row.vfx,
    };
    let action = Move::new(draft).map_err(|fault| report_move_fault(row, &fault, "Effect")).ok()?;
    Some(Ultimate { level: row.level, action: Arc::new(action) })
}
