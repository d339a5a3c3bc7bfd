//! Class stages and bosses: layered dolls from `dolls.csv`, each with a portrait and a sheet of parts.

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use crate::baker::{Fingerprint, Job, Output, Painted};
use crate::figure::Aura;
use crate::props::{CANVAS, Wardrobe};
use crate::raster::noise::seed_of;
use crate::raster::{Bounds, Image, Rgb};
use crate::rig::{self, Puppet};
use crate::studio::Studio;

const VERSION: u32 = 2;
const PORTRAIT_SIDE: usize = 192;
/// Each picture of a doll, with its WebP quality.
const PICTURES: [(&str, u8); 3] = [("", 76), ("-tile", 80), ("-parts", 74)];
/// Of its sheet of parts, which is as sharp as a battle shows it.
const RESOLUTION: f32 = 0.94;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Doll {
    picture: String,
    piece: String,
    dress: String,
    glow: Rgb,
    aura: f32,
    portrait: Portrait,
    #[serde(rename = "Mutant_Dress")]
    mutant_dress: String,
    #[serde(rename = "Mutant_Glow")]
    mutant_glow: Option<Rgb>,
}

/// The square that a portrait shows. A table writes its centre and its side: `260 124 200`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
struct Portrait(Bounds);

impl TryFrom<String> for Portrait {
    type Error = anyhow::Error;

    /// A square that overhangs the canvas slides back inside it.
    fn try_from(text: String) -> Result<Self> {
        let numbers: Result<Vec<usize>, _> = text.split_whitespace().map(str::parse).collect();
        let Ok(&[x, y, side @ 1..=CANVAS]) = numbers.as_deref() else {
            bail!("`{text}` is not a portrait: x, y and a side of at most {CANVAS}");
        };
        let start = |centre: usize| centre.saturating_sub(side / 2).min(CANVAS - side);
        Ok(Self(Bounds { left: start(x), top: start(y), width: side, height: side }))
    }
}

pub fn jobs(studio: &Studio) -> Result<Vec<Job<'_>>> {
    let wardrobe = Wardrobe::open(studio)?;
    studio.table::<Doll>("dolls.csv")?.iter().map(|doll| doll.job(&wardrobe)).collect()
}

impl Doll {
    fn job(&self, wardrobe: &Wardrobe) -> Result<Job<'static>> {
        let (name, Portrait(portrait)) = (&self.picture, self.portrait);
        let mutant = self.mutant_glow.map(|glow| ("-mutant", &self.mutant_dress, glow));
        let (mut variants, mut outputs) = (Vec::new(), Vec::new());
        for (variant, dress, glow) in [("", &self.dress, self.glow)].into_iter().chain(mutant) {
            let figure = wardrobe.assemble(&self.piece, dress, glow);
            let aura = Aura { colour: glow, strength: self.aura, seed: seed_of(&self.piece) };
            variants.push((figure.with_context(|| format!("cannot dress {name}{variant}"))?, aura));
            outputs
                .extend(PICTURES.map(|(picture, quality)| {
                    Output::new(format!("{name}{variant}{picture}.webp"), quality)
                }));
        }
        Ok(Job::new(name, Fingerprint::of(VERSION, &(&variants, portrait)), outputs, move || {
            let puppets = variants.iter().map(|(figure, aura)| {
                Ok(Puppet { coats: figure.coats(CANVAS)?, eyes: Vec::new(), aura: *aura })
            });
            let puppets = puppets.collect::<Result<Vec<_>>>()?;
            let (sheets, rig) = rig::sheets(&puppets, RESOLUTION)?;
            let pictures = puppets.iter().zip(sheets).flat_map(|(puppet, sheet)| {
                let whole = puppet.portrait();
                let tile = whole.cropped(portrait).resized(PORTRAIT_SIDE, PORTRAIT_SIDE);
                [&whole, &tile, &sheet].map(Image::with_stepped_alpha)
            });
            Ok(Painted { images: pictures.collect(), rig: Some(rig) })
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_portrait_stays_on_the_canvas() -> Result<()> {
        let corner = Bounds { left: 312, top: 0, width: 200, height: 200 };
        assert_eq!(Portrait::try_from("500 20 200".to_owned())?, Portrait(corner));
        assert!(Portrait::try_from("256 256 600".to_owned()).is_err());
        Ok(())
    }
}
