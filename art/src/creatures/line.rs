//! A row of `codex/figures.csv`: how one line of creatures looks.

use std::str::FromStr;

use anyhow::{Context, Error, Result, bail};
use serde::{Deserialize, Deserializer, de};

use super::kit::Tint;
use crate::drawing::numbers;
use crate::figure::{Marking, Material, Palette};
use crate::raster::Point;

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Line {
    #[serde(rename = "Line_ID")]
    pub id: String,
    pub body: Body,
    pub material: Material,
    pub palette: Palette,
    #[serde(rename = "Mutant_Palette")]
    pub mutant_palette: Palette,
    pub marking: Option<Marking>,
    pub facing: Facing,
    pub head: Option<Head>,
    #[serde(deserialize_with = "words")]
    pub eyes: Vec<Spot>,
    /// Gaps in a glyph up to about this wide become grooves.
    pub close: u8,
    pub holes: Holes,
    pub embers: f32,
    /// Grafts that it is born with, full grown.
    #[serde(deserialize_with = "words")]
    pub features: Vec<Growth>,
    /// Grafts in the order that they appear.
    #[serde(deserialize_with = "words")]
    pub grafts: Vec<Growth>,
}

fn words<'de, D: Deserializer<'de>, T: FromStr<Err = Error>>(cell: D) -> Result<Vec<T>, D::Error> {
    String::deserialize(cell)?
        .split_whitespace()
        .map(|word| word.parse().map_err(de::Error::custom))
        .collect()
}

/// `glyph` or `plan:name`, and then `+glyph` if it wears that as a head.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub struct Body {
    pub trunk: Trunk,
    pub head: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Trunk {
    Glyph(String),
    Plan(String),
}

impl From<String> for Body {
    fn from(text: String) -> Self {
        let (trunk, head) = text.split_once('+').map_or((&*text, None), |(trunk, head)| (trunk, Some(head)));
        let trunk = match trunk.strip_prefix("plan:") {
            Some(plan) => Trunk::Plan(plan.into()),
            None => Trunk::Glyph(trunk.into()),
        };
        Self { trunk, head: head.map(String::from) }
    }
}

/// Which way the body is drawn. One that faces left is flipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Facing {
    Left,
    Front,
    Right,
}

/// What becomes of the large holes in a glyph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Holes {
    Open,
    Filled,
}

/// `x,y,size`: a place in a glyph's square, and how large the thing there is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub centre: Point,
    pub size: f32,
}

impl FromStr for Spot {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match numbers(text)?[..] {
            [x, y, size] if size > 0.0 => Ok(Self { centre: (x, y), size }),
            _ => bail!("`{text}` is not x,y,size"),
        }
    }
}

/// `x,y,size material tint`: where the head glyph sits on the body, and what it is made of.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Head {
    pub spot: Spot,
    pub material: Material,
    pub tint: Tint,
}

impl TryFrom<String> for Head {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        let [spot, material, tint] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            bail!("`{text}` is not a head like `256,90,140 bone ivory`");
        };
        Ok(Self { spot: spot.parse()?, material: keyword(material)?, tint: keyword(tint)? })
    }
}

fn keyword<T: de::DeserializeOwned>(word: &str) -> Result<T> {
    Ok(T::deserialize(de::value::StrDeserializer::<de::value::Error>::new(word))?)
}

/// `name`, then `@x,y` to move the graft to that place on the body, then `*scale` to resize it.
#[derive(Clone, Debug, PartialEq)]
pub struct Growth {
    pub graft: String,
    pub anchor: Option<Point>,
    pub scale: f32,
}

impl FromStr for Growth {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let malformed = || format!("`{text}` is not a graft like `wings@200,250*1.2`");
        let (placed, scale) = text.split_once('*').unwrap_or((text, "1"));
        let (graft, anchor) = placed.split_once('@').unwrap_or((placed, ""));
        let anchor = match numbers(anchor).with_context(malformed)?[..] {
            [] => None,
            [x, y] => Some((x, y)),
            _ => bail!(malformed()),
        };
        match numbers(scale).with_context(malformed)?[..] {
            [scale] if scale > 0.0 => Ok(Self { graft: graft.into(), anchor, scale }),
            _ => bail!(malformed()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_graft_may_be_moved_and_resized() -> Result<()> {
        let growth = |anchor, scale| Growth { graft: "wings".into(), anchor, scale };
        assert_eq!("wings".parse::<Growth>()?, growth(None, 1.0));
        assert_eq!("wings@200,250*1.2".parse::<Growth>()?, growth(Some((200.0, 250.0)), 1.2));
        Ok(())
    }

    #[test]
    fn a_malformed_graft_is_quoted_in_the_error() {
        for text in ["wings@200", "wings*big", "wings*0", "wings@1,NaN"] {
            let error = text.parse::<Growth>().expect_err("it is malformed");
            assert!(error.to_string().contains(text), "{error}");
        }
    }
}
