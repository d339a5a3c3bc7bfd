//! What the codex says about each backdrop.

use std::collections::HashMap;

use anyhow::{Context, Error, Result, ensure};
use serde::Deserialize;

use super::growth::Growth;
use super::solid::Fabric;
use super::weather::Weather;
use crate::drawing;
use crate::raster::noise::{Scatter, seed_of};
use crate::raster::{Rgb, Shape};
use crate::studio::Studio;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Roof {
    Sky,
    Vault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Moon {
    Full,
    Crescent,
    Eclipse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Skyline {
    Dunes,
    Hills,
    Mesas,
    Peaks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ground {
    Rock,
    Sand,
    /// Rock with light in its cracks.
    Seams,
    Snow,
    Turf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Paving {
    Arena,
    Path,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lake {
    Lava,
    Water,
}

/// A row of `scenes.csv`.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Scene {
    zone: u8,
    theme: String,
    palette: String,
    pub roof: Roof,
    pub horizon: f32,
    #[serde(rename = "Light_X")]
    pub light_x: f32,
    #[serde(rename = "Light_Y")]
    pub light_y: f32,
    pub moon: Option<Moon>,
    #[serde(rename = "Moon_Radius")]
    pub moon_radius: Option<f32>,
    pub clouds: f32,
    pub fog: f32,
    pub skyline: Option<Skyline>,
    #[serde(rename = "Skyline_Height")]
    pub skyline_height: Option<f32>,
    pub ground: Ground,
    pub grass: f32,
    pub paving: Option<Paving>,
    pub lake: Option<Lake>,
    pub weather: Weather,
}

impl Scene {
    pub fn name(&self) -> String {
        format!("{}-{}", self.zone, self.theme)
    }

    pub fn seed(&self) -> u32 {
        seed_of(&self.name())
    }
}

/// A row of `scene_palettes.csv`.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Colours {
    palette: String,
    pub sky: Rgb,
    pub fog: Rgb,
    pub sun: Rgb,
    #[serde(rename = "Ground_Dark")]
    pub ground_dark: Rgb,
    #[serde(rename = "Ground_Light")]
    pub ground_light: Rgb,
    pub rock: Rgb,
    pub accent: Rgb,
}

/// One or more ranges, written as their ends: `0 30 70 100`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Ranges(Vec<[f32; 2]>);

impl TryFrom<String> for Ranges {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        let ends =
            text.split_whitespace().map(str::parse).collect::<Result<Vec<f32>, _>>().unwrap_or_default();
        let (ranges, odd) = ends.as_chunks();
        ensure!(!ranges.is_empty() && odd.is_empty(), "`{text}` is not a list of ranges like `0 30 70 100`");
        Ok(Self(ranges.to_vec()))
    }
}

impl Ranges {
    /// A value for the `index`th of several things, which take the ranges in turn.
    pub fn pick(&self, index: usize, scatter: &mut Scatter) -> f32 {
        let [low, high] = self.0[index % self.0.len()];
        scatter.between(low, high)
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Anchor {
    /// Floating over the horizon.
    Air,
    /// Hanging from the top of the picture.
    Roof,
}

/// A row of `scene_layout.csv`: some copies of a prop, standing on the ground unless anchored elsewhere.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Placement {
    pub prop: String,
    pub count: usize,
    pub depth: Ranges,
    /// In percent of the picture's width.
    pub across: Ranges,
    pub height: Ranges,
    pub anchor: Option<Anchor>,
}

/// The columns of `scene_layout.csv` that say which scenes a row is for.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Venue {
    zones: String,
    themes: String,
}

impl Venue {
    fn includes(&self, scene: &Scene) -> bool {
        let lists = |list: &str, word: &str| list.split_whitespace().any(|listed| listed == word);
        lists(&self.zones, &scene.zone.to_string()) && lists(&self.themes, &scene.theme)
    }
}

/// A row of `scene_props.csv`: one layer of a prop, which stands on the origin and is 100 tall.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct PropRow {
    prop: String,
    drawing: String,
    growth: Option<Growth>,
    fabric: Fabric,
}

#[derive(Clone, Debug)]
pub enum Form {
    Drawn(Shape),
    Grown(Growth),
}

/// Layers from back to front.
pub type Prop = Vec<(Form, Fabric)>;

/// Everything that decides one backdrop.
#[derive(Debug)]
pub struct Plan {
    pub scene: Scene,
    pub colours: Colours,
    pub props: Vec<(Placement, Prop)>,
}

impl Plan {
    pub fn all(studio: &Studio) -> Result<Vec<Self>> {
        let palettes: Vec<Colours> = studio.table("scene_palettes.csv")?;
        let venues: Vec<Venue> = studio.table("scene_layout.csv")?;
        let placements: Vec<Placement> = studio.table("scene_layout.csv")?;
        let props = read_props(studio)?;
        let with_prop = |placement: &Placement| {
            let name = &placement.prop;
            let prop = props.get(name).with_context(|| format!("scene_props.csv has no prop `{name}`"))?;
            Ok((placement.clone(), prop.clone()))
        };
        let plan = |scene: Scene| {
            let colours = palettes
                .iter()
                .find(|colours| colours.palette == scene.palette)
                .with_context(|| format!("scene_palettes.csv has no palette `{}`", scene.palette))?;
            let here = venues.iter().zip(&placements).filter(|(venue, _)| venue.includes(&scene));
            let props = here.map(|(_, placement)| with_prop(placement)).collect::<Result<_>>()?;
            Ok(Self { scene, colours: colours.clone(), props })
        };
        studio.table("scenes.csv")?.into_iter().map(plan).collect()
    }
}

fn read_props(studio: &Studio) -> Result<HashMap<String, Prop>> {
    let mut props: HashMap<String, Prop> = HashMap::new();
    for row in studio.table::<PropRow>("scene_props.csv")? {
        let form = match row.growth {
            Some(growth) => Form::Grown(growth),
            None => Form::Drawn(
                drawing::draw(&row.drawing, &studio.glyphs)
                    .with_context(|| format!("in the prop `{}`", row.prop))?,
            ),
        };
        props.entry(row.prop).or_default().push((form, row.fabric));
    }
    Ok(props)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn things_take_their_ranges_in_turn() -> Result<()> {
        let sides = Ranges::try_from("0 10 90 100".to_owned())?;
        let mut scatter = Scatter::new(1);
        assert_eq!([0, 1, 2].map(|index| sides.pick(index, &mut scatter) > 50.0), [false, true, false]);
        Ok(())
    }

    #[test]
    fn a_range_needs_two_numbers() {
        for text in ["", "5", "0 10 90", "near far"] {
            assert!(Ranges::try_from(text.to_owned()).is_err(), "`{text}` was accepted");
        }
    }
}
