//! The creatures: lines, their forms, kits and souls.

mod forms;
mod kits;
mod souls;

use std::sync::Arc;

pub use forms::Form;
pub use kits::KitMove;
pub(super) use kits::report_move_fault;
pub use souls::{Scope, Soul};

use super::rules::RarityRow;
use super::sheet::Reader;
use crate::effect::Move;
use crate::units::{FormId, Level, LineId, Rarity, Stage};

#[derive(Debug, Clone)]
pub struct Line {
    pub id: LineId,
    pub forms: [Form; 3],
    /// In slot order; the first is the signature.
    pub kit: [KitMove; 4],
    /// For Head, Chest, Gloves and Feet.
    pub souls: [Soul; 4],
}

impl Line {
    /// A line goes by the name of its last form.
    pub fn name(&self) -> &str {
        &self.forms[2].name
    }

    pub fn rarity(&self) -> Rarity {
        self.forms[0].rarity
    }

    /// The moves known at a level and stage, in slot order.
    pub fn moves_at(&self, level: Level, stage: Stage) -> Vec<Arc<Move>> {
        self.kit.iter().filter_map(|slot| slot.at(level, stage)).cloned().collect()
    }

    /// The last form that a creature of that level can have advanced to.
    pub fn form_at(&self, level: Level) -> &Form {
        let is_last = |form: &&Form| form.advances_at.is_none_or(|at| level < at);
        self.forms.iter().find(is_last).unwrap_or(&self.forms[0])
    }
}

#[derive(Debug, Clone)]
pub struct Roster {
    lines: Vec<Line>,
    /// The hero's move while no soul grants one.
    pub strike: Arc<Move>,
}

impl Roster {
    pub(super) fn load<'a>(reader: &'a Reader<'a>, rarities: Option<&[RarityRow]>) -> Option<Self> {
        let forms = forms::load(reader, rarities);
        let kits = kits::load(reader, forms.as_deref());
        let souls = souls::load(reader, forms.as_deref());
        let (kits, strike) = kits?;
        let parts = forms?.into_iter().zip(kits).zip(souls?);
        let lines = parts.map(|((forms, kit), souls)| Line { id: forms[0].id.line, forms, kit, souls });
        Some(Self { lines: lines.collect(), strike })
    }

    /// The forms alone, for the tables that are derived from them.
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn load_forms<'a>(
        reader: &'a Reader<'a>,
        rarities: Option<&[RarityRow]>,
    ) -> Option<Vec<[Form; 3]>> {
        forms::load(reader, rarities)
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    pub fn line(&self, id: LineId) -> Option<&Line> {
        self.lines.get(id.index())
    }

    pub fn form(&self, id: FormId) -> Option<&Form> {
        Some(&self.line(id.line)?.forms[id.stage.index()])
    }

    /// A move's last version, by its ID.
    pub fn mastered_move(&self, id: &str) -> Option<&Arc<Move>> {
        let mut mastered =
            self.lines.iter().flat_map(|line| &line.kit).map(|slot| &slot.versions[Stage::MAX.index()]);
        mastered.find(|candidate| candidate.id.eq_ignore_ascii_case(id))
    }
}
