//! The little language in which the codex draws a shape. `docs/art.md` lists its words.

use std::f32::consts::{FRAC_PI_2, TAU};

use anyhow::{Context, Result, bail};

use crate::glyphs::Glyphs;
use crate::raster::noise::Scatter;
use crate::raster::{Limb, Point, Shape, mix, toward};

/// Reads strokes separated by `;`. Those after the word `cut` are carved out of those before it.
pub fn parse(text: &str, glyphs: &Glyphs) -> Result<Shape> {
    let draw = |strokes: &str| {
        strokes.split(';').map(str::trim).try_fold(Shape::default(), |drawn, stroke| {
            apply(stroke, drawn, glyphs).with_context(|| format!("cannot draw `{stroke}`"))
        })
    };
    match text.split_once("; cut;") {
        Some((solid, hole)) => Ok(draw(solid)?.without(draw(hole)?)),
        None => draw(text),
    }
}

/// Adds one stroke to what is `drawn`, or multiplies what is drawn.
fn apply(stroke: &str, drawn: Shape, glyphs: &Glyphs) -> Result<Shape> {
    let (words, path) = stroke.split_at(stroke.find('M').unwrap_or(stroke.len()));
    let mut words = words.split_whitespace();
    let Some(verb) = words.next() else { return Ok(drawn + Shape::path(path)) };
    let name = if verb == "glyph" { words.next().unwrap_or_default() } else { "" };
    let numbers = words
        .map(|word| word.parse().with_context(|| format!("`{word}` is not a number")))
        .collect::<Result<Vec<f32>>>()?;
    let copies = |count: f32, place: &dyn Fn(Shape, f32) -> Shape| -> Shape {
        (1..count as usize).map(|copy| place(drawn.clone(), copy as f32)).sum()
    };
    let added = match (verb, &numbers[..]) {
        ("line", &[width]) => Shape::path(path).stroked(width),
        ("dashes", &[width, dash, gap]) => Shape::path(path).stroked(width).dashed(dash, gap),
        ("oval", &[x, y, across, down, ref tilt @ ..]) => Shape::ellipse((x, y), (across, down), angle(tilt)),
        ("ring", &[x, y, across, down, width]) => Shape::ellipse((x, y), (across, down), 0.0).stroked(width),
        ("glyph", &[x, y, size, ref tilt @ ..]) => {
            glyphs.centred(name, size)?.turned(angle(tilt)).moved((x, y))
        }
        ("limb", &[x, y, heading, length, radius, curl, ref wave @ ..]) => {
            Limb::new((x, y), heading.to_radians(), length, radius)
                .curl(curl.to_radians())
                .wave(angle(wave))
                .shape()
        }
        ("tube", joints) if joints.len() >= 6 && joints.len() % 3 == 0 => tube(joints.as_chunks().0),
        ("tatters", &[x0, y0, x1, y1, count, depth]) => tatters((x0, y0), (x1, y1), count as usize, depth),
        ("mirror", &[axis]) => drawn.clone().mirrored(axis),
        ("flip", &[axis]) => drawn.clone().stretched(1.0, -1.0).moved((0.0, 2.0 * axis)),
        ("transpose", []) => drawn.clone().transformed("matrix(0 1 1 0 0 0)"),
        ("repeat", &[count, x, y]) => copies(count, &|shape, copy| shape.moved((x * copy, y * copy))),
        ("around", &[count, x, y]) => {
            copies(count, &|shape, copy| shape.moved((-x, -y)).turned(TAU * copy / count).moved((x, y)))
        }
        ("fan", &[count, turn, shrink]) => {
            copies(count, &|shape, copy| shape.turned(turn.to_radians() * copy).scaled(shrink.powf(copy)))
        }
        _ => bail!("no stroke is called `{verb}` and takes {} numbers", numbers.len()),
    };
    Ok(drawn + added)
}

/// An optional last number, from degrees to radians.
fn angle(rest: &[f32]) -> f32 {
    rest.first().map_or(0.0, |degrees| degrees.to_radians())
}

