//! `voices.csv`, and the cries that are derived from it.
//!
//! The first type gives a creature its timbre, the line its tune, and the stage its size. So a
//! family sounds related, and grows deeper and longer as it advances.

use super::sheet::{Reader, record};
use super::sounds::require_audible;
use super::{BossRow, Codex, Form, Tone, Wave};
use crate::dice::Dice;
use crate::units::{Stage, Type};

/// No cry outlasts this, so that a scene may wait for one.
pub const LONGEST_CRY_MS: u16 = 1200;
const MOST_SYLLABLES: u8 = 6;

record! {
    pub(super) struct Voice {
        kind: Type = "Type",
        wave: Wave = "Wave",
        hz: f64 = "Hz",
        formant: f64 = "Formant_Hz",
        syllables: u8 = "Syllables",
        /// How far a syllable may bend, in octaves.
        bend: f64 = "Bend",
        /// The share of the voice that is air.
        breath: f64 = "Breath",
        vibrato_hz: f64 = "Vibrato_Hz",
        vibrato_cents: f64 = "Vibrato_Cents",
        rasp_hz: Option<f64> = "Rasp_Hz",
    }
}

pub(super) fn load<'a>(reader: &'a Reader<'a>) -> Option<Vec<Voice>> {
    let table = reader.table("voices.csv").covering("Type", Type::ALL, |voice: &Voice| voice.kind);
    for voice in table.iter() {
        require_audible(voice, "Hz", voice.hz);
        require_audible(voice, "Formant_Hz", voice.formant);
        let counted = (1..=MOST_SYLLABLES).contains(&voice.syllables);
        voice.require(counted, "Syllables", format_args!("expected 1 to {MOST_SYLLABLES}"));
        voice.require(voice.bend <= 2.0, "Bend", "expected at most 2");
        voice.require(voice.breath <= 1.0, "Breath", "expected at most 1");
    }
    table.into_values()
}

impl Codex {
    pub fn cry(&self, form: &Form) -> Vec<Tone> {
        self.compose(form.id.line.index() as u64, form.primary, form.secondary, form.stage)
    }

    /// A boss keeps its cry when it is met again.
    pub fn boss_cry(&self, boss: &BossRow) -> Vec<Tone> {
        let tune = boss.id.bytes().fold(0_u64, |tune, byte| tune.rotate_left(8) ^ u64::from(byte));
        self.compose(tune, boss.primary, boss.secondary, Stage::MAX)
    }

    fn compose(&self, tune: u64, primary: Type, secondary: Option<Type>, stage: Stage) -> Vec<Tone> {
        let mut dice = Dice::keyed([0; 32], tune);
        let mut sway = move || dice.unit() * 2.0 - 1.0;
        let voice = &self.voices[primary.index()];
        let undertone = &self.voices[secondary.unwrap_or(primary).index()];
        let growth = stage.index() as f64 / Stage::MAX.index() as f64;

        let root = voice.hz * (0.45 * sway() + 0.6 - 1.2 * growth).exp2();
        let formant = voice.formant * (0.4 * sway() - 0.5 * growth).exp2();
        let whole = f64::from(LONGEST_CRY_MS) * (0.45 + 0.45 * growth) * (1.0 + 0.1 * sway());
        let count = voice.syllables + u8::from(sway() > 0.0);
        // The last syllable is drawn out.
        let shares: Vec<f64> =
            (1..=count).map(|number| if number == count { 2.2 } else { 1.0 } + 0.4 * sway()).collect();
        let beat = whole / shares.iter().sum::<f64>();

        let mut tones = Vec::new();
        let mut start = 0;
        for share in shares {
            let length = (share * beat) as u16;
            let note = root * (0.25 * sway()).exp2();
            let hz = [-0.3, 0.4, -0.5].map(|arch| note * (voice.bend * (arch + 0.6 * sway())).exp2());
            let throat = Tone {
                wave: voice.wave,
                start,
                attack: length / 3,
                length: Some(length),
                hz,
                formant: Some(formant),
                gain: 0.4,
                vibrato: Some((voice.vibrato_hz, voice.vibrato_cents)),
                tremolo_hz: voice.rasp_hz,
            };
            let chest = Tone {
                wave: undertone.wave,
                hz: hz.map(|hz| hz * 0.505),
                gain: 0.08 + 0.24 * growth,
                tremolo_hz: undertone.rasp_hz,
                ..throat
            };
            let air = hz.map(|hz| formant * hz / root);
            let breath = Tone { wave: Wave::Noise, hz: air, formant: None, gain: voice.breath, ..throat };
            tones.extend([throat, chest, breath]);
            start += length;
        }
        tones
    }
}
