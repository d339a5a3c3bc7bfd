//! The `Notes` cell of `notes.csv`: `D4:1.5 F4:0.5 r:2 | D3+A3:4`.

use crate::units::ParseError;

/// How far a sum of beats may stray from a bar line, as triplets written 0.33 do.
const SLACK: f64 = 0.02;
const MOST_NOTES_IN_A_CHORD: usize = 6;
const SHORTEST_BEATS: f64 = 0.125;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Note {
    /// In beats from the start of the loop.
    pub start: f64,
    pub beats: f64,
    /// In semitones, where 69 is the A of 440 Hz.
    pub pitch: u8,
}

/// The notes of a phrase, and how many bars it fills.
pub(super) fn phrase(text: &str, bar_beats: u8) -> Result<(Vec<Note>, usize), ParseError> {
    let (mut notes, mut beats, mut bars) = (Vec::new(), 1.0, 0);
    for bar in text.split('|') {
        let (opening, mut filled) = (bars as f64 * f64::from(bar_beats), 0.0);
        for word in bar.split_whitespace() {
            let malformed =
                || ParseError::new(word, "a note such as F#4:0.5, a chord such as D3+A3:4, or the rest r");
            let (chord, length) =
                word.split_once(':').map_or((word, None), |(chord, length)| (chord, Some(length)));
            if let Some(length) = length {
                beats = length.parse().ok().filter(|&beats| beats >= SHORTEST_BEATS).ok_or_else(malformed)?;
            }
            for (index, name) in chord.split('+').filter(|_| !chord.eq_ignore_ascii_case("r")).enumerate() {
                let pitch = pitch(name).filter(|_| index < MOST_NOTES_IN_A_CHORD).ok_or_else(malformed)?;
                notes.push(Note { start: opening + filled, beats, pitch });
            }
            filled += beats;
        }
        if (filled - f64::from(bar_beats)).abs() > SLACK {
            return Err(ParseError::new(bar.trim(), format!("a bar of {bar_beats} beats, not {filled}")));
        }
        bars += 1;
    }
    Ok((notes, bars))
}

fn pitch(name: &str) -> Option<u8> {
    let (letter, sharpness, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b' | b'B', octave] => (letter, -1, octave),
        _ => return None,
    };
    let step = b"C D EF G A B".iter().position(|&natural| natural == letter.to_ascii_uppercase())?;
    let octave = (b'1'..=b'7').contains(&octave).then(|| octave - b'0')?;
    (12 * (octave + 1) + step as u8).checked_add_signed(sharpness)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_holds_until_the_next_and_a_rest_only_takes_time() -> Result<(), ParseError> {
        let (notes, bars) = phrase("A4:0.5 Bb4 r:2 | c4+F#4:3", 3)?;
        let notes: Vec<_> = notes.iter().map(|note| (note.start, note.beats, note.pitch)).collect();
        assert_eq!((notes, bars), (vec![(0.0, 0.5, 69), (0.5, 0.5, 70), (3.0, 3.0, 60), (3.0, 3.0, 66)], 2));
        Ok(())
    }

    #[test]
    fn what_is_wrong_is_quoted() {
        for (text, quoted) in [
            ("A4:4 | B4:3", "B4:3"),
            ("H4:4", "H4:4"),
            ("A4:NaN", "A4:NaN"),
            ("A4:inf", "A4:inf"),
            ("A9:4", "A9:4"),
        ] {
            assert!(phrase(text, 4).is_err_and(|error| error.to_string().contains(quoted)), "{text}");
        }
    }
}
