//! How moves and weather look: `archetypes.csv`, `effects.csv`, and the game's share of the scenes.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use super::sheet::{Reader, all, record};
use super::{Codex, MoveSound, Theme};
use crate::units::{Floor, ParseError, Vfx, word_enum};

const MOST_SPRITES: u8 = 24;

word_enum! {
    /// What an attacker's body does.
    Stance { Dash = "dash", Lunge = "lunge", Leap = "leap", Cast = "cast" }
}

word_enum! {
    /// An effect that belongs to no move.
    Flourish { Hit = "hit", Fall = "fall", Omen = "omen" }
}

word_enum! {
    /// How the sprites of a layer move. The style sheet has keyframes for each.
    Motion {
        Flash = "flash", Swell = "swell", Cut = "cut", Snap = "snap", Seal = "seal", Guard = "guard",
        Burst = "burst", Scatter = "scatter", Implode = "implode", Rise = "rise", Erupt = "erupt",
        Strike = "strike", Ripple = "ripple", Scar = "scar", Whirl = "whirl",
        Shoot = "shoot", Lob = "lob", Stream = "stream", Siphon = "siphon", Surge = "surge",
        March = "march", Beam = "beam",
    }
}

impl Motion {
    /// Whether it runs between the user and the target, and so needs them to be two.
    pub fn travels(self) -> bool {
        self >= Self::Shoot
    }
}

word_enum! {
    Weather {
        Motes = "motes", Dust = "dust", Rain = "rain", Snow = "snow", Embers = "embers", Bubbles = "bubbles",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visual {
    Move(Vfx),
    Flourish(Flourish),
}

impl Display for Visual {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(vfx) => vfx.fmt(f),
            Self::Flourish(flourish) => flourish.fmt(f),
        }
    }
}

impl FromStr for Visual {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().map(Self::Flourish).or_else(|_| text.parse().map(Self::Move))
    }
}

/// Written `#c8303c`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Colour(u32);

impl Display for Colour {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

impl FromStr for Colour {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let colour = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        colour.map(Self).ok_or_else(|| ParseError::new(text, "a colour such as #c8303c"))
    }
}

record! {
    pub struct Archetype {
        vfx: Vfx = "VFX",
        stance: Stance = "Stance",
        /// Of the tint on whom it strikes.
        colour: Colour = "Colour",
        sound: MoveSound = "Sound",
    }
}

record! {
    /// Some copies of one picture, all moving in one way. Lengths are in stage pixels.
    pub struct Layer {
        visual: Visual = "Effect",
        number: u8 = "Layer",
        sprite: String = "Sprite",
        /// Without one, the sprite keeps its own colours.
        tint: Option<Colour> = "Tint",
        motion: Motion = "Motion",
        width: u16 = "Width",
        height: u16 = "Height",
        spread: u16 = "Spread",
        start: u16 = "Start_Ms",
        length: u16 = "Length_Ms",
        /// Between one copy and the next.
        stagger: u16 = "Stagger_Ms",
        /// By the move's version.
        counts: [u8; 3] = "Count_V",
    }
}

record! {
    struct SceneRow {
        zone: u8 = "Zone",
        theme: Theme = "Theme",
        palette: String = "Palette",
        weather: Option<Weather> = "Weather",
    }
}

record! {
    struct PaletteRow {
        name: String = "Palette",
        accent: Colour = "Accent",
    }
}

#[derive(Debug, Clone)]
pub(super) struct Visuals {
    archetypes: Vec<Archetype>,
    layers: Vec<Layer>,
    skies: BTreeMap<(u8, Theme), Option<(Weather, Colour)>>,
}

impl Visuals {
    pub(super) fn load<'a>(reader: &'a Reader<'a>) -> Option<Self> {
        let archetypes = reader.table("archetypes.csv").covering("VFX", Vfx::ALL, |row: &Archetype| row.vfx);
        let (layers, skies) = (load_layers(reader), load_skies(reader));
        Some(Self {
            archetypes: archetypes.into_values()?,
            layers: layers?,
            skies: skies?.into_iter().collect(),
        })
    }
}

fn load_layers<'a>(reader: &'a Reader<'a>) -> Option<Vec<Layer>> {
    let table = reader.table("effects.csv").keyed("Layer", |layer: &Layer| (layer.visual, layer.number));
    for layer in table.iter() {
        let plain = layer.sprite.chars().all(|letter| letter.is_ascii_lowercase() || letter == '-');
        layer.require(plain, "Sprite", "a sprite's name has only small letters and hyphens");
        let few = layer.counts.iter().all(|&count| count <= MOST_SPRITES);
        layer.require(few, "Count_V3", format_args!("no version has more than {MOST_SPRITES} of a sprite"));
    }
    let layers = table.whole()?;
    for visual in Vfx::ALL.map(Visual::Move).into_iter().chain(Flourish::ALL.map(Visual::Flourish)) {
        let emblem = layers.iter().find(|layer| layer.visual == visual);
        table.require(emblem.is_some(), format_args!("there is no row for {visual}"));
        if let Some(emblem) = emblem {
            emblem.require(!emblem.counts.contains(&0), "Count_V1", "every version shows the first layer");
        }
    }
    table.into_values()
}

type Sky = ((u8, Theme), Option<(Weather, Colour)>);

/// The baker reads the rest of these two tables.
fn load_skies<'a>(reader: &'a Reader<'a>) -> Option<Vec<Sky>> {
    let scenes = reader.table::<SceneRow>("scenes.csv");
    let palettes = reader.table::<PaletteRow>("scene_palettes.csv").into_values()?;
    all(scenes.iter().map(|scene| {
        let palette = palettes.iter().find(|palette| palette.name == scene.palette);
        let accent = scene.found(palette, "Palette", "there is no such palette")?.accent;
        Some(((scene.zone, scene.theme), scene.weather.map(|weather| (weather, accent))))
    }))
}

impl Codex {
    pub fn archetype(&self, vfx: Vfx) -> &Archetype {
        &self.visuals.archetypes[vfx.index()]
    }

    /// The first is its emblem, which stands for it where motion is reduced.
    pub fn layers(&self, visual: Visual) -> impl Iterator<Item = &Layer> {
        self.visuals.layers.iter().filter(move |layer| layer.visual == visual)
    }

    pub fn weather(&self, floor: Floor) -> Option<(Weather, Colour)> {
        let row = self.floors.row(floor);
        *self.visuals.skies.get(&(row.zone, row.theme))?
    }
}
