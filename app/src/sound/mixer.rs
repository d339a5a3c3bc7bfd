//! The buses, their volumes, and the ambient bed.

use engine::codex::Tone;
use wasm_bindgen::JsValue;
use web_sys::GainNode;

use super::synth::{Source, Synth};

/// The share of a sound that goes to the reverb.
const ECHO: f32 = 0.3;
const BED_FADE_SECONDS: f64 = 0.5;
/// Slow enough that a slider does not click.
const VOLUME_GLIDE_SECONDS: f64 = 0.03;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bus {
    Music,
    Effects,
    /// As loud as the effects but with no echo, which would draw a cry out.
    Cries,
    Interface,
}

/// From 0 to 1, with the master volume and the mutes already counted in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Levels {
    pub music: f32,
    pub effects: f32,
    pub interface: f32,
}

impl Levels {
    fn of(self, bus: Bus) -> f32 {
        match bus {
            Bus::Music => self.music,
            Bus::Effects | Bus::Cries => self.effects,
            Bus::Interface => self.interface,
        }
    }
}

pub struct Mixer {
    synth: Synth,
    levels: Levels,
    /// In the order of [`Bus`].
    buses: Vec<(Bus, GainNode)>,
    bed: Option<(GainNode, Vec<Source>)>,
}

impl Mixer {
    pub fn new(levels: Levels) -> Result<Self, JsValue> {
        let synth = Synth::new()?;
        let out = synth.limiter()?;
        let echo = synth.gain(ECHO, &synth.reverb(&out)?)?;
        let mut buses = Vec::new();
        for bus in [Bus::Music, Bus::Effects, Bus::Cries, Bus::Interface] {
            let gain = synth.gain(levels.of(bus), &out)?;
            if matches!(bus, Bus::Effects | Bus::Interface) {
                gain.connect_with_audio_node(&echo)?;
            }
            buses.push((bus, gain));
        }
        Ok(Self { synth, levels, buses, bed: None })
    }

    /// A browser may suspend the sound at any time, and lets only a gesture bring it back.
    pub fn resume(&self) -> Result<(), JsValue> {
        self.synth.context.resume().map(drop)
    }

    pub fn set_levels(&mut self, levels: Levels) -> Result<(), JsValue> {
        self.levels = levels;
        let now = self.synth.context.current_time();
        self.buses.iter().try_for_each(|(bus, gain)| {
            gain.gain().set_target_at_time(levels.of(*bus), now, VOLUME_GLIDE_SECONDS).map(drop)
        })
    }

    pub fn play(&self, bus: Bus, tones: &[Tone], pitch: f64) -> Result<(), JsValue> {
        if self.levels.of(bus) == 0.0 {
            return Ok(());
        }
        tones.iter().try_for_each(|tone| self.synth.play(tone, pitch, &self.buses[bus as usize].1).map(drop))
    }

    /// Fades the bed that is playing into another.
    pub fn set_bed(&mut self, tones: &[Tone]) -> Result<(), JsValue> {
        let now = self.synth.context.current_time();
        if let Some((fader, sources)) = self.bed.take() {
            fader.gain().set_target_at_time(0.0, now, BED_FADE_SECONDS)?;
            sources.iter().try_for_each(|source| source.stop_with_when(now + 6.0 * BED_FADE_SECONDS))?;
        }
        let fader = self.synth.gain(1.0, &self.buses[Bus::Music as usize].1)?;
        let mut sources = Vec::new();
        for tone in tones {
            sources.extend(self.synth.play(tone, 1.0, &fader)?);
        }
        self.bed = Some((fader, sources));
        Ok(())
    }
}
