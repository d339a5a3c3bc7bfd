//! What players say of a creature.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use app::doors::DoorError;
use engine::codex::Codex;
use engine::units::{FormId, Time};
use serde::Serialize;

use crate::store::AccountId;

/// The store keeps each as the bit of its position, so a new one goes last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tag {
    TooWeak,
    TooStrong,
    BoringKit,
    FunToUse,
    Confusing,
    LoveTheArt,
    ArtNeedsWork,
}

impl Tag {
    pub const ALL: [Self; 7] = [
        Self::TooWeak,
        Self::TooStrong,
        Self::BoringKit,
        Self::FunToUse,
        Self::Confusing,
        Self::LoveTheArt,
        Self::ArtNeedsWork,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Self::TooWeak => "Too weak",
            Self::TooStrong => "Too strong",
            Self::BoringKit => "Boring kit",
            Self::FunToUse => "Fun to use",
            Self::Confusing => "Confusing",
            Self::LoveTheArt => "Love the art",
            Self::ArtNeedsWork => "Art needs work",
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Opinion {
    pub stars: u8,
    pub tags: BTreeSet<Tag>,
    pub comment: String,
}

#[derive(Debug, thiserror::Error)]
pub enum OpinionFault {
    #[error("Choose from 1 to 5 stars.")]
    Stars,
    #[error("A comment may have {} characters, and this one has {length}.", Opinion::LONGEST_COMMENT)]
    TooLong { length: usize },
    #[error("Your comment holds a word that is not allowed.")]
    Blocked,
    #[error("You have saved {} ratings in a minute. Wait a little, and save again.", Opinion::MOST_A_MINUTE)]
    TooOften,
    #[error(transparent)]
    Barred(DoorError),
}

impl Opinion {
    pub const STARS: RangeInclusive<u8> = 1..=5;
    pub const LONGEST_COMMENT: usize = 500;
    pub const MOST_A_MINUTE: i64 = 10;

    pub fn check(&self, codex: &Codex) -> Result<(), OpinionFault> {
        match self.comment.chars().count() {
            _ if !Self::STARS.contains(&self.stars) => Err(OpinionFault::Stars),
            length if length > Self::LONGEST_COMMENT => Err(OpinionFault::TooLong { length }),
            _ if codex.blocks_text(&self.comment) => Err(OpinionFault::Blocked),
            _ => Ok(()),
        }
    }

    pub fn tag_words(&self) -> String {
        self.tags.iter().map(|tag| tag.word()).collect::<Vec<_>>().join(", ")
    }
}

/// One version of one player's opinion of one form.
#[derive(Debug, Clone)]
pub struct Rating {
    pub account: AccountId,
    pub form: FormId,
    pub opinion: Opinion,
    pub at: Time,
}

pub fn mean_stars<'a>(ratings: impl IntoIterator<Item = &'a Rating>) -> Option<f64> {
    let stars: Vec<_> = ratings.into_iter().map(|rating| f64::from(rating.opinion.stars)).collect();
    (!stars.is_empty()).then(|| stars.iter().sum::<f64>() / stars.len() as f64)
}
