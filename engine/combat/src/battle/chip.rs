//! The chips under a unit's health bar.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::field::Field;
use super::{Lineup, Seat, Status, StatusKey};
use crate::effect::{Percent, Signature, Trait};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chip {
    pub id: ChipId,
    pub label: String,
    /// One of the names that [`crate::effect::Move::icons`] uses.
    pub icon: Cow<'static, str>,
    pub hostile: bool,
    /// `None` for the rest of the battle.
    pub rounds_left: Option<u8>,
    pub stacks: u8,
    text: String,
}

/// Tells one unit's chips apart, and stays the same while a chip lasts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChipId {
    Signature,
    Empowered,
    Status(StatusKey),
}

impl Chip {
    /// The text of its tooltip.
    pub fn describe(&self) -> String {
        self.text.clone()
    }

    fn lasting(id: ChipId, label: &str, icon: &'static str, text: String) -> Self {
        Self {
            id,
            label: label.into(),
            icon: icon.into(),
            hostile: false,
            rounds_left: None,
            stacks: 1,
            text,
        }
    }
}

impl Status {
    /// A debuff's name, or the name of a buff's move.
    pub fn label(&self, lineup: &Lineup) -> String {
        match self.key {
            StatusKey::Debuff(name) => name.to_string(),
            StatusKey::Buff { .. } => lineup.move_name(self.origin).into(),
        }
    }

    pub fn icon(&self) -> &'static str {
        self.traits.kinds().next().map_or("counter", Trait::icon)
    }

    pub fn chip(&self, lineup: &Lineup) -> Chip {
        let mut text = self.traits.describe_with(self.reprisal.as_ref());
        if let Some(initial) = text.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        text += if self.max_stacks > 1 { " per stack." } else { "." };
        if self.dormant {
            text += " Starts next round.";
        }
        if self.sticky {
            text += " Cannot be removed.";
        }
        Chip {
            id: ChipId::Status(self.key),
            label: self.label(lineup),
            icon: self.icon().into(),
            hostile: self.hostile,
            rounds_left: self.left.rounds(),
            stacks: self.stacks,
            text,
        }
    }
}

impl Field<'_> {
    pub fn chips(self, seat: Seat) -> Vec<Chip> {
        let unit = self.unit(seat);
        if !unit.is_standing() {
            return Vec::new();
        }
        let gained = unit.gained + unit.wrath;
        let empowered = (gained > Percent::ZERO).then(|| {
            Chip::lasting(
                ChipId::Empowered,
                "Empowered",
                "attack",
                format!("{gained:+} Attack for the battle."),
            )
        });
        let statuses = unit.statuses.iter().map(|status| status.chip(self.lineup));
        self.signature_chip(seat).into_iter().chain(empowered).chain(statuses).collect()
    }

    fn signature_chip(self, seat: Seat) -> Option<Chip> {
        let (title, _) = self.fighter(seat).signature.as_ref()?;
        let signature = self.state.signature(seat)?;
        let (icon, once_overcome) = match signature {
            Signature::Reinforce => ("mend", " The reinforcements have stopped."),
            Signature::Threshold(_) => ("shield", ""),
            Signature::Rebirth(_) => ("survive", " It has already risen."),
            Signature::Neglect(_) => ("attack", ""),
            Signature::Layers { .. } => ("defense", " The layers are broken."),
            Signature::First => ("first", ""),
            Signature::Adapt => ("cleanse", ""),
            Signature::Inherit => ("drain", ""),
            Signature::Undying => ("survive", " They can now fall."),
            Signature::Purge { .. } => ("strip", " The next purge is cancelled."),
        };
        let progress = if self.state[seat.side()].overcome { once_overcome } else { "" };
        Some(Chip::lasting(ChipId::Signature, title, icon, signature.describe() + progress))
    }
}
