//! Renders a theme to samples. The browser loops them, and `herumon codex music` measures them.
//!
//! A note that rings past the end of the loop is added to its start, so the loop has no seam.

mod voice;

use std::f32::consts::FRAC_PI_2;

use engine::codex::Score;
use voice::Voice;

/// In samples a second. The instruments are dark enough to need no more.
pub const RATE: u32 = 24_000;

/// One loop of a theme: the left channel and the right.
pub struct Loop(pub [Vec<f32>; 2]);

impl Loop {
    pub fn silent(score: &Score) -> Self {
        let frames = (score.seconds() * f64::from(RATE)).round() as usize;
        Self([vec![0.0; frames], vec![0.0; frames]])
    }

    pub fn of(score: &Score) -> Self {
        let mut whole = Self::silent(score);
        whole.render(score).for_each(drop);
        whole
    }

    /// Adds one layer of one note at each step, so that a page can draw its frames in between.
    pub fn render<'a>(&'a mut self, score: &'a Score) -> impl Iterator<Item = ()> + 'a {
        let notes = score.parts.iter().flat_map(|part| part.notes.iter().map(move |note| (part, note)));
        let layers =
            notes.flat_map(|(part, note)| part.instrument.iter().map(move |partial| (part, note, partial)));
        (0..).zip(layers).map(|(seed, (part, note, partial))| {
            let hz = 440.0 * ((f32::from(note.pitch) - 69.0) / 12.0).exp2();
            let voice = Voice::new(partial, hz, (note.beats * score.beat_seconds) as f32, seed);
            let (right, left) = (part.pan as f32 * FRAC_PI_2).sin_cos();
            let start = (note.start * score.beat_seconds * f64::from(RATE)) as usize;
            self.add(voice, start, [left, right].map(|side| side * part.gain as f32));
        })
    }

    fn add(&mut self, mut voice: Voice, start: usize, [to_left, to_right]: [f32; 2]) {
        let [left, right] = &mut self.0;
        let mut frame = start;
        while let Some(block) = voice.next_block() {
            for sample in block {
                if frame >= left.len() {
                    frame = 0;
                }
                left[frame] += sample * to_left;
                right[frame] += sample * to_right;
                frame += 1;
            }
        }
    }
}
