//! The joints that a layer hangs from, as tables write them: `head@330,250 jaw@380,270`.

use std::str::FromStr;

use anyhow::{Context, Error, Result, bail};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::drawing::numbers;
use crate::raster::Point;

/// How a joint moves. The game's style sheet gives each its rhythm and its part in a strike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Motion {
    Head,
    Jaw,
    Arm,
    Leg,
    Wing,
    Tail,
    Sway,
    Float,
    Flicker,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    pub motion: Motion,
    pub pivot: Point,
}

/// The joints from the trunk out to a layer. A layer with none moves only with the trunk.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chain(pub Vec<Joint>);

impl Chain {
    pub fn moved(&self, place: impl Fn(Point) -> Point) -> Self {
        Self(self.0.iter().map(|&joint| Joint { pivot: place(joint.pivot), ..joint }).collect())
    }
}

/// A chain as it is written, in which a bare `head` stands for the latest head that had a pivot.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Joints(Vec<(Motion, Option<Point>)>);

impl Joints {
    /// `known` gathers the figure's joints, row by row.
    pub fn resolve(&self, known: &mut Vec<Joint>) -> Result<Chain> {
        let joint = |&(motion, pivot): &(Motion, Option<Point>)| {
            let latest = known.iter().rfind(|joint| joint.motion == motion).map(|joint| joint.pivot);
            let pivot = pivot.or(latest).with_context(|| format!("no row before it gives `{motion}@x,y`"))?;
            known.push(Joint { motion, pivot });
            Ok(Joint { motion, pivot })
        };
        self.0.iter().map(joint).collect::<Result<_>>().map(Chain)
    }
}

impl FromStr for Joints {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let joint = |word: &str| {
            let (motion, pivot) = word.split_once('@').unwrap_or((word, ""));
            match (motion.parse(), numbers(pivot).as_deref()) {
                (Ok(motion), Ok(&[])) => Ok((motion, None)),
                (Ok(motion), Ok(&[x, y])) => Ok((motion, Some((x, y)))),
                _ => bail!("`{word}` is not a joint like `wing@200,250`"),
            }
        };
        text.split_whitespace().map(joint).collect::<Result<_>>().map(Self)
    }
}

impl TryFrom<String> for Joints {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_joint_is_the_latest_of_its_kind() -> Result<()> {
        let mut known = Vec::new();
        "head@1,2".parse::<Joints>()?.resolve(&mut known)?;
        let second = "head@3,4".parse::<Joints>()?.resolve(&mut known)?;
        let jaw = "head jaw@5,6".parse::<Joints>()?.resolve(&mut known)?;
        assert_eq!(jaw.0[..1], second.0);
        Ok(())
    }

    #[test]
    fn a_joint_that_is_unknown_or_has_no_pivot_is_named() -> Result<()> {
        let unknown = "flap@1,2".parse::<Joints>().expect_err("it is no motion");
        assert_eq!(unknown.to_string(), "`flap@1,2` is not a joint like `wing@200,250`");
        let bare = "tail".parse::<Joints>()?.resolve(&mut Vec::new()).expect_err("it has no pivot");
        assert_eq!(bare.to_string(), "no row before it gives `tail@x,y`");
        Ok(())
    }
}