/// A smooth, round-ended body through joints of `[x, y, radius]`.
pub fn tube(joints: &[[f32; 3]]) -> Shape {
    const STEPS: usize = 8;
    let Some(last) = joints.len().checked_sub(1) else { return Shape::default() };
    let spine: Vec<[f32; 3]> = (0..=last * STEPS)
        .map(|step| {
            let (index, along) = (step / STEPS, (step % STEPS) as f32 / STEPS as f32);
            let near = [index.saturating_sub(1), index, index + 1, index + 2].map(|at| joints[at.min(last)]);
            [0, 1, 2].map(|axis| catmull_rom(near.map(|joint| joint[axis]), along))
        })
        .collect();
    let flank = |side: f32| {
        let spine = &spine;
        spine.iter().enumerate().map(move |(index, &[x, y, radius])| {
            let (behind, ahead) = (spine[index.saturating_sub(1)], spine[(index + 1).min(spine.len() - 1)]);
            let heading = (ahead[1] - behind[1]).atan2(ahead[0] - behind[0]);
            toward((x, y), heading + side * FRAC_PI_2, radius.max(0.0))
        })
    };
    let cap = |[x, y, radius]: [f32; 3]| Shape::circle((x, y), radius);
    Shape::polygon(flank(1.0).chain(flank(-1.0).rev())) + cap(joints[0]) + cap(joints[last])
}

fn catmull_rom([before, from, to, after]: [f32; 4], along: f32) -> f32 {
    let cubic = 3.0 * (from - to) + after - before;
    let square = 2.0 * before - 5.0 * from + 4.0 * to - after;
    from + 0.5 * along * (to - before + along * (square + along * cubic))
}

/// A ragged hem that hangs from the line between two points.
fn tatters(from: Point, to: Point, count: usize, depth: f32) -> Shape {
    let mut scatter = Scatter::new(count as u32);
    let on_hem = |rag: f32, drop: f32| {
        let along = rag / count as f32;
        (mix(from.0, to.0, along), mix(from.1, to.1, along) + drop)
    };
    let mut corners = vec![on_hem(0.0, -2.0)];
    for rag in (0..count).map(|rag| rag as f32) {
        corners.push(on_hem(rag + scatter.between(0.0, 0.5), depth * scatter.between(0.5, 1.0)));
        corners.push(on_hem(rag + 1.0, depth * scatter.between(0.0, 0.3)));
    }
    corners.push(on_hem(count as f32, -2.0));
    Shape::polygon(corners)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::{Bounds, Field};

    fn mask(text: &str) -> Result<Field> {
        parse(text, &serde_json::from_str(r#"{"icons": {}}"#)?)?.mask(64, 64)
    }

    #[test]
    fn a_mirror_doubles_what_came_before_it() -> Result<()> {
        let covered = mask("M4 4H10V8H4Z; mirror 20")?.bounds(|cover| cover > 0.5);
        assert_eq!(covered, Some(Bounds { left: 4, top: 4, width: 32, height: 4 }));
        Ok(())
    }

    #[test]
    fn a_cut_carves_both_lines_and_solids() -> Result<()> {
        let carved = mask("oval 32 32 30 30; cut; line 4 M32 0V64; oval 16 32 4 4")?;
        assert_eq!([carved[(32, 20)], carved[(16, 32)], carved[(46, 32)]], [0.0, 0.0, 1.0]);
        Ok(())
    }

    #[test]
    fn a_tube_passes_through_its_joints() -> Result<()> {
        let bent = mask("tube 8 56 3 32 8 3 56 56 3")?;
        assert_eq!([bent[(8, 56)], bent[(32, 8)], bent[(56, 56)], bent[(32, 40)]], [1.0, 1.0, 1.0, 0.0]);
        Ok(())
    }

    #[test]
    fn a_bad_stroke_is_quoted_in_the_error() {
        let error = mask("oval 1 2 3 4; ring 1 2").expect_err("a ring takes five numbers");
        assert_eq!(error.to_string(), "cannot draw `ring 1 2`");
    }
}
