//! What the game can begin without: each move's own look, the bosses' lines and the music.
//!
//! It is checked with the rest of the codex, and a browser downloads it after the first screen.

mod looks;
mod music;
mod notation;

use std::collections::BTreeMap;

pub use looks::Look;
pub use music::{Music, Part, Partial, Score};
pub use notation::Note;

use super::sheet::{Omissible, Reader, record};
use super::{Archetype, Extract, Faults, Slug};
use crate::units::Floor;

/// The tables that only the presentation reads.
pub const PRESENTATION_FILES: [&str; 5] =
    [looks::VISUALS, looks::LAYERS, music::THEMES, music::NOTES, music::INSTRUMENTS];

record! {
    struct BossRow {
        floor: Floor = "Floor",
        visual: Omissible<Slug> = "Visual",
        speech: Omissible<String> = "Speech",
        last_words: Omissible<String> = "Last_Words",
    }
}

#[derive(Debug, Clone)]
pub struct Presentation {
    looks: looks::Looks,
    bosses: Vec<BossRow>,
    scores: BTreeMap<Music, Score>,
}

impl Presentation {
    pub fn from_extract(extract: &Extract) -> Result<Self, Faults> {
        Reader::run(extract, &[], |reader| Self::read(reader))
    }

    pub(super) fn read<'a>(reader: &'a Reader<'a>) -> Option<Self> {
        let (looks, scores) = (looks::Looks::load(reader), music::load(reader));
        let (looks, bosses) = (looks?, reader.table::<BossRow>("bosses.csv"));
        bosses.iter().for_each(|boss| looks.check(boss, &boss.visual));
        Some(Self { looks, bosses: bosses.into_values()?, scores: scores? })
    }

    fn boss(&self, floor: Floor) -> Option<&BossRow> {
        self.bosses.iter().find(|boss| boss.floor == floor)
    }

    /// What the boss of that floor says as it arrives.
    pub fn speech(&self, floor: Floor) -> Option<&str> {
        self.boss(floor)?.speech.0.as_deref()
    }

    pub fn last_words(&self, floor: Floor) -> Option<&str> {
        self.boss(floor)?.last_words.0.as_deref()
    }

    pub fn score(&self, track: Music) -> Option<&Score> {
        self.scores.get(&track)
    }

    pub fn scores(&self) -> impl Iterator<Item = (Music, &Score)> {
        self.scores.iter().map(|(&track, score)| (track, score))
    }

    /// Those of `visuals.csv`.
    pub fn archetypes(&self) -> &[Archetype] {
        &self.looks.archetypes
    }
}
