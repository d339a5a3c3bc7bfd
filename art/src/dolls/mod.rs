//! Class stages and bosses: layered dolls from `dolls.csv`, each with a portrait.

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use crate::baker::{Fingerprint, Job, Output};
use crate::figure::Aura;
use crate::props::{CANVAS, Wardrobe};
use crate::raster::noise::seed_of;
use crate::raster::{Bounds, Rgb};
use crate::studio::Studio;

const VERSION: u32 = 1;
const PORTRAIT_SIDE: usize = 192;
const QUALITY: u8 = 82;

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
    let mut jobs = Vec::new();
    for doll in studio.table::<Doll>("dolls.csv")? {
        jobs.push(doll.job(&wardrobe, &doll.picture, &doll.dress, doll.glow)?);
        if let Some(glow) = doll.mutant_glow {
            jobs.push(doll.job(&wardrobe, &format!("{}-mutant", doll.picture), &doll.mutant_dress, glow)?);
        }
    }
    Ok(jobs)
}

impl Doll {
    fn job(&self, wardrobe: &Wardrobe, name: &str, dress: &str, glow: Rgb) -> Result<Job<'static>> {
        let figure =
            wardrobe.assemble(&self.piece, dress, glow).with_context(|| format!("cannot dress {name}"))?;
        let aura = Aura { colour: glow, strength: self.aura, seed: seed_of(&self.piece) };
        let Portrait(portrait) = self.portrait;
        let outputs = ["", "-tile"].map(|suffix| Output::new(format!("{name}{suffix}.webp"), QUALITY));
        Ok(Job::new(name, Fingerprint::of(VERSION, &(&figure, aura, portrait)), outputs.into(), move || {
            let whole = figure.paint(CANVAS, Some(aura))?;
            let tile = whole.cropped(portrait).resized(PORTRAIT_SIDE, PORTRAIT_SIDE);
            Ok(vec![whole, tile])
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
