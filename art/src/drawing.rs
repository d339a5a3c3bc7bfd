//! The little language that tables draw their shapes in. `docs/designers/art.md` lists its strokes.

use std::f32::consts::FRAC_PI_2;

use anyhow::{Context, Result, bail, ensure};

use crate::glyphs::Glyphs;
use crate::raster::noise::Scatter;
use crate::raster::{Limb, Point, Shape, distance, mix, toward};

/// Draws strokes that are separated by semicolons. Those after a `cut` are carved out of those before it.
pub fn draw(drawing: &str, glyphs: &Glyphs) -> Result<Shape> {
    if let Some((solid, hole)) = drawing.split_once("; cut;") {
        return Ok(draw(solid, glyphs)?.without(draw(hole, glyphs)?));
    }
    drawing.split(';').map(str::trim).try_fold(Shape::default(), |drawn, text| {
        extended(drawn, text, glyphs).with_context(|| format!("cannot draw `{text}`"))
    })
}

/// Adds a stroke to what is `drawn`. Modifiers with no stroke after them change all of it instead.
fn extended(drawn: Shape, text: &str, glyphs: &Glyphs) -> Result<Shape> {
    match text.strip_suffix(':') {
        Some(modifiers) => {
            modifiers.rsplit(':').try_fold(drawn, |shape, modifier| modified(modifier.trim(), shape))
        }
        None => Ok(drawn + stroke(text, glyphs)?),
    }
}

/// Numbers with commas or spaces between them.
pub fn numbers(text: &str) -> Result<Vec<f32>> {
    let number = |word: &str| {
        let finite = word.parse().ok().filter(|number: &f32| number.is_finite());
        finite.with_context(|| format!("`{word}` is not a number"))
    };
    text.split([',', ' ']).filter(|word| !word.is_empty()).map(number).collect()
}

