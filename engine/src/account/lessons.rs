//! The state of each of the player's lessons.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::units::Time;

/// By the lesson's name. One that is not here has not been learnt yet.
pub type Lessons = BTreeMap<String, LessonState>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LessonState {
    Learnt(Time),
    /// The player has asked to be shown it again.
    Replaying,
}
