//! What a browser says is on screen, for telemetry. No rule reads it.

use std::fmt::{self, Display, Formatter};

use engine::units::Currency;

pub const CONTEXT_HEADER: &str = "herumon-context";
const LONGEST_SCREEN: usize = 24;

/// In its header: `floor`, `battle auto`, `bench Scrap`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ScreenContext {
    pub screen: String,
    pub autoplay: bool,
    /// The currency that the player lacks for the upgrade in the grading window.
    pub short_of: Option<Currency>,
}

impl ScreenContext {
    pub fn read(header: &str) -> Option<Self> {
        let mut words = header.split(' ');
        let is_plain = |screen: &&str| {
            (1..=LONGEST_SCREEN).contains(&screen.len())
                && screen.bytes().all(|byte| byte.is_ascii_lowercase())
        };
        let screen = words.next().filter(is_plain)?.to_owned();
        let autoplay = words.clone().any(|word| word == "auto");
        Some(Self { screen, autoplay, short_of: words.find_map(|word| word.parse().ok()) })
    }
}

impl Display for ScreenContext {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let words =
            [Some(self.screen.as_str()), self.autoplay.then_some("auto"), self.short_of.map(Currency::word)];
        f.write_str(&words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}