fn stroke(text: &str, glyphs: &Glyphs) -> Result<Shape> {
    if let Some((modifier, inner)) = text.split_once(':') {
        return modified(modifier, stroke(inner.trim(), glyphs)?);
    }
    let (verb, rest) = first_word(text);
    match verb {
        "path" => Ok(Shape::path(rest)),
        "glyph" => glyphs.centred(rest, 100.0),
        _ => solid(verb, &numbers(rest)?),
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

fn modified(modifier: &str, shape: Shape) -> Result<Shape> {
    let (verb, rest) = first_word(modifier);
    Ok(match (verb, &numbers(rest)?[..]) {
        ("at", &[x, y, turn, scale]) => shape.scaled(scale).turned(turn.to_radians()).moved((x, y)),
        ("both", &[axis]) => shape.clone().mirrored(axis) + shape,
        ("line", &[width]) => shape.stroked(width),
        ("dashes", &[width, dash, gap]) => shape.stroked(width).dashed(dash, gap),
        ("repeat", &[count, x, y, turn, scale]) => (0..count as u8)
            .map(f32::from)
            .map(|nth| {
                shape
                    .clone()
                    .scaled(scale.powf(nth))
                    .turned(turn.to_radians() * nth)
                    .moved((x * nth, y * nth))
            })
            .sum(),
        _ => bail!("`{verb}` is no modifier, or has the wrong count of numbers"),
    })
}

fn solid(verb: &str, values: &[f32]) -> Result<Shape> {
    Ok(match (verb, values) {
        ("oval", &[x, y, across, down, tilt]) => Shape::ellipse((x, y), (across, down), tilt.to_radians()),
        ("leaf", &[x, y, angle, length, width]) => {
            let belly = length * 0.6;
            let outline = format!("M0 0Q{belly} {} {length} 0Q{belly} {} 0 0", width * -2.0, width * 1.6);
            Shape::path(&outline).turned(angle.to_radians()).moved((x, y))
        }
        ("spike", &[x, y, angle, length, radius, curl]) => {
            Limb::new((x, y), angle.to_radians(), length, radius).curl(curl.to_radians()).shape()
        }
        ("whip", &[x, y, angle, length, radius, curl, wave]) => {
            Limb::new((x, y), angle.to_radians(), length, radius).curl(curl.to_radians()).wave(wave).shape()
        }
        ("tatters", &[x0, y0, x1, y1, count, depth]) => tatters((x0, y0), (x1, y1), count as u8, depth),
        ("tube", knots) => tube(&parse_knots(knots)?),
        ("leg", knots) => {
            // Each bone thins toward a thicker joint.
            let bone = |ends: &[Knot]| link(ends[0], Knot { radius: ends[1].radius * 0.62, ..ends[1] });
            Shape::path(&parse_knots(knots)?.windows(2).map(bone).collect::<String>())
        }
        ("rings", &[gap, start, ref knots @ ..]) => stations(&spline(&parse_knots(knots)?), gap, start)
            .map(|(knot, heading)| Shape::ellipse(knot.centre, (gap * 0.34, knot.radius * 1.08), heading))
            .sum(),
        ("fringe", &[gap, angle, length, radius, curl, ref knots @ ..]) => {
            stations(&spline(&parse_knots(knots)?), gap, 0.0)
                .map(|(knot, heading)| {
                    let spike =
                        Limb::new(knot.centre, heading + angle.to_radians(), knot.radius * length, radius);
                    spike.curl(curl.to_radians()).shape()
                })
                .sum()
        }
        _ => bail!("`{verb}` is no stroke, or has the wrong count of numbers"),
    })
}

/// A ragged hem that hangs from the line between two points.
fn tatters(from: Point, to: Point, count: u8, depth: f32) -> Shape {
    let mut scatter = Scatter::new(count.into());
    let on_hem = |rag: f32, drop: f32| {
        let along = rag / f32::from(count.max(1));
        (mix(from.0, to.0, along), mix(from.1, to.1, along) + drop)
    };
    let mut corners = vec![on_hem(0.0, -2.0)];
    for rag in (0..count).map(f32::from) {
        corners.push(on_hem(rag + scatter.between(0.0, 0.5), depth * scatter.between(0.5, 1.0)));
        corners.push(on_hem(rag + 1.0, depth * scatter.between(0.0, 0.3)));
    }
    corners.push(on_hem(count.into(), -2.0));
    Shape::polygon(corners)
}

/// A smooth, round-ended body through the knots.
pub fn tube(knots: &[Knot]) -> Shape {
    Shape::path(&spline(knots).windows(2).map(|ends| link(ends[0], ends[1])).collect::<String>())
}

/// A point on a tube's centre line, and the tube's radius there.
#[derive(Clone, Copy)]
pub struct Knot {
    pub centre: Point,
    pub radius: f32,
}

fn parse_knots(values: &[f32]) -> Result<Vec<Knot>> {
    let (triples, spare) = values.as_chunks();
    ensure!(triples.len() >= 2 && spare.is_empty(), "it needs two or more knots of x,y,radius");
    Ok(triples.iter().map(|&[x, y, radius]| Knot { centre: (x, y), radius }).collect())
}

/// Closely spaced knots on a Catmull-Rom curve through the given ones.
fn spline(knots: &[Knot]) -> Vec<Knot> {
    const STEPS: usize = 12;
    let Some(last) = knots.len().checked_sub(1) else { return Vec::new() };
    let knot = |step: usize| {
        let (span, along) = (step / STEPS, (step % STEPS) as f32 / STEPS as f32);
        let around = [span.saturating_sub(1), span, span + 1, span + 2].map(|index| knots[index.min(last)]);
        let blend = |read: fn(Knot) -> f32| catmull_rom(around.map(read), along);
        let centre = (blend(|knot| knot.centre.0), blend(|knot| knot.centre.1));
        Knot { centre, radius: blend(|knot| knot.radius).max(0.3) }
    };
    (0..=last * STEPS).map(knot).collect()
}

fn catmull_rom([before, from, to, after]: [f32; 4], along: f32) -> f32 {
    let (leaving, arriving) = ((to - before) / 2.0 - (to - from), (after - from) / 2.0 - (to - from));
    mix(from, to, along) + along * (1.0 - along) * mix(leaving, -arriving, along)
}

fn heading(from: Knot, to: Knot) -> f32 {
    (to.centre.1 - from.centre.1).atan2(to.centre.0 - from.centre.0)
}

/// Path data for a capsule. All run clockwise, so that they merge where they overlap.
fn link(from: Knot, to: Knot) -> String {
    let left = heading(from, to) - FRAC_PI_2;
    let edge = |knot: Knot, side: f32| {
        let (x, y) = toward(knot.centre, left, knot.radius * side);
        format!("{x:.1} {y:.1}")
    };
    let cap = |knot: Knot, side: f32| format!("L{}A1 1 0 0 1 {}", edge(knot, side), edge(knot, -side));
    format!("M{}{}{}Z", edge(from, 1.0), cap(to, 1.0), cap(from, -1.0))
}

/// A knot and its heading every `gap` along the curve, the first after `start`.
fn stations(curve: &[Knot], gap: f32, start: f32) -> impl Iterator<Item = (Knot, f32)> {
    let mut owed = start;
    curve.windows(2).filter_map(move |ends| {
        let (from, to) = (ends[0], ends[1]);
        let length = distance(from.centre, to.centre);
        owed -= length;
        (owed < 0.0).then(|| {
            let centre = toward(to.centre, heading(from, to), owed.max(-length));
            owed += gap;
            (Knot { centre, ..from }, heading(from, to))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tube_passes_through_its_knots_without_holes() -> Result<()> {
        let mask = solid("tube", &numbers("10,50,4 50,14,10 90,50,4")?)?.mask(100, 64)?;
        assert!([(10, 50), (50, 14), (50, 21), (89, 50)].iter().all(|&at| mask[at] > 0.99));
        assert_eq!(mask[(50, 50)], 0.0);
        Ok(())
    }

    #[test]
    fn a_repeat_steps_each_copy_along() -> Result<()> {
        let dots = modified("repeat 3 20,0 0 1", Shape::circle((10.0, 8.0), 4.0))?.mask(80, 16)?;
        assert_eq!([10, 20, 30, 50, 70].map(|x| dots[(x, 8)]), [1.0, 0.0, 1.0, 1.0, 0.0]);
        Ok(())
    }

    fn drawn(drawing: &str) -> Result<crate::raster::Field> {
        draw(drawing, &serde_json::from_str(r#"{"icons": {}}"#)?)?.mask(64, 64)
    }

    #[test]
    fn a_modifier_on_its_own_changes_everything_before_it() -> Result<()> {
        let mask = drawn("oval 8,8,3,3,0; oval 8,24,3,3,0; both 32:; oval 8,40,3,3,0")?;
        assert_eq!([8, 24, 40].map(|y| mask[(56, y)]), [1.0, 1.0, 0.0]);
        Ok(())
    }

    #[test]
    fn a_cut_carves_both_lines_and_solids() -> Result<()> {
        let mask = drawn("oval 32,32,30,30,0; cut; line 4: path M32 0V64; oval 16,32,4,4,0")?;
        assert_eq!([mask[(32, 20)], mask[(16, 32)], mask[(46, 32)]], [0.0, 0.0, 1.0]);
        Ok(())
    }

    #[test]
    fn a_stroke_with_numbers_missing_is_refused() {
        assert!(solid("oval", &[1.0, 2.0]).is_err());
        assert!(solid("tube", &[1.0, 2.0, 3.0, 4.0]).is_err());
    }
}
