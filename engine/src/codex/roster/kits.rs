//! `moves.csv`: four moves a line, three versions a move.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Form;
use crate::codex::sheet::{Reader, Row, Table, all, record};
use crate::effect::{Anti, Effect, MOVE_KINDS, Move, MoveDraft, MoveFault, MovePart, Synergy};
use crate::units::{Level, Stage, Type, Vfx};

const STRIKE: &str = "M-CLASS-STRIKE";
const HEALING_LINES: usize = 7;
/// Every level in this range brings some line a new move or version.
const EVENTFUL_LEVELS: std::ops::RangeInclusive<u8> = 10..=90;

#[derive(Debug, Clone)]
pub struct KitMove {
    pub versions: [Arc<Move>; 3],
    /// The level at which each version arrives.
    pub levels: [Level; 3],
}

impl KitMove {
    /// The version that a creature of that level and stage knows.
    pub fn at(&self, level: Level, stage: Stage) -> Option<&Arc<Move>> {
        self.version_at(level, stage).map(|version| &self.versions[version.index()])
    }

    /// A version needs its level, and the form of its own stage or a later one.
    pub fn version_at(&self, level: Level, stage: Stage) -> Option<Stage> {
        Stage::all().rfind(|version| *version <= stage && self.levels[version.index()] <= level)
    }
}

record! {
    struct MoveRow {
        id: String = "Move_ID",
        line_key: String = "Line_ID",
        slot: u8 = "Slot",
        names: [String; 3] = "Name_S",
        powers: [u16; 3] = "Power_S",
        cooldown: u8 = "Cooldown",
        effects: [Effect; 3] = "Effect_S",
        synergy: Option<Synergy> = "Synergy",
        anti: Option<Anti> = "Anti",
        learned: Level = "Level_Learned",
        second: Level = "Level_Upgrade_V2",
        third: Level = "Level_Upgrade_V3",
        vfx: Vfx = "VFX",
    }
}

/// Each line's kit in roster order, and Strike.
pub(super) fn load<'a>(
    reader: &'a Reader<'a>,
    lines: Option<&[[Form; 3]]>,
) -> Option<(Vec<[KitMove; 4]>, Arc<Move>)> {
    let table = reader.table("moves.csv").keyed("Move_ID", |row: &MoveRow| row.id.clone());
    let built: BTreeMap<_, _> = table.iter().filter_map(|row| Some((row.id.clone(), build(row)?))).collect();

    let ids = |forms: &[Form; 3]| [1, 2, 3, 4].map(|slot| format!("M-{}-{slot}", forms[0].line_key));
    let expected = lines?.iter().flat_map(ids).chain([STRIKE.to_owned()]);
    let table = table.covering("Move_ID", expected, |row| row.id.clone());
    let rows: BTreeMap<_, _> = table.whole()?.iter().map(|row| (row.id.as_str(), row)).collect();

    let mut seen = BTreeMap::new();
    let kits = all(lines?.iter().map(|forms| {
        let ids = ids(forms);
        let rows = ids.each_ref().map(|id| rows[id.as_str()]);
        let kit: [KitMove; 4] = all(ids.iter().map(|id| built.get(id).cloned()))?.try_into().ok()?;
        check_schedule(rows, forms);
        check_statuses(rows, &kit);
        if let Some(twin) = seen.insert(fingerprint(&kit), &forms[0].line_key) {
            rows[0].fault("Effect_S3", format_args!("{twin} has the same kit"));
        }
        Some(kit)
    }))?;
    check_coverage(&table, &kits);
    Some((kits, built.get(STRIKE)?.versions[0].clone()))
}

