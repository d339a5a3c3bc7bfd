//! The achievements earned, and the tallies that no other record keeps for them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::units::{Grade, LineId, Time};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Feats {
    pub hatched: u32,
    pub bred: u32,
    pub devoured: u32,
    pub dismantled: u32,
    /// Paid runs that were cleared.
    pub trials: u32,
    pub gauntlets: u32,
    pub draft_duels: u32,
    /// Of the creatures ever owned.
    pub grades: BTreeSet<Grade>,
    pub void_lines: BTreeSet<LineId>,
    /// By ID.
    pub earned: BTreeMap<String, Time>,
}
