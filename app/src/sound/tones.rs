//! Turns a [`Tone`] into Web Audio nodes. Everything is scheduled ahead, so no script runs meanwhile.

use engine::codex::{Tone, Wave};
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::{
    AudioBuffer, AudioContext, AudioNode, AudioParam, AudioScheduledSourceNode, BiquadFilterNode,
    BiquadFilterType, GainNode, OscillatorType,
};

use crate::browser::random;

const NOISE_SECONDS: f32 = 3.0;
const REVERB_SECONDS: f32 = 1.4;
/// The share of its peak that a tone has left just before it ends.
const TAIL: f32 = 0.06;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = AudioNode)]
    type ConvolverNode;
    #[wasm_bindgen(constructor, catch)]
    fn new(context: &AudioContext) -> Result<ConvolverNode, JsValue>;
    #[wasm_bindgen(method, setter)]
    fn set_buffer(this: &ConvolverNode, buffer: &AudioBuffer);

    #[wasm_bindgen(extends = AudioNode)]
    type DynamicsCompressorNode;
    #[wasm_bindgen(constructor, catch)]
    fn new(context: &AudioContext) -> Result<DynamicsCompressorNode, JsValue>;
}

pub type Source = AudioScheduledSourceNode;

pub struct Synth {
    pub context: AudioContext,
    noise: AudioBuffer,
}

impl Synth {
    pub fn new() -> Result<Self, JsValue> {
        let context = AudioContext::new()?;
        Ok(Self { noise: noise(&context, 1, NOISE_SECONDS, |_| 1.0)?, context })
    }

    pub fn gain(&self, level: f32, into: &AudioNode) -> Result<GainNode, JsValue> {
        let gain = self.context.create_gain()?;
        gain.gain().set_value(level);
        gain.connect_with_audio_node(into)?;
        Ok(gain)
    }

    /// The output node, which keeps simultaneous sounds from clipping.
    pub fn limiter(&self) -> Result<AudioNode, JsValue> {
        let limiter = DynamicsCompressorNode::new(&self.context)?;
        limiter.connect_with_audio_node(&self.context.destination())?;
        Ok(limiter.into())
    }

    /// The echo of a stone hall.
    pub fn reverb(&self, into: &AudioNode) -> Result<AudioNode, JsValue> {
        let reverb = ConvolverNode::new(&self.context)?;
        reverb.set_buffer(&noise(&self.context, 2, REVERB_SECONDS, |share| (1.0 - share).powi(4))?);
        reverb.connect_with_audio_node(into)?;
        Ok(reverb.into())
    }

    /// Starts a tone, its pitch multiplied by `pitch`. Answers the sources that an endless one runs on.
    pub fn play(&self, tone: &Tone, pitch: f64, into: &AudioNode) -> Result<Vec<Source>, JsValue> {
        let start = self.context.current_time() + seconds(tone.start);
        let end = tone.length.map(|length| start + seconds(length));
        let mut sources = Vec::new();

        let mut inlet: AudioNode = self.envelope(tone, start, end, into)?.into();
        if let Some(rate) = tone.tremolo_hz {
            let tremolo = self.gain(0.55, &inlet)?;
            sources.push(self.sway(&tremolo.gain(), rate, 0.45)?);
            inlet = tremolo.into();
        }
        if let Some(formant) = tone.formant {
            let filter = self.filter(BiquadFilterType::Lowpass, 7.0, &inlet)?;
            filter.frequency().set_value(formant as f32);
            inlet = filter.into();
        }
        let (source, frequency, detune) = self.source(tone.wave, &inlet)?;
        sources.push(source);
        if let Some((rate, cents)) = tone.vibrato {
            sources.push(self.sway(&detune, rate, cents)?);
        }

        let [first, middle, last] = tone.hz.map(|hz| (hz * pitch) as f32);
        frequency.set_value_at_time(first, start)?;
        if let Some(end) = end {
            frequency.exponential_ramp_to_value_at_time(middle, start.midpoint(end))?;
            frequency.exponential_ramp_to_value_at_time(last, end)?;
        }
        for source in &sources {
            source.start_with_when(start)?;
            end.map_or(Ok(()), |end| source.stop_with_when(end))?;
        }
        Ok(sources)
    }

