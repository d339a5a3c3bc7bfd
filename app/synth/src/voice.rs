//! One layer of one note: a wave, through a filter and an envelope.

use std::f32::consts::{LN_2, PI, TAU};

use engine::codex::{Partial, Wave};

use crate::RATE;

/// Pitch and filter are worked out once for this many samples.
const BLOCK: usize = 32;
const SAMPLE_SECONDS: f32 = 1.0 / RATE as f32;
/// In cycles a sample. Anything higher would fold back as a false note.
const HIGHEST: f32 = 0.45;
const VIBRATO_HZ: f32 = 5.2;
/// A player holds a note straight at first.
const VIBRATO_ONSET_SECONDS: f32 = 0.45;
const DROP_SECONDS: f32 = 0.03;
const FILTER_DAMPING: f32 = 1.2;

pub struct Voice<'a> {
    partial: &'a Partial,
    hz: f32,
    held: f32,
    seconds: f32,
    level: f32,
    phase: f32,
    noise: u32,
    filter: [f32; 2],
}

impl<'a> Voice<'a> {
    /// `held` is the note's length in seconds. `seed` keeps voices from starting in step.
    pub fn new(partial: &'a Partial, hz: f32, held: f32, seed: u32) -> Self {
        let noise = seed.wrapping_mul(0x9e37_79b9) | 1;
        let (hz, phase) = (hz * partial.ratio as f32, noise as f32 / u32::MAX as f32);
        Self { partial, hz, held, seconds: 0.0, level: 0.0, phase, noise, filter: [0.0; 2] }
    }

    pub fn next_block(&mut self) -> Option<[f32; BLOCK]> {
        if self.seconds > self.held + seconds(self.partial.release) {
            return None;
        }
        self.seconds += BLOCK as f32 * SAMPLE_SECONDS;
        let (step, level) = (self.pitch() * SAMPLE_SECONDS, self.envelope());
        let gain = if step < HIGHEST { self.partial.gain as f32 } else { 0.0 };
        let mut block = [0.0; BLOCK];
        block.fill_with(|| self.wave(step.min(HIGHEST)));
        match (self.partial.wave, self.partial.brightness) {
            (Wave::Noise, _) => self.filter(&mut block, step, |_, band| band),
            // An instrument is brightest when it is loudest.
            (_, Some(brightness)) => {
                self.filter(&mut block, step * brightness as f32 * (0.4 + 0.6 * level), |low, _| low);
            }
            (_, None) => {}
        }
        let rise = (level - self.level) / BLOCK as f32;
        for sample in &mut block {
            self.level += rise;
            *sample *= self.level * gain;
        }
        Some(block)
    }

    fn envelope(&self) -> f32 {
        let Partial { attack, decay, sustain, release, .. } = *self.partial;
        let (attack, sustain) = (seconds(attack), sustain as f32);
        let risen = (self.seconds.min(self.held) / attack).min(1.0);
        let decayed = sustain + (1.0 - sustain) * (-(self.seconds - attack).max(0.0) / seconds(decay)).exp();
        let released = ((self.seconds - self.held) / seconds(release)).clamp(0.0, 1.0);
        risen * decayed * (1.0 - released).powi(2)
    }

    fn pitch(&self) -> f32 {
        let vibrato = self.partial.vibrato_cents.map_or(0.0, |cents| {
            let depth = cents as f32 / 1200.0 * LN_2 * (self.seconds / VIBRATO_ONSET_SECONDS).min(1.0);
            depth * (TAU * VIBRATO_HZ * self.seconds).sin()
        });
        let struck =
            self.partial.drop.map_or(0.0, |drop| (drop as f32 - 1.0) * (-self.seconds / DROP_SECONDS).exp());
        self.hz * (1.0 + vibrato + struck)
    }

    fn wave(&mut self, step: f32) -> f32 {
        self.phase = (self.phase + step).fract();
        match self.partial.wave {
            Wave::Sine => sine(self.phase),
            Wave::Triangle => 4.0 * (self.phase - 0.5).abs() - 1.0,
            Wave::Saw => saw(self.phase, step),
            Wave::Square => saw(self.phase, step) - saw((self.phase + 0.5).fract(), step),
            Wave::Noise => {
                self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                self.noise.cast_signed() as f32 / i32::MAX as f32
            }
        }
    }

    /// A state-variable filter at `cutoff` cycles a sample. `tap` chooses its low or its band output.
    fn filter(&mut self, block: &mut [f32], cutoff: f32, tap: impl Fn(f32, f32) -> f32) {
        let warped = (PI * cutoff.min(HIGHEST)).tan();
        let scale = 1.0 / (1.0 + warped * (warped + FILTER_DAMPING));
        for sample in block {
            let [band_state, low_state] = self.filter;
            let band = scale * (band_state + warped * (*sample - low_state));
            let low = low_state + warped * band;
            self.filter = [2.0 * band - band_state, 2.0 * low - low_state];
            *sample = tap(low, band);
        }
    }
}

fn seconds(millis: u16) -> f32 {
    f32::from(millis) / 1000.0
}

/// Two parabolas, within 0.2% of a sine. WebAssembly has no instruction for the real one.
fn sine(phase: f32) -> f32 {
    let centred = 1.0 - 2.0 * phase;
    let rough = 4.0 * centred * (1.0 - centred.abs());
    rough * (0.775 + 0.225 * rough.abs())
}

/// Its jump is rounded over a sample on either side, which keeps it from aliasing.
fn saw(phase: f32, step: f32) -> f32 {
    let rounding = if phase < step {
        (1.0 - phase / step).powi(2)
    } else if phase > 1.0 - step {
        -(1.0 - (1.0 - phase) / step).powi(2)
    } else {
        0.0
    };
    2.0 * phase - 1.0 + rounding
}

#[cfg(test)]
mod tests {
    use engine::units::ParseError;

    use super::*;

    fn played(wave: Wave, sustain: f64) -> Result<Vec<f32>, ParseError> {
        let partial = Partial {
            instrument: "test".parse()?,
            layer: 1,
            wave,
            ratio: 2.0,
            gain: 0.5,
            attack: 20,
            decay: 100,
            sustain,
            release: 200,
            brightness: Some(3.0),
            vibrato_cents: None,
            drop: None,
        };
        let mut voice = Voice::new(&partial, 110.0, 1.0, 7);
        Ok(std::iter::from_fn(|| voice.next_block()).flatten().collect())
    }

    fn peak(samples: &[f32]) -> f32 {
        samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    #[test]
    fn every_pitched_wave_is_in_tune() -> Result<(), ParseError> {
        for wave in [Wave::Sine, Wave::Triangle, Wave::Saw, Wave::Square] {
            let samples = played(wave, 1.0)?;
            let cycles = samples[..RATE as usize].windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0);
            assert!((219..=221).contains(&cycles.count()), "{wave}");
        }
        Ok(())
    }

    #[test]
    fn a_note_begins_and_ends_in_silence_and_a_plucked_one_dies_while_it_is_held() -> Result<(), ParseError> {
        let (bowed, plucked) = (played(Wave::Saw, 1.0)?, played(Wave::Saw, 0.0)?);
        assert!(peak(&bowed[..4]) < 0.01 && peak(&bowed[bowed.len() - 4..]) < 0.001);
        let late = 20_000..22_000;
        assert!(peak(&bowed[late.clone()]) > 0.3 && peak(&plucked[late]) < 0.001);
        Ok(())
    }
}
