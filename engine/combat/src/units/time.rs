//! Timestamps. The engine takes the time as an argument and never reads a clock.

use serde::{Deserialize, Serialize};

/// A reading of the server's clock, in milliseconds since the Unix epoch.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(pub u64);

impl Time {
    pub const DAY_MILLIS: u64 = 24 * 60 * 60 * 1000;

    /// A clock that has stepped back yields zero.
    pub fn millis_since(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }

    pub fn plus_millis(self, millis: u64) -> Self {
        Self(self.0.saturating_add(millis))
    }
}
