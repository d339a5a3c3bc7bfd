//! `bosses.csv` and `boss_loot.csv`.

use std::sync::Arc;

use super::sheet::{Reader, Row, Weight, all, record};
use super::{Floors, Roster};
use crate::battle::Tactics;
use crate::effect::{Move, Signature};
use crate::units::{Axis, ByRarity, Floor, FormId, Grade, Level, Type};

record! {
    pub struct BossRow {
        floor: Floor = "Floor",
        /// The character, who is met again in the Apex.
        id: String = "Boss_ID",
        name: String = "Boss_Name",
        title: String = "Title",
        primary: Type = "Type_Primary",
        secondary: Option<Type> = "Type_Secondary",
        level: Level = "Boss_Level",
        quality: Grade = "Boss_Quality_Grade",
        tags: u8 = "Tags",
        tag_grade: Grade = "Tag_Grade",
        hp: u32 = "HP",
        attack: Axis = "Grade_Attack",
        defense: Axis = "Grade_Defense",
        utility: Axis = "Grade_Utility",
        speed: Axis = "Grade_Speed",
        move_ids: [String; 4] = "Move_",
        actives: [FormId; 2] = "Active_Creature_",
        active_level: Level = "Active_Level",
        /// Without one, the actives have no quality multiplier.
        active_quality: Option<Grade> = "Active_Quality",
        active_tag_attack: f64 = "Active_Tag_Attack",
        /// With one, the actives wear both virtual tags.
        active_tag_grade: Option<Grade> = "Active_Tag_Grade",
        /// These scale the finished stats of the whole team, and the HP of the actives alone.
        attack_factor: f64 = "Attack_Factor",
        defense_factor: f64 = "Defense_Factor",
        active_hp_factor: f64 = "Active_HP_Factor",
        ai_tier: u8 = "AI_Tier",
        signature_name: Option<String> = "Signature_Name",
        signature: Option<Signature> = "Signature",
        description: String = "Description",
    }
}

record! {
    pub struct BossLoot {
        floor: Floor = "Floor",
        /// The floor whose drop band grades the piece.
        grade_floor: Floor = "Grade_Floor",
        egg: ByRarity<Weight> = "Egg_",
    }
}

#[derive(Debug, Clone)]
pub struct Boss {
    pub row: BossRow,
    pub moves: Vec<Arc<Move>>,
    pub loot: BossLoot,
}

pub(super) fn load<'a>(
    reader: &'a Reader<'a>,
    floors: Option<&Floors>,
    roster: Option<&Roster>,
) -> Option<Vec<Boss>> {
    let (rows, loot) = (reader.table::<BossRow>("bosses.csv"), reader.table::<BossLoot>("boss_loot.csv"));
    for row in rows.iter() {
        row.require(row.hp > 0, "HP", "must be above 0");
        row.require(row.attack_factor > 0.0, "Attack_Factor", "must be above 0");
        row.require(row.defense_factor > 0.0, "Defense_Factor", "must be above 0");
        row.require(row.active_hp_factor > 0.0, "Active_HP_Factor", "must be above 0");
        row.require(row.tags <= 2, "Tags", "expected 0, 1 or 2");
        row.require(Tactics::from_tier(row.ai_tier).is_some(), "AI_Tier", "expected 0 to 3");
        let paired = row.signature.is_some() == row.signature_name.is_some();
        row.require(paired, "Signature_Name", "a signature and its name come together");
    }
    for row in loot.iter() {
        row.require(row.egg.total() > 0.0, "Egg_C", "every weight is 0");
    }
    let dens: Vec<_> = floors?.rows().iter().filter(|row| row.is_boss).map(|row| row.floor).collect();
    let rows = rows.covering("Floor", dens.clone(), |row| row.floor);
    let loot = loot.covering("Floor", dens, |row| row.floor).into_values();
    let roster = roster?;
    let kits = all(rows.iter().map(|row| kit(row, roster)))?;
    let parts = rows.into_values()?.into_iter().zip(kits).zip(loot?);
    Some(parts.map(|((row, moves), loot)| Boss { row, moves, loot }).collect())
}

fn kit(row: &Row<BossRow>, roster: &Roster) -> Option<Vec<Arc<Move>>> {
    for (number, &form) in (1..).zip(&row.actives) {
        row.found(
            roster.form(form),
            &format!("Active_Creature_{number}"),
            format_args!("there is no {form}"),
        );
    }
    all((1..).zip(&row.move_ids).map(|(number, id)| {
        row.found(
            roster.mastered_move(id).cloned(),
            &format!("Move_{number}"),
            format_args!("there is no move {id}"),
        )
    }))
}
