//! The sign-in providers.

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Provider {
    Steam,
    Google,
    Discord,
}

impl Provider {
    pub const ALL: [Self; 3] = [Self::Steam, Self::Google, Self::Discord];

    /// Its name in paths, arguments and the store.
    pub fn word(self) -> &'static str {
        ["steam", "google", "discord"][self as usize]
    }
}

impl Display for Provider {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(["Steam", "Google", "Discord"][*self as usize])
    }
}
