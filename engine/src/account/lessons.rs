//! What the player has been taught.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::units::Time;

/// By the lesson's name. One that is not here has not been learnt yet.
pub type Lessons = BTreeMap<String, Standing>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Learnt(Time),
    /// The player has asked to be shown it again.
    Replaying,
}
