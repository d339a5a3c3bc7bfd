//! The draft before a draft duel. Both sides pick from the same offers, each in secret and at its own pace.

use serde::{Deserialize, Serialize};

use crate::battle::{Fighter, Side};
use crate::refusal::{PvpError, Refusal, RunError};
use crate::runs::{Dealer, PARTY_SIZE};
use crate::units::Time;

/// It holds later offers and the rival's picks, so it never leaves the server whole.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DuelDraft {
    offers: [Vec<Fighter>; PARTY_SIZE],
    /// By side.
    parties: [Vec<Fighter>; 2],
    due: [Time; 2],
    pick_millis: u64,
}

/// What one side may see of a draft.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DraftView {
    pub party: Vec<Fighter>,
    /// Empty once the party is whole.
    pub offer: Vec<Fighter>,
    /// The time left for this pick.
    pub millis: u64,
    pub rival_picks: usize,
}

impl DuelDraft {
    pub fn new(dealer: Dealer, now: Time) -> Self {
        let pick_millis = u64::from(dealer.mode.row.pick_seconds.unwrap_or(0)) * 1000;
        Self {
            offers: dealer.draft(),
            parties: Default::default(),
            due: [now.plus_millis(pick_millis); 2],
            pick_millis,
        }
    }

    pub fn view(&self, side: Side, now: Time) -> DraftView {
        DraftView {
            party: self.parties[side.index()].clone(),
            offer: self.offer(side).to_vec(),
            millis: self.due[side.index()].millis_since(now),
            rival_picks: self.parties[side.other().index()].len(),
        }
    }

    fn offer(&self, side: Side) -> &[Fighter] {
        self.offers.get(self.parties[side.index()].len()).map_or(&[], Vec::as_slice)
    }

    /// Both are counted from 0. Naming the pick keeps a late request from making the next.
    pub fn pick(&mut self, side: Side, pick: usize, option: usize, now: Time) -> Result<(), Refusal> {
        if pick != self.parties[side.index()].len() || pick >= PARTY_SIZE {
            return Err(PvpError::OtherPick.into());
        }
        let fighter = self.offer(side).get(option).ok_or(RunError::NoSuchOption)?.clone();
        self.parties[side.index()].push(fighter);
        self.due[side.index()] = now.plus_millis(self.pick_millis);
        Ok(())
    }

    pub(super) fn deadline(&self) -> Option<Time> {
        Side::ALL
            .into_iter()
            .filter(|&side| !self.offer(side).is_empty())
            .map(|side| self.due[side.index()])
            .min()
    }

    pub(super) fn extend(&mut self, millis: u64) {
        self.due = self.due.map(|due| due.plus_millis(millis));
    }

    /// A side that is out of time takes the first option. Answers the teams once both are whole.
    pub(super) fn advance(&mut self, now: Time) -> Option<[[Fighter; PARTY_SIZE]; 2]> {
        for side in Side::ALL {
            if self.due[side.index()] <= now {
                self.pick(side, self.parties[side.index()].len(), 0, now).ok();
            }
        }
        let [home, away] = self.parties.clone().map(|party| party.try_into().ok());
        Some([home?, away?])
    }

    /// Stands for a team that is yet to be drafted, and gives no later offer away.
    pub(super) fn stand_in(&self) -> Option<[Fighter; PARTY_SIZE]> {
        let heroes: Vec<_> = self.offers[0].iter().cycle().take(PARTY_SIZE).cloned().collect();
        heroes.try_into().ok()
    }
}
