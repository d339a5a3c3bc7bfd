//! `souls.csv`: the passive that a creature gives in each armour slot.

use super::Form;
use crate::codex::ItemSlot;
use crate::codex::sheet::{Reader, all, record};
use crate::effect::{PASSIVE_KINDS, Passive};
use crate::units::{Stat, word_enum};

word_enum! {
    /// Whom a passive serves: its piece of armour, the hero, or all three.
    Scope { Local, Personal, Team }
}

record! {
    pub struct Soul {
        id: String = "Soul_ID",
        line_key: String = "Line_ID",
        slot: ItemSlot = "Gear_Slot",
        scope: Scope = "Scope",
        name: String = "Name",
        /// At stage 1 and Worn.
        passive: Passive = "Effect",
    }
}

fn soul_id(line_key: &str, slot: ItemSlot) -> String {
    format!("S-{line_key}-{}", slot.word().to_uppercase())
}

pub(super) fn load<'a>(reader: &'a Reader<'a>, lines: Option<&[[Form; 3]]>) -> Option<Vec<[Soul; 4]>> {
    let table = reader.table::<Soul>("souls.csv");
    for soul in table.iter() {
        let id = soul_id(&soul.line_key, soul.slot);
        soul.require(soul.id == id, "Soul_ID", format_args!("its line and slot make it {id}"));
        let raises_defense = matches!(soul.passive.plain_stat(), Some((Stat::Defense, _)));
        soul.require(
            soul.scope != Scope::Local || raises_defense,
            "Effect",
            "a Local soul is always defense +N%",
        );
    }

    let ids = |forms: &[Form; 3]| ItemSlot::ARMOUR.map(|slot| soul_id(&forms[0].line_key, slot));
    let table = table.covering("Soul_ID", lines?.iter().flat_map(ids), |soul| soul.id.clone());
    let souls = table.whole()?;
    for kind in PASSIVE_KINDS.iter() {
        table.require(
            souls.iter().any(|soul| soul.passive.kind() == *kind),
            format_args!("no soul uses {kind}"),
        );
    }
    let find = |id: String| Some(souls[souls.binary_search_by(|soul| soul.id.cmp(&id)).ok()?].clone());
    all(lines?.iter().map(|forms| all(ids(forms).map(find))?.try_into().ok()))
}
