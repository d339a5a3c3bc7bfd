//! The themes, as parts that instruments play: `themes.csv`, `notes.csv` and `instruments.csv`.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::notation::{Note, phrase};
use crate::codex::sheet::{Reader, Row, all, record};
use crate::codex::{Slug, Wave};
use crate::units::ParseError;

pub(super) const THEMES: &str = "themes.csv";
pub(super) const NOTES: &str = "notes.csv";
pub(super) const INSTRUMENTS: &str = "instruments.csv";

// A browser renders a whole theme into memory, so its length and its work are bounded.
const LOOP_SECONDS: RangeInclusive<f64> = 4.0..=64.0;
const MOST_SECONDS_OF_SOUND: f64 = 2500.0;
const MOST_PARTS: usize = 12;
const MOST_BEATS: u32 = 256;
const MOST_LAYERS: u8 = 4;

/// Where a theme is heard.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Music {
    Title,
    Zone(u8),
    Battle,
    Boss,
    Victory,
}

impl Display for Music {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Title => f.write_str("title"),
            Self::Zone(zone) => write!(f, "zone-{zone}"),
            Self::Battle => f.write_str("battle"),
            Self::Boss => f.write_str("boss"),
            Self::Victory => f.write_str("victory"),
        }
    }
}

impl FromStr for Music {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let name = text.to_ascii_lowercase();
        let zone = name.strip_prefix("zone-").and_then(|zone| zone.parse().ok()).map(Self::Zone);
        let other = [Self::Title, Self::Battle, Self::Boss, Self::Victory]
            .into_iter()
            .find(|track| track.to_string() == name);
        zone.or(other)
            .ok_or_else(|| ParseError::new(text, "title, battle, boss, victory, or zone- and a number"))
    }
}

record! {
    /// One of the waves that make up an instrument's sound. Times are in milliseconds.
    pub struct Partial {
        instrument: Slug = "Instrument",
        layer: u8 = "Layer",
        wave: Wave = "Wave",
        /// Its pitch as a multiple of the note's. For noise, the centre of its band.
        ratio: f64 = "Ratio",
        gain: f64 = "Gain",
        attack: u16 = "Attack_Ms",
        /// In which it falls about two thirds of the way to `sustain`.
        decay: u16 = "Decay_Ms",
        sustain: f64 = "Sustain",
        release: u16 = "Release_Ms",
        /// At its loudest, a filter cuts it off at this multiple of its pitch.
        brightness: Option<f64> = "Brightness",
        vibrato_cents: Option<f64> = "Vibrato_Cents",
        /// It is struck at this multiple of its pitch, as a drum is.
        drop: Option<f64> = "Drop",
    }
}

record! {
    struct ThemeRow {
        track: Music = "Theme",
        tempo: u8 = "Tempo",
        bar_beats: u8 = "Bar_Beats",
        bars: u8 = "Bars",
        gain: f64 = "Gain",
    }
}

record! {
    struct PartRow {
        track: Music = "Theme",
        number: u8 = "Part",
        instrument: Slug = "Instrument",
        gain: f64 = "Gain",
        pan: f64 = "Pan",
        notes: String = "Notes",
    }
}

/// One loop of a theme.
#[derive(Debug, Clone)]
pub struct Score {
    pub beat_seconds: f64,
    pub beats: u32,
    pub parts: Vec<Part>,
}

#[derive(Debug, Clone)]
pub struct Part {
    pub instrument: Vec<Partial>,
    pub gain: f64,
    /// From 0 on the left to 1 on the right.
    pub pan: f64,
    pub notes: Vec<Note>,
}

impl Score {
    pub fn seconds(&self) -> f64 {
        f64::from(self.beats) * self.beat_seconds
    }

    /// How long all of its partials sound, laid end to end.
    fn seconds_of_sound(&self) -> f64 {
        let of = |part: &Part| -> f64 {
            let held: f64 = part.notes.iter().map(|note| note.beats * self.beat_seconds).sum();
            let released = |partial: &Partial| f64::from(partial.release) / 1000.0 * part.notes.len() as f64;
            part.instrument.iter().map(|partial| held + released(partial)).sum()
        };
        self.parts.iter().map(of).sum()
    }
}

