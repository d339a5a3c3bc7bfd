//! The player's character.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{GearSlot, Name};
use crate::units::{ClassId, Grade, Stage, Uid};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hero {
    pub name: Name,
    /// The account's XP, which gates gear. It takes no penalty and has no cap.
    pub xp: u64,
    pub class: ClassId,
    /// Every class unlocked, the current one included.
    pub classes: BTreeMap<ClassId, ClassSoul>,
    /// For each class, the souls that left its empty slots with their pieces. Auto-optimise puts them back.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub former_souls: BTreeMap<ClassId, BTreeMap<GearSlot, Uid>>,
}

/// The hero's standing in one class.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ClassSoul {
    pub xp: u32,
    pub stage: Stage,
    pub grade: Grade,
}

impl Default for ClassSoul {
    fn default() -> Self {
        Self { xp: 0, stage: Stage::MIN, grade: Grade::Worn }
    }
}

impl Hero {
    /// With no XP, and this one class.
    pub fn new(name: Name, class: ClassId) -> Self {
        let classes = [(class, ClassSoul::default())].into();
        Self { name, xp: 0, class, classes, former_souls: BTreeMap::new() }
    }

    pub fn soul(&self) -> ClassSoul {
        self.classes.get(&self.class).copied().unwrap_or_default()
    }
}
