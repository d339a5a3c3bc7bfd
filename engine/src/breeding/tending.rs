//! Works the pens forward from their last tending. Nothing ticks: the bars follow from timestamps.

use serde::{Deserialize, Serialize};

use super::Pair;
use crate::account::{Account, Egg, Kind, Meter, Pens, Place, Record};
use crate::achievements::tally;
use crate::codex::{Bag, BreedingRate, Codex};
use crate::draft::Draft;
use crate::refusal::Refusal;
use crate::units::{Currency, PenNumber, Time};

/// What a pen is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    NoPair,
    Off,
    Breeding,
    WantsIchor,
    WantsRoom,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Laid {
    pub pen: PenNumber,
    pub egg: Egg,
}

/// The pens as they stand at some moment. The window draws it, and the heartbeat commits it.
#[derive(Debug, Clone, PartialEq)]
pub struct Tending {
    pub pens: Pens,
    pub activities: [Activity; PenNumber::COUNT],
    /// The Ichor that is left.
    pub ichor: u64,
    /// One entry for each egg that has come due.
    pub due: Vec<(PenNumber, Pair)>,
}

impl Tending {
    /// Pens draw on the Ichor and the free slots in the order of their numbers.
    pub fn at(codex: &Codex, account: &Account, now: Time) -> Self {
        // An open game tends its pens often, so a longer gap was spent with the game closed.
        let elapsed =
            now.millis_since(account.pens.tended).min(u64::from(codex.rules.pen_gap_seconds) * 1000);
        let mut tending = Self {
            pens: account.pens,
            activities: [Activity::NoPair; PenNumber::COUNT],
            ichor: account.wallet.balance(Currency::Ichor),
            due: Vec::new(),
        };
        // Were it to follow a clock that steps back, the same time would be credited again.
        tending.pens.tended = now.max(account.pens.tended);
        for pen in PenNumber::all() {
            let Some(pair) = Pair::in_pen(codex, account, pen) else { continue };
            tending.activities[pen.index()] = if account.pens[pen].on {
                tending.run(pen, pair, codex.breeding_rate(pair.grade), elapsed, account.room(Bag::Souls))
            } else {
                Activity::Off
            };
        }
        tending
    }

    /// Whether any pen needs the heartbeat.
    pub fn is_busy(&self) -> bool {
        self.activities.iter().any(|activity| !matches!(activity, Activity::NoPair | Activity::Off))
    }

    fn run(
        &mut self,
        pen: PenNumber,
        pair: Pair,
        rate: &BreedingRate,
        mut left: u64,
        room: usize,
    ) -> Activity {
        let meter = &mut self.pens[pen].meter;
        loop {
            let affordable = rate.millis_for(meter.paid.saturating_add(self.ichor));
            let reached = (meter.millis + left).min(rate.millis()).min(affordable).max(meter.millis);
            let owed = rate.ichor_for(reached).saturating_sub(meter.paid).min(self.ichor);
            left -= reached - meter.millis;
            self.ichor -= owed;
            *meter = Meter { millis: reached, paid: meter.paid + owed };

            if reached < rate.millis() {
                return if reached < affordable { Activity::Breeding } else { Activity::WantsIchor };
            }
            if self.due.len() >= room {
                return Activity::WantsRoom;
            }
            self.due.push((pen, pair));
            *meter = Meter::default();
        }
    }

    pub(crate) fn commit(self, draft: &mut Draft) -> Result<Vec<Laid>, Refusal> {
        let drained = draft.account().wallet.balance(Currency::Ichor) - self.ichor;
        if drained > 0 {
            draft.pay(Currency::Ichor, -drained.cast_signed())?;
        }
        draft.put(Record::Pens(self.pens));
        Ok(self.due.into_iter().map(|(pen, pair)| Laid { pen, egg: lay(draft, pair) }).collect())
    }
}

fn lay(draft: &mut Draft, pair: Pair) -> Egg {
    let hatches = pair.hatches[draft.dice.below(pair.hatches.len())];
    let egg = Egg::new(hatches, draft.codex.hatch_odds(pair.grade).draw(&mut draft.dice));
    tally(draft, |feats| &mut feats.bred, 1);
    draft.mint(Kind::Egg(egg), Place::Bag);
    egg
}

/// Brings the pens up to now, so that a change to one cannot reach back in time.
pub(crate) fn settle(draft: &mut Draft) -> Result<Vec<Laid>, Refusal> {
    Tending::at(draft.codex, draft.account(), draft.now()).commit(draft)
}