pub(super) fn load<'a>(reader: &'a Reader<'a>) -> Option<BTreeMap<Music, Score>> {
    let partials =
        reader.table(INSTRUMENTS).keyed("Layer", |row: &Partial| (row.instrument.clone(), row.layer));
    partials.iter().for_each(check_partial);
    let themes = reader.table(THEMES).keyed("Theme", |row: &ThemeRow| row.track);
    let parts = reader.table(NOTES).keyed("Part", |row: &PartRow| (row.track, row.number));
    let (partials, themes) = (partials.into_values()?, themes.whole()?);
    for part in parts.iter() {
        part.require(
            themes.iter().any(|theme| theme.track == part.track),
            "Theme",
            format_args!("{THEMES} has no such theme"),
        );
    }
    let score = |theme: &Row<ThemeRow>| {
        require_share(theme, "Gain", theme.gain);
        let beats = u32::from(theme.bars) * u32::from(theme.bar_beats);
        let mut score = Score { beat_seconds: 60.0 / f64::from(theme.tempo), beats, parts: Vec::new() };
        let (shortest, longest) = LOOP_SECONDS.into_inner();
        let reason = format_args!("at its tempo, a loop lasts {shortest} to {longest} seconds");
        theme.found(LOOP_SECONDS.contains(&score.seconds()).then_some(()), "Bars", reason)?;
        let own = parts.whole()?.iter().filter(|part| part.track == theme.track);
        let is_short = beats <= MOST_BEATS && own.clone().count() <= MOST_PARTS;
        let reason = format_args!("a theme has at most {MOST_BEATS} beats and {MOST_PARTS} parts");
        theme.found(is_short.then_some(()), "Theme", reason)?;
        score.parts = all(own.map(|row| part(row, theme, &partials)))?;
        let is_light = score.seconds_of_sound() <= MOST_SECONDS_OF_SOUND;
        let reason = format_args!("its notes' layers add up to over {MOST_SECONDS_OF_SOUND} seconds");
        theme.found(is_light.then_some((theme.track, score)), "Theme", reason)
    };
    all(themes.iter().map(score)).map(BTreeMap::from_iter)
}

/// A phrase that is shorter than the loop repeats.
fn part(row: &Row<PartRow>, theme: &ThemeRow, partials: &[Partial]) -> Option<Part> {
    require_share(row, "Gain", row.gain);
    require_share(row, "Pan", row.pan);
    let instrument: Vec<_> =
        partials.iter().filter(|partial| partial.instrument == row.instrument).cloned().collect();
    row.require(!instrument.is_empty(), "Instrument", format_args!("{INSTRUMENTS} has no such instrument"));
    let (notes, bars) = row.parsed(phrase(&row.notes, theme.bar_beats), "Notes")?;
    let reason = format_args!("its {bars} bars do not go evenly into the theme's {}", theme.bars);
    row.require(usize::from(theme.bars).is_multiple_of(bars), "Notes", reason);
    let repeat = |bar: u8| {
        let delay = f64::from(bar) * f64::from(theme.bar_beats);
        notes.iter().map(move |&note| Note { start: note.start + delay, ..note })
    };
    let notes = (0..theme.bars).step_by(bars).flat_map(repeat).collect();
    Some(Part { instrument, gain: row.gain * theme.gain, pan: row.pan, notes })
}

fn check_partial(row: &Row<Partial>) {
    row.require((1..=MOST_LAYERS).contains(&row.layer), "Layer", format_args!("expected 1 to {MOST_LAYERS}"));
    require_share(row, "Gain", row.gain);
    require_share(row, "Sustain", row.sustain);
    for (column, multiple) in [("Ratio", Some(row.ratio)), ("Brightness", row.brightness), ("Drop", row.drop)]
    {
        row.require(
            multiple.is_none_or(|multiple| (0.25..=16.0).contains(&multiple)),
            column,
            "expected 0.25 to 16",
        );
    }
    row.require(
        row.vibrato_cents.is_none_or(|cents| cents <= 100.0),
        "Vibrato_Cents",
        "expected at most 100",
    );
    for (column, millis) in [("Attack_Ms", row.attack), ("Decay_Ms", row.decay), ("Release_Ms", row.release)]
    {
        row.require((1..=4000).contains(&millis), column, "expected 1 to 4000");
    }
}

fn require_share<T>(row: &Row<T>, column: &str, share: f64) {
    row.require(share <= 1.0, column, "expected 0 to 1");
}
