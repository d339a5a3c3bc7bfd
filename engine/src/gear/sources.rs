//! Where every point of a stat comes from.

use super::{Loadout, Member, Piece};
use crate::account::{GearSlot, Slot};
use crate::units::{Grade, Stat};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// The class or form at its level, bare and Worn.
    Level,
    Implicit(Slot),
    Sockets(Slot),
    Soul(GearSlot),
    /// The class soul's grade, or the creature's own.
    Grade,
}

impl Loadout<'_> {
    /// Dresses the member one step at a time and credits each step with the points that it adds,
    /// so the list always sums to the stat. Steps that add nothing are left out.
    pub fn sources(&self, member: Member, stat: Stat) -> Vec<(Source, i64)> {
        let mut partial = Self { pieces: Default::default(), ..self.clone() };
        let grade = std::mem::replace(partial.grade_mut(member), Grade::Worn);
        let (mut sources, mut so_far) = (Vec::new(), 0);
        let mut credit = |source, partial: &Self| {
            let total = i64::from(partial.stats(member)[stat]);
            if total != so_far {
                sources.push((source, total - so_far));
            }
            so_far = total;
        };

        credit(Source::Level, &partial);
        for (slot, piece) in Slot::all().filter_map(|slot| Some((slot, self.piece(slot)?))) {
            partial.pieces[slot.index()] = Some(Piece { stones: Vec::new(), soul: None, ..*piece });
            credit(Source::Implicit(slot), &partial);
            partial.pieces[slot.index()] = Some(Piece { soul: None, ..piece.clone() });
            credit(Source::Sockets(slot), &partial);
        }
        for slot in GearSlot::ALL {
            partial.pieces[Slot::Gear(slot).index()] = self.piece(Slot::Gear(slot)).cloned();
            credit(Source::Soul(slot), &partial);
        }
        *partial.grade_mut(member) = grade;
        credit(Source::Grade, &partial);
        sources
    }

    fn grade_mut(&mut self, member: Member) -> &mut Grade {
        match member {
            Member::Hero => &mut self.class_soul.grade,
            Member::Creature(slot) => &mut self.party[slot.index()].creature.grade,
        }
    }
}