fn build(row: &Row<MoveRow>) -> Option<KitMove> {
    if row.id != STRIKE {
        let id = format!("M-{}-{}", row.line_key, row.slot);
        row.require(row.id == id, "Move_ID", format_args!("its line and slot make it {id}"));
        let [first, second, third] = &row.names;
        row.require(
            first != second && second != third && first != third,
            "Name_S2",
            "each version has its own name",
        );
    }
    row.require(row.powers.is_sorted(), "Power_S3", "Power falls from one version to the next");
    let versions = all(Stage::all().map(|version| {
        let draft = MoveDraft {
            id: row.id.clone(),
            name: row.names[version.index()].clone(),
            version,
            power: row.powers[version.index()],
            cooldown: row.cooldown,
            effect: row.effects[version.index()].clone(),
            synergy: row.synergy,
            anti: row.anti,
            vfx: row.vfx,
        };
        Move::new(draft)
            .map(Arc::new)
            .map_err(|fault| report_move_fault(row, &fault, &format!("Effect_S{version}")))
            .ok()
    }))?;
    Some(KitMove { versions: versions.try_into().ok()?, levels: [row.learned, row.second, row.third] })
}

pub(in crate::codex) fn report_move_fault<T>(row: &Row<T>, fault: &MoveFault, effect_column: &str) {
    let column = match fault.part {
        MovePart::Effect => effect_column,
        MovePart::Synergy => "Synergy",
        MovePart::Anti => "Anti",
    };
    row.fault(column, &fault.reason);
}

fn check_schedule(rows: [&Row<MoveRow>; 4], forms: &[Form; 3]) {
    let [Some(first), Some(second), _] = forms.each_ref().map(|form| form.advances_at) else { return };
    let opener = rows.iter().any(|row| row.learned == Level::MIN && row.cooldown == 0 && row.powers[0] > 0);
    rows[0].require(opener, "Level_Learned", "the kit has no cooldown-0 attack at level 1");
    let last = Level::clamped((*EVENTFUL_LEVELS.end()).into());
    for row in rows {
        // A version may come at a level below its form's, since it waits for the form anyway.
        let bands = [
            ("Level_Learned", row.learned, Level::MIN, first),
            ("Level_Upgrade_V2", row.second, row.learned, second),
            ("Level_Upgrade_V3", row.third, row.second, last),
        ];
        for (column, level, min, max) in bands {
            row.require(
                (min..=max).contains(&level),
                column,
                format_args!("expected a level from {min} to {max}"),
            );
        }
    }
}

fn check_statuses(rows: [&Row<MoveRow>; 4], kit: &[KitMove; 4]) {
    let versions = || kit.iter().flat_map(|slot| &slot.versions);
    for (row, slot) in rows.into_iter().zip(kit) {
        for version in &slot.versions {
            for name in version.status_names_needed() {
                let applied = versions().any(|other| other.status_names_applied().any(|given| given == name));
                let column = format!("Effect_S{}", version.version);
                row.require(applied, &column, format_args!("no move of this kit applies {name}"));
            }
        }
    }
}

/// What a kit does, whatever its moves are called.
fn fingerprint(kit: &[KitMove; 4]) -> [String; 4] {
    let mut moves = kit.each_ref().map(|slot| {
        let Move { power, cooldown, effect, .. } = &*slot.versions[2];
        format!("{power} {cooldown} {effect}")
    });
    moves.sort();
    moves
}

fn check_coverage(table: &Table<MoveRow>, kits: &[[KitMove; 4]]) {
    let versions = || kits.iter().flatten().flat_map(|slot| &slot.versions);
    let used: std::collections::BTreeSet<_> = versions().flat_map(|version| version.kinds()).collect();
    for kind in MOVE_KINDS.iter() {
        table.require(used.contains(kind), format_args!("no move uses {kind}"));
    }
    for kind in Type::ALL {
        let helped =
            table.iter().filter_map(|row| row.synergy.as_ref()).any(|synergy| synergy.types().contains(kind));
        table.require(helped, format_args!("no Synergy names {kind}"));
        let hunted = table.iter().filter_map(|row| row.anti.as_ref()).any(|anti| anti.types().contains(kind));
        table.require(hunted, format_args!("no Anti names {kind}"));
    }
    let healers = kits.iter().filter(|kit| kit.iter().any(|slot| slot.versions[2].heals())).count();
    table.require(healers == HEALING_LINES, format_args!("{healers} lines heal, not {HEALING_LINES}"));
    for level in EVENTFUL_LEVELS {
        let eventful = kits.iter().flatten().flat_map(|slot| slot.levels).any(|at| at.get() == level);
        table.require(eventful, format_args!("no line gains or upgrades a move at level {level}"));
    }
}
