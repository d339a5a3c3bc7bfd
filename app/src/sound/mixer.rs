//! The buses, their volumes, the ambient bed and the theme.

use engine::codex::Tone;
use wasm_bindgen::JsValue;
use web_sys::{AudioBuffer, GainNode};

use super::tones::{Source, Synth};

/// The share of a sound that goes to the reverb.
const ECHO: f32 = 0.3;
/// In which a bed or a theme goes about two thirds of the way in or out.
const FADE_SECONDS: f64 = 0.45;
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
    bed: Option<Endless>,
    theme: Option<Endless>,
}

/// Sources that play until they are faded out.
struct Endless {
    fader: GainNode,
    sources: Vec<Source>,
}

impl Endless {
    fn fade_out(self, now: f64) -> Result<(), JsValue> {
        self.fader.gain().set_target_at_time(0.0, now, FADE_SECONDS)?;
        self.sources.iter().try_for_each(|source| source.stop_with_when(now + 7.0 * FADE_SECONDS))
    }
}

impl Mixer {
    pub fn new(levels: Levels) -> Result<Self, JsValue> {
        let synth = Synth::new()?;
        let out = synth.limiter()?;
        let echo = synth.gain(ECHO, &synth.reverb(&out)?)?;
        let mut buses = Vec::new();
        for bus in [Bus::Music, Bus::Effects, Bus::Cries, Bus::Interface] {
            let gain = synth.gain(levels.of(bus), &out)?;
            if bus != Bus::Cries {
                gain.connect_with_audio_node(&echo)?;
            }
            buses.push((bus, gain));
        }
        Ok(Self { synth, levels, buses, bed: None, theme: None })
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
        self.bed.take().map_or(Ok(()), |bed| bed.fade_out(now))?;
        let fader = self.synth.gain(1.0, &self.buses[Bus::Music as usize].1)?;
        let mut sources = Vec::new();
        for tone in tones {
            sources.extend(self.synth.play(tone, 1.0, &fader)?);
        }
        self.bed = Some(Endless { fader, sources });
        Ok(())
    }

    /// Fades the theme that is playing into a loop, begun so many seconds in, or into silence.
    pub fn set_theme(&mut self, next: Option<(&AudioBuffer, f64)>) -> Result<(), JsValue> {
        let now = self.synth.context.current_time();
        self.theme.take().map_or(Ok(()), |theme| theme.fade_out(now))?;
        let Some((buffer, offset)) = next else { return Ok(()) };
        let fader = self.synth.gain(0.0, &self.buses[Bus::Music as usize].1)?;
        fader.gain().set_target_at_time(1.0, now, FADE_SECONDS)?;
        let source = self.synth.context.create_buffer_source()?;
        source.set_buffer(Some(buffer));
        source.set_loop(true);
        source.connect_with_audio_node(&fader)?;
        source.start_with_when_and_grain_offset(now, offset)?;
        self.theme = Some(Endless { fader, sources: vec![source.into()] });
        Ok(())
    }

    pub fn buffer(&self, [left, right]: &[Vec<f32>; 2], rate: u32) -> Result<AudioBuffer, JsValue> {
        let buffer = self.synth.context.create_buffer(2, left.len() as u32, rate as f32)?;
        buffer.copy_to_channel(left, 0)?;
        buffer.copy_to_channel(right, 1)?;
        Ok(buffer)
    }
}