    fn envelope(
        &self,
        tone: &Tone,
        start: f64,
        end: Option<f64>,
        into: &AudioNode,
    ) -> Result<GainNode, JsValue> {
        let envelope = self.gain(0.0, into)?;
        let (level, peak, peak_at) = (envelope.gain(), tone.gain as f32, start + seconds(tone.attack));
        level.set_value_at_time(0.0, start)?;
        level.linear_ramp_to_value_at_time(peak, peak_at)?;
        if let Some(end) = end {
            level.exponential_ramp_to_value_at_time(peak * TAIL, end - (end - peak_at) / 8.0)?;
            level.linear_ramp_to_value_at_time(0.0, end)?;
        }
        Ok(envelope)
    }

    /// A source, with the frequency and the detuning that steer its pitch.
    fn source(&self, wave: Wave, into: &AudioNode) -> Result<(Source, AudioParam, AudioParam), JsValue> {
        let shape = match wave {
            Wave::Sine => OscillatorType::Sine,
            Wave::Triangle => OscillatorType::Triangle,
            Wave::Square => OscillatorType::Square,
            Wave::Saw => OscillatorType::Sawtooth,
            Wave::Noise => {
                let band = self.filter(BiquadFilterType::Bandpass, 1.2, into)?;
                let noise = self.context.create_buffer_source()?;
                noise.set_buffer(Some(&self.noise));
                noise.set_loop(true);
                noise.connect_with_audio_node(&band)?;
                return Ok((noise.into(), band.frequency(), band.detune()));
            }
        };
        let oscillator = self.context.create_oscillator()?;
        oscillator.set_type(shape);
        oscillator.connect_with_audio_node(into)?;
        let (frequency, detune) = (oscillator.frequency(), oscillator.detune());
        Ok((oscillator.into(), frequency, detune))
    }

    fn filter(&self, kind: BiquadFilterType, q: f32, into: &AudioNode) -> Result<BiquadFilterNode, JsValue> {
        let filter = self.context.create_biquad_filter()?;
        filter.set_type(kind);
        filter.q().set_value(q);
        filter.connect_with_audio_node(into)?;
        Ok(filter)
    }

    /// A slow wave that moves `param` by `depth` either way.
    fn sway(&self, param: &AudioParam, rate: f64, depth: f64) -> Result<Source, JsValue> {
        let (wave, reach) = (self.context.create_oscillator()?, self.context.create_gain()?);
        wave.frequency().set_value(rate as f32);
        reach.gain().set_value(depth as f32);
        wave.connect_with_audio_node(&reach)?.connect_with_audio_param(param)?;
        Ok(wave.into())
    }
}

fn seconds(millis: u16) -> f64 {
    f64::from(millis) / 1000.0
}

/// Noise tilted towards the bass, so that a low band is as loud as a high one. `shape` gives its
/// loudness at each share of its length.
fn noise(
    context: &AudioContext,
    channels: u8,
    seconds: f32,
    shape: fn(f32) -> f32,
) -> Result<AudioBuffer, JsValue> {
    let frames = (context.sample_rate() * seconds) as u32;
    let buffer = context.create_buffer(channels.into(), frames, context.sample_rate())?;
    for channel in 0..channels {
        let mut bass = 0.0;
        let sample = |frame| {
            let white = random() as f32 * 2.0 - 1.0;
            bass = 0.97 * bass + 0.2 * white;
            (bass + 0.6 * white) * shape(frame as f32 / frames as f32)
        };
        buffer.copy_to_channel(&(0..frames).map(sample).collect::<Vec<_>>(), channel.into())?;
    }
    Ok(buffer)
}
