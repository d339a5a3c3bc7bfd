//! How the Codex record fills, and what a full zone of it is worth.

use std::collections::BTreeSet;

use crate::account::{Account, CollectionEntry, Knowledge, Record};
use crate::battle::{Event, Figure, Lineup, MoveRef};
use crate::codex::{Boss, Codex, Zone};
use crate::draft::Draft;
use crate::stats::{Bonuses, Stats};
use crate::units::{Floor, FormId, Grade, Level, LineId, Stage};

/// Marks the moves that creatures used in a round.
pub(crate) fn witness(draft: &mut Draft, lineup: &Lineup, events: &[Event]) {
    let codex = draft.codex;
    for (line, slot, version) in events.iter().filter_map(|event| move_used(codex, lineup, event)) {
        let known = draft.account().collection_entry(line);
        let mut entry = known;
        entry.witnessed[slot] = true;
        entry.upgraded[slot] = known.upgraded[slot].max((version > Stage::MIN).then_some(version));
        if entry != known {
            draft.put(Record::Collection(entry));
        }
    }
}

fn move_used(codex: &Codex, lineup: &Lineup, event: &Event) -> Option<(LineId, usize, Stage)> {
    let &Event::Acted { used: used @ MoveRef::Kit(owner, _), .. } = event else { return None };
    let Figure::Creature { form, .. } = lineup.fighter(owner).figure else { return None };
    let used = lineup.move_at(used)?;
    let slot = codex.roster.line(form.line)?.kit.iter().position(|slot| slot.versions[0].id == used.id)?;
    Some((form.line, slot, used.version))
}

/// The versions of one of a form's moves that the player may read: all once it is Acquired, and until
/// then the highest that was used in their sight.
pub fn known_versions(
    entry: &CollectionEntry,
    stage: Stage,
    slot: usize,
) -> impl Iterator<Item = Stage> + use<> {
    let knowledge = entry.forms[stage.index()];
    let seen = entry.witnessed[slot].then(|| entry.upgraded[slot].unwrap_or(Stage::MIN));
    Stage::all().filter(move |&version| match knowledge {
        Knowledge::Undiscovered => false,
        Knowledge::Seen => seen == Some(version),
        Knowledge::Acquired | Knowledge::Mutant => true,
    })
}

/// The forms that are met wild on a floor.
pub fn wild_forms(codex: &Codex, floor: Floor) -> impl Iterator<Item = FormId> {
    codex.odds(floor).wild_forms.0.iter().flatten().copied()
}

/// What the least known creature of a floor has reached. A boss floor has none.
pub fn floor_knowledge(codex: &Codex, account: &Account, floor: Floor) -> Option<Knowledge> {
    wild_forms(codex, floor).map(|form| account.knowledge(form)).min()
}

/// The floors on which a form is met wild.
pub fn wild_floors(codex: &Codex, form: FormId) -> impl Iterator<Item = Floor> {
    Floor::all().filter(move |&floor| wild_forms(codex, floor).any(|wild_form| wild_form == form))
}

/// The bosses beside which a form fights.
pub fn bosses_with(codex: &Codex, form: FormId) -> impl Iterator<Item = &Boss> {
    codex.bosses.iter().filter(move |boss| boss.row.actives.contains(&form))
}

/// The poorest and the best egg of a line that its wild creatures can drop.
pub fn egg_grades(codex: &Codex, line: LineId) -> Option<[Grade; 2]> {
    let floors = Stage::all().flat_map(|stage| wild_floors(codex, line.form(stage)));
    let grades = floors.flat_map(|floor| {
        let weights = codex.floors.drop_band(floor).grades;
        Grade::ALL.into_iter().filter(move |&grade| weights[grade].0 > 0.0)
    });
    let grades: BTreeSet<_> = grades.map(|grade| grade.min(codex.rules.egg_grade_cap)).collect();
    Some([*grades.first()?, *grades.last()?])
}

pub fn zone_forms(codex: &Codex, zone: &Zone) -> BTreeSet<FormId> {
    let floors = codex.floors.rows().iter().filter(|row| row.zone == zone.number);
    floors.flat_map(|row| wild_forms(codex, row.floor)).collect()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Completion {
    pub acquired: usize,
    pub total: usize,
}

impl Completion {
    pub fn of(account: &Account, forms: &BTreeSet<FormId>) -> Self {
        let acquired = forms.iter().filter(|&&form| account.knowledge(form) >= Knowledge::Acquired).count();
        Self { acquired, total: forms.len() }
    }

    pub fn is_whole(self) -> bool {
        self.total > 0 && self.acquired == self.total
    }
}

/// The zones that pay a bonus when completed: those below the Apex.
pub fn bonus_zones(codex: &Codex) -> impl Iterator<Item = &Zone> {
    let apex = codex.floors.zone(codex.rules.apex_floor).number;
    codex.floors.zones().iter().filter(move |zone| zone.number < apex)
}

/// What completed zones add to every hatch's chance of a Mutant.
pub fn mutant_bonus(codex: &Codex, account: &Account) -> f64 {
    let whole =
        bonus_zones(codex).filter(|zone| Completion::of(account, &zone_forms(codex, zone)).is_whole());
    whole.count() as f64 * codex.rules.zone_mutant_bonus
}

/// A form's weakest and strongest stats without tags: Worn at the first level of its stage, and
/// Void at the last.
pub fn stat_range(codex: &Codex, id: FormId) -> Option<[(Level, Grade, Stats); 2]> {
    let forms = &codex.roster.line(id.line)?.forms;
    let form = &forms[id.stage.index()];
    let first = id.stage.previous().and_then(|stage| forms[stage.index()].advances_at).unwrap_or(Level::MIN);
    let ends = [(first, Grade::Worn), (form.advances_at.unwrap_or(Level::MAX), Grade::Void)];
    Some(ends.map(|(level, grade)| {
        (level, grade, codex.rules.creature_stats(form.into(), level, Some(grade), &Bonuses::default()))
    }))
}
