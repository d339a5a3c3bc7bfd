//! `herumon codex music`: renders the themes offline, to be measured and listened to.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use ebur128::{EbuR128, Mode};
use engine::codex::Presentation;
use hound::{SampleFormat, WavSpec, WavWriter};
use service::codex;
use synth::{Loop, RATE};

use super::say;

pub fn render(folder: Option<&Path>, out: Option<&Path>) -> Result<()> {
    let presentation = Presentation::load(&crate::embedded::codex_or(folder)?).map_err(codex::list_faults)?;
    say("theme     seconds   LUFS   peak   seam");
    for (track, score) in presentation.scores() {
        let Loop(channels) = Loop::of(score);
        let mut meter = EbuR128::new(2, RATE, Mode::I)?;
        meter.add_frames_planar_f32(&channels.each_ref().map(Vec::as_slice))?;
        let peak = channels.iter().flatten().fold(0.0, |peak, sample| sample.abs().max(peak));
        let seam = channels.iter().map(|samples| seam(samples)).fold(0.0, f32::max);
        let (name, seconds, loudness) = (track.to_string(), score.seconds(), meter.loudness_global()?);
        say(format_args!("{name:9} {seconds:7.1} {loudness:6.1} {peak:6.2} {seam:6.2}"));
        if let Some(out) = out {
            let file = out.join(format!("{track}.wav"));
            write(&channels, out, &file).with_context(|| format!("cannot write {}", file.display()))?;
        }
    }
    Ok(())
}

/// The step from the last sample back to the first, over the largest within 10 ms of it. A click is over 1.
fn seam(samples: &[f32]) -> f32 {
    let near = RATE as usize / 100;
    let (end, start) = (&samples[samples.len() - near..], &samples[..near]);
    let steps = end.windows(2).chain(start.windows(2)).map(|pair| (pair[1] - pair[0]).abs());
    (start[0] - end[near - 1]).abs() / steps.fold(f32::EPSILON, f32::max)
}

fn write([left, right]: &[Vec<f32>; 2], folder: &Path, file: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let spec =
        WavSpec { channels: 2, sample_rate: RATE, bits_per_sample: 32, sample_format: SampleFormat::Float };
    let mut wav = WavWriter::create(file, spec)?;
    left.iter()
        .zip(right)
        .flat_map(|(&left, &right)| [left, right])
        .try_for_each(|sample| wav.write_sample(sample))?;
    Ok(wav.finalize()?)
}
