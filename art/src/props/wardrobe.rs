//! The pieces that dolls, items and ornaments are built from, and the finishes that they come in.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::assembly::{Assembly, Coating, Part};
use crate::drawing;
use crate::figure::{Material, Palette, Surface};
use crate::glyphs::Glyphs;
use crate::raster::Rgb;
use crate::rig::{Chain, Joints};
use crate::studio::Studio;

/// Pieces that nest deeper than this can only be using each other in a circle.
const DEEPEST_NESTING: usize = 8;
const GLOW_STRENGTH: f32 = 0.9;

/// A row of `pieces.csv`: one layer of a piece, or another piece that it uses.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct PieceRow {
    piece: String,
    drawing: String,
    finish: String,
    tone: Option<f32>,
    place: String,
    /// Gaps up to about this wide become grooves rather than holes.
    grooves: Option<usize>,
    /// In the doll's square, wherever the row is placed.
    #[serde(default)]
    joints: Joints,
}

/// A row of `finishes.csv`.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Finish {
    finish: String,
    material: Material,
    dark: Rgb,
    light: Rgb,
    glow: Option<Rgb>,
    veins: Option<f32>,
}

/// Swaps of one finish for another, written `cloth=crimson trim=gold`.
#[derive(Clone, Copy)]
struct Dress<'a>(&'a str);

impl<'a> Dress<'a> {
    fn swap(self, finish: &'a str) -> &'a str {
        let mut swaps = self.0.split_whitespace().filter_map(|swap| swap.split_once('='));
        swaps.find(|&(from, _)| from == finish).map_or(finish, |(_, to)| to)
    }
}

pub struct Wardrobe<'a> {
    pieces: HashMap<String, Vec<PieceRow>>,
    finishes: HashMap<String, Finish>,
    glyphs: &'a Glyphs,
}

impl<'a> Wardrobe<'a> {
    pub fn open(studio: &'a Studio) -> Result<Self> {
        Ok(Self::new(studio.table("pieces.csv")?, studio.table("finishes.csv")?, &studio.glyphs))
    }

    fn new(rows: Vec<PieceRow>, finishes: Vec<Finish>, glyphs: &'a Glyphs) -> Self {
        let mut pieces: HashMap<String, Vec<PieceRow>> = HashMap::new();
        for row in rows {
            pieces.entry(row.piece.clone()).or_default().push(row);
        }
        let finishes = finishes.into_iter().map(|finish| (finish.finish.clone(), finish)).collect();
        Self { pieces, finishes, glyphs }
    }

    /// Stacks the named `pieces` in a `dress`. Whatever has no glow of its own takes `glow`.
    pub fn assemble(&self, pieces: &str, dress: &str, glow: Rgb) -> Result<Assembly> {
        let mut parts = Vec::new();
        for piece in pieces.split_whitespace() {
            parts.extend(self.parts(piece, &[Dress(dress)], glow)?);
        }
        Ok(Assembly(parts))
    }

    /// `dresses` are those of the pieces that use this one, innermost first.
    fn parts(&self, piece: &str, dresses: &[Dress], glow: Rgb) -> Result<Vec<Part>> {
        ensure!(dresses.len() <= DEEPEST_NESTING, "the piece `{piece}` uses itself");
        let rows = self.pieces.get(piece).with_context(|| format!("pieces.csv has no piece `{piece}`"))?;
        let (mut parts, mut joints) = (Vec::new(), Vec::new());
        for row in rows {
            let Chain(outer) =
                row.joints.resolve(&mut joints).with_context(|| format!("in the piece `{piece}`"))?;
            let drawn = match row.drawing.strip_prefix("use ") {
                Some(inner) => self.parts(inner, &[&[Dress(&row.finish)], dresses].concat(), glow)?,
                None => {
                    vec![self.layer(row, dresses, glow).with_context(|| format!("in the piece `{piece}`"))?]
                }
            };
            let hung = |part: Part| Part { chain: Chain([&outer[..], &part.chain.0].concat()), ..part };
            parts.extend(drawn.into_iter().map(|part| hung(part).placed(&row.place)));
        }
        Ok(parts)
    }

    fn layer(&self, row: &PieceRow, dresses: &[Dress], glow: Rgb) -> Result<Part> {
        let shape = drawing::draw(&row.drawing, self.glyphs)?;
        let tone = row.tone.unwrap_or(1.0);
        let unlit = |glow| Palette { dark: Rgb::BLACK, light: Rgb::BLACK, glow };
        let (coating, palette) =
            match dresses.iter().fold(row.finish.as_str(), |name, dress| dress.swap(name)) {
                "glow" => (Coating::Flat(GLOW_STRENGTH * tone), unlit(glow)),
                "shadow" => (Coating::Flat(0.0), unlit(Rgb::BLACK)),
                name => {
                    let finish =
                        self.finishes.get(name).with_context(|| format!("finishes.csv has no `{name}`"))?;
                    let surface = Surface {
                        brightness: tone,
                        veins: finish.veins.unwrap_or(0.0),
                        close: row.grooves.unwrap_or(0),
                        ..Surface::of(finish.material)
                    };
                    let glow = finish.glow.unwrap_or(glow);
                    (Coating::Solid(surface), Palette { dark: finish.dark, light: finish.light, glow })
                }
            };
        Ok(Part { shape, coating, palette, chain: Chain::default() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PIECES: &str = "Piece,Drawing,Finish,Tone,Place,Grooves
stud,oval 0 0 4 4 0,trim,,,
belt,use stud,trim=armour,,translate(9 9),
knot,use knot,,,,";
    const FINISHES: &str = "Finish,Material,Dark,Light,Glow,Veins\nsteel,metal,#000000,#ffffff,,";

    fn assemble(piece: &str, dress: &str) -> Result<Assembly> {
        let glyphs = serde_json::from_str(r#"{"icons": {}}"#)?;
        let pieces = csv::Reader::from_reader(PIECES.as_bytes()).deserialize().collect::<Result<_, _>>()?;
        let finishes =
            csv::Reader::from_reader(FINISHES.as_bytes()).deserialize().collect::<Result<_, _>>()?;
        Wardrobe::new(pieces, finishes, &glyphs).assemble(piece, dress, Rgb::BLACK)
    }

    #[test]
    fn a_used_piece_is_dressed_from_the_inside_out_and_placed() -> Result<()> {
        let Assembly(parts) = assemble("belt", "armour=steel")?;
        assert_eq!(parts[0].palette.light, Rgb::WHITE);
        assert_eq!(parts[0].shape.mask(16, 16)?[(9, 9)], 1.0);
        Ok(())
    }

    #[test]
    fn an_undressed_slot_is_named() {
        let error = assemble("belt", "").expect_err("nothing dresses the armour");
        assert_eq!(format!("{error:#}"), "in the piece `stud`: finishes.csv has no `armour`");
    }

    #[test]
    fn a_piece_that_uses_itself_is_refused() {
        let error = assemble("knot", "").expect_err("it never ends");
        assert_eq!(error.to_string(), "the piece `knot` uses itself");
    }
}
