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
        Descend = "descend", Rain = "rain", Orbit = "orbit", Clench = "clench",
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

/// The name of an effect or a sprite. It goes into URLs, so it has only letters and hyphens.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slug(String);

impl Slug {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Display for Slug {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Slug {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let plain =
            !text.is_empty() && text.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '-');
        let slug = plain.then(|| Self(text.to_ascii_lowercase()));
        slug.ok_or_else(|| ParseError::new(text, "a name that has only small letters and hyphens"))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tint {
    Fixed(Colour),
    /// The move's colour.
    Own,
    /// The move's colour, darkened for smoke and shadow.
    Deep,
}

impl FromStr for Tint {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.to_ascii_lowercase().as_str() {
            "own" => Ok(Self::Own),
            "deep" => Ok(Self::Deep),
            _ => text
                .parse()
                .map(Self::Fixed)
                .map_err(|_| ParseError::new(text, "own, deep or a colour such as #c8303c")),
        }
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
    pub(super) struct ArchetypeRow {
        name: Slug = "VFX",
        stance: Stance = "Stance",
        colour: Colour = "Colour",
        sound: MoveSound = "Sound",
    }
}

/// One way to show a move.
#[derive(Debug, Clone)]
pub struct Archetype {
    pub name: Slug,
    pub stance: Stance,
    /// For a move that has none of its own.
    pub colour: Colour,
    pub sound: MoveSound,
    /// The first is its emblem, which stands for it where motion is reduced.
    pub layers: Vec<Layer>,
}

record! {
    /// Some copies of one picture, all moving in one way. Lengths are in stage pixels.
    pub struct Layer {
        effect: Slug = "Effect",
        number: u8 = "Layer",
        sprite: Slug = "Sprite",
        /// Without one, the sprite keeps its own colours.
        tint: Option<Tint> = "Tint",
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
    flourishes: Vec<Vec<Layer>>,
    skies: BTreeMap<(u8, Theme), Option<(Weather, Colour)>>,
}

impl Visuals {
    pub(super) fn load<'a>(reader: &'a Reader<'a>) -> Option<Self> {
        let names = Vfx::ALL.map(|vfx| Slug(vfx.to_string()));
        let rows =
            reader.table("archetypes.csv").covering("VFX", names, |row: &ArchetypeRow| row.name.clone());
        let effects = [Vfx::ALL.map(Vfx::word).as_slice(), &Flourish::ALL.map(Flourish::word)].concat();
        let (layers, skies) = (load_layers(reader, "effects.csv", &effects), load_skies(reader));
        let (mut rows, mut layers) = (rows.into_values()?, layers?);
        rows.sort_by_key(|row| effects.iter().position(|&name| name == row.name.as_str()));
        let flourishes = layers.split_off(Vfx::COUNT);
        Some(Self { archetypes: archetypes(rows, layers), flourishes, skies: skies?.into_iter().collect() })
    }
}

pub(super) fn archetypes(rows: Vec<ArchetypeRow>, layers: Vec<Vec<Layer>>) -> Vec<Archetype> {
    let archetype = |(ArchetypeRow { name, stance, colour, sound }, layers)| Archetype {
        name,
        stance,
        colour,
        sound,
        layers,
    };
    rows.into_iter().zip(layers).map(archetype).collect()
}

/// The layers of each of `effects`, in their order.
pub(super) fn load_layers<'a>(
    reader: &'a Reader<'a>,
    file: &'static str,
    effects: &[&str],
) -> Option<Vec<Vec<Layer>>> {
    let table = reader.table(file).keyed("Layer", |layer: &Layer| (layer.effect.clone(), layer.number));
    for layer in table.iter() {
        layer.require(effects.contains(&layer.effect.as_str()), "Effect", "there is no such effect");
        let few = layer.counts.iter().all(|&count| count <= MOST_SPRITES);
        layer.require(few, "Count_V3", format_args!("no version has more than {MOST_SPRITES} of a sprite"));
    }
    let layers = table.whole()?;
    let of = |&effect: &&str| {
        let own: Vec<_> = layers.iter().filter(|layer| layer.effect.as_str() == effect).collect();
        table.require(!own.is_empty(), format_args!("there is no row for {effect}"));
        if let Some(emblem) = own.first() {
            emblem.require(!emblem.counts.contains(&0), "Count_V1", "every version shows the first layer");
        }
        own.into_iter().map(|layer| Layer::clone(layer)).collect()
    };
    Some(effects.iter().map(of).collect())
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

    pub fn flourish(&self, flourish: Flourish) -> &[Layer] {
        &self.visuals.flourishes[flourish.index()]
    }

    pub fn weather(&self, floor: Floor) -> Option<(Weather, Colour)> {
        let row = self.floors.row(floor);
        *self.visuals.skies.get(&(row.zone, row.theme))?
    }
}
