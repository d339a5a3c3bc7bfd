//! What autoplay can do next.

use crate::account::Spot;
use crate::battle::Orders;
use crate::codex::Bag;
use crate::door::{Challenge, Engage, Intent, Look, Round, Travel};
use crate::units::Time;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Step {
    Round {
        round: u32,
        orders: Orders,
    },
    /// Attack this spawn.
    Hunt(u32),
    /// The floor is empty until then.
    AwaitSpawn(Time),
    /// The floor is empty, but a creature has come due.
    Look,
    Advance(Spot),
    /// Go to another floor of the wanted lines.
    Pursue(Spot),
    /// Go down, and switch Auto-Advance off.
    Retreat(Spot),
    Challenge,
    AwaitBoss,
    /// The keys are gone. Switch Autochallenge off, and go there if anywhere.
    EndChallenge(Option<Spot>),
    /// In a den, where only the player or Autochallenge spends a key, or in a battle that cannot go on.
    AwaitPlayer,
    /// This bag is full.
    Stop(Bag),
    /// So many protected things wait that no battle can begin.
    StopForHeld,
}

impl Step {
    /// The door that it opens, unless it only waits or stops.
    pub fn intent(self) -> Option<Intent> {
        Some(match self {
            Self::Round { round, orders } => Round { round, orders }.into(),
            Self::Hunt(spawn) => Engage { spawn }.into(),
            Self::Look => Look {}.into(),
            Self::Challenge => Challenge {}.into(),
            Self::Advance(floor)
            | Self::Pursue(floor)
            | Self::Retreat(floor)
            | Self::EndChallenge(Some(floor)) => Travel { floor }.into(),
            Self::AwaitSpawn(_) | Self::AwaitBoss | Self::AwaitPlayer => return None,
            Self::EndChallenge(None) | Self::Stop(_) | Self::StopForHeld => return None,
        })
    }
}
