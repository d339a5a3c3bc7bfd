//! What a creature gives when its soul is attached to a worn piece.

use std::sync::Arc;

use crate::account::{Creature, GearSlot};
use crate::codex::{Codex, Rules, Soul};
use crate::effect::{Move, Passive};
use crate::units::{Grade, Stage};

#[derive(Debug, Clone)]
pub enum Gift<'a> {
    /// From a weapon or an accessory.
    Move(Arc<Move>),
    /// From armour: its row, and its passive at the creature's stage and grade.
    Passive(&'a Soul, Passive),
}

pub fn soul_gift<'a>(codex: &'a Codex, creature: &Creature, slot: GearSlot) -> Option<Gift<'a>> {
    let passive = armour_passive(codex, creature, slot).map(|(soul, passive)| Gift::Passive(soul, passive));
    passive.or_else(|| granted_move(codex, creature, slot).map(Gift::Move))
}

/// The four ability slots come first, and answer to the four moves of a kit. The stage picks the
/// version, whatever the creature has learned for itself.
pub(super) fn granted_move(codex: &Codex, creature: &Creature, slot: GearSlot) -> Option<Arc<Move>> {
    let kit_move = codex.roster.line(creature.form.line)?.kit.get(slot.index())?;
    let version = &kit_move.versions[creature.form.stage.index()];
    Some(Arc::new(version.empowered(grade_factor(&codex.rules, creature.grade))))
}

pub(super) fn armour_passive<'a>(
    codex: &'a Codex,
    creature: &Creature,
    slot: GearSlot,
) -> Option<(&'a Soul, Passive)> {
    let soul = codex.roster.line(creature.form.line)?.souls.iter().find(|soul| soul.slot == slot.takes())?;
    let rules = &codex.rules;
    let stage_factor = rules.soul_stage_factor(creature.form.stage);
    Some((soul, soul.passive.scaled(stage_factor * grade_factor(rules, creature.grade))))
}

impl Rules {
    /// What a creature's stage multiplies its soul's passive by.
    pub fn soul_stage_factor(&self, stage: Stage) -> f64 {
        [1.0, self.soul_second_stage, self.soul_third_stage][stage.index()]
    }
}

fn grade_factor(rules: &Rules, grade: Grade) -> f64 {
    1.0 + rules.soul_grade_span * (grade.rank() - 1.0) / (Grade::Void.rank() - 1.0)
}
