//! `sounds.csv`: every sound as a few layers for a synthesiser.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::sheet::{Reader, Row, record};
use super::{Codex, Floors};
use crate::units::{ParseError, word_enum};

pub(super) const AUDIBLE_HZ: RangeInclusive<f64> = 20.0..=16_000.0;

word_enum! {
    Wave { Sine = "sine", Triangle = "triangle", Square = "square", Saw = "saw", Noise = "noise" }
}

word_enum! {
    /// The archetype that a move is heard as.
    MoveSound {
        Blade = "blade", Maul = "maul", Thrust = "thrust", Blunt = "blunt", Rumble = "rumble",
        Fire = "fire", Ice = "ice", Thunder = "thunder", Water = "water", Wind = "wind",
        Blight = "blight", Curse = "curse", Chime = "chime", Rally = "rally",
    }
}

word_enum! {
    /// A sound of the interface, or of a moment in battle.
    Cue {
        Press = "press", Refusal = "refusal", Victory = "victory", Defeat = "defeat",
        LevelUp = "level-up", Portal = "portal", Hatch = "hatch", Success = "success",
        Failure = "failure", Advance = "advance", Devour = "devour", Dismantle = "dismantle",
        Swing = "swing", Cast = "cast", Hit = "hit", Fall = "fall", Ultimate = "ultimate",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sound {
    Move(MoveSound),
    Cue(Cue),
    /// The ambient bed of a zone, written `zone-3`.
    Bed(u8),
}

impl Display for Sound {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(archetype) => archetype.fmt(f),
            Self::Cue(cue) => cue.fmt(f),
            Self::Bed(zone) => write!(f, "zone-{zone}"),
        }
    }
}

impl FromStr for Sound {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let bed = text.strip_prefix("zone-").and_then(|zone| zone.parse().ok()).map(Self::Bed);
        bed.or(text.parse().ok().map(Self::Move))
            .or(text.parse().ok().map(Self::Cue))
            .ok_or_else(|| ParseError::new(text, "a move's sound, a cue, or zone- and a number"))
    }
}

/// One layer of a sound. Times are in milliseconds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tone {
    pub wave: Wave,
    pub start: u16,
    pub attack: u16,
    /// A bed's tones have none, and last until they are stopped.
    pub length: Option<u16>,
    /// At its start, middle and end. For noise, the centre of its band.
    pub hz: [f64; 3],
    /// Where a resonant filter cuts it off.
    pub formant: Option<f64>,
    pub gain: f64,
    /// Its rate in Hz and its depth in cents.
    pub vibrato: Option<(f64, f64)>,
    pub tremolo_hz: Option<f64>,
}

record! {
    struct ToneRow {
        sound: Sound = "Sound",
        layer: u8 = "Layer",
        wave: Wave = "Wave",
        start: u16 = "Start_Ms",
        attack: u16 = "Attack_Ms",
        length: Option<u16> = "Length_Ms",
        hz: [f64; 3] = "Hz_",
        formant: Option<f64> = "Formant_Hz",
        gain: f64 = "Gain",
        vibrato_hz: Option<f64> = "Vibrato_Hz",
        vibrato_cents: Option<f64> = "Vibrato_Cents",
        tremolo_hz: Option<f64> = "Tremolo_Hz",
    }
}

pub(super) type Sounds = BTreeMap<Sound, Vec<Tone>>;

pub(super) fn load<'a>(reader: &'a Reader<'a>, floors: Option<&Floors>) -> Option<Sounds> {
    let table = reader.table("sounds.csv").keyed("Layer", |row: &ToneRow| (row.sound, row.layer));
    let mut sounds = Sounds::new();
    for row in table.iter() {
        sounds.entry(row.sound).or_default().push(tone(row));
    }
    table.whole()?;
    let beds = floors?.zones().iter().map(|zone| Sound::Bed(zone.number));
    for sound in beds.chain(MoveSound::ALL.map(Sound::Move)).chain(Cue::ALL.map(Sound::Cue)) {
        table.require(sounds.contains_key(&sound), format_args!("there is no row for {sound}"));
    }
    Some(sounds)
}

fn tone(row: &Row<ToneRow>) -> Tone {
    let ToneRow { wave, start, attack, length, hz, formant, gain, tremolo_hz, .. } = **row;
    for (column, hz) in ["Hz_1", "Hz_2", "Hz_3", "Formant_Hz"].into_iter().zip(hz.into_iter().chain(formant))
    {
        require_audible(row, column, hz);
    }
    let is_bed = matches!(row.sound, Sound::Bed(_));
    row.require(is_bed == length.is_none(), "Length_Ms", "a zone's bed has none; every other sound has one");
    row.require(length.is_none_or(|length| attack < length), "Attack_Ms", "must be below the length");
    row.require(gain > 0.0 && gain <= 1.0, "Gain", "expected above 0 and at most 1");
    let paired = row.vibrato_hz.is_some() == row.vibrato_cents.is_some();
    row.require(paired, "Vibrato_Cents", "a vibrato has both a rate and a depth");
    let vibrato = row.vibrato_hz.zip(row.vibrato_cents);
    Tone { wave, start, attack, length, hz, formant, gain, vibrato, tremolo_hz }
}

pub(super) fn require_audible<T>(row: &Row<T>, column: &str, hz: f64) {
    let reason = format_args!("expected {} to {}", AUDIBLE_HZ.start(), AUDIBLE_HZ.end());
    row.require(AUDIBLE_HZ.contains(&hz), column, reason);
}

impl Codex {
    pub fn sound(&self, sound: Sound) -> &[Tone] {
        self.sounds.get(&sound).map_or(&[], Vec::as_slice)
    }
}
