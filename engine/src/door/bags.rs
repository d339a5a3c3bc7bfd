//! Locks, New marks, bag expansion and the drop filter.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Door, Report};
use crate::account::DropFilter;
use crate::codex::{Bag, Block};
use crate::draft::Draft;
use crate::pvp::Mode;
use crate::refusal::Refusal;
use crate::situation::Situation;
use crate::units::{Currency, Uid};

/// Locks or unlocks one thing. It names the state and not a toggle, so that two clicks cannot cross.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Lock {
    pub uid: Uid,
    pub locked: bool,
}

impl Door for Lock {
    type Verdict = ();

    fn judge(&self, situation: Situation) -> Result<(), Refusal> {
        situation.account.things.get(&self.uid).map(drop).ok_or(Refusal::NoSuchThing { uid: self.uid })
    }

    fn commit(&self, (): (), draft: &mut Draft) -> Result<Report, Refusal> {
        draft.edit_thing(self.uid, |thing| thing.locked = self.locked);
        Ok(Report::Done)
    }
}

/// Takes the New mark off those of these things that have one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MarkSeen {
    pub uids: BTreeSet<Uid>,
}

impl Door for MarkSeen {
    const DURING: &[Mode] = &Mode::ALL;

    type Verdict = Vec<Uid>;

    fn judge(&self, situation: Situation) -> Result<Vec<Uid>, Refusal> {
        let things = self.uids.iter().filter_map(|uid| situation.account.things.get(uid));
        // Some may have gone since they were shown.
        if let (Some(&uid), None) = (self.uids.first(), things.clone().next()) {
            return Err(Refusal::NoSuchThing { uid });
        }
        Ok(things.filter(|thing| thing.new).map(|thing| thing.uid).collect())
    }

    fn commit(&self, marked: Vec<Uid>, draft: &mut Draft) -> Result<Report, Refusal> {
        for uid in marked {
            draft.edit_thing(uid, |thing| thing.new = false);
        }
        Ok(Report::Done)
    }
}

/// Buys a bag's next block. It names the size meant, so that a second click cannot buy a second block.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Expand {
    pub bag: Bag,
    pub slots: u16,
}

impl Door for Expand {
    const PRICED: bool = true;

    type Verdict = Block;

    fn judge(&self, Situation { codex, account, .. }: Situation) -> Result<Block, Refusal> {
        let block = codex.next_block(self.bag, account.bags.slots(self.bag)).ok_or(Refusal::BagAtMost)?;
        if block.slots != self.slots {
            return Err(Refusal::WrongBlock { slots: block.slots });
        }
        if account.wallet.balance(Currency::Wraithgold) < block.cost.into() {
            return Err(Refusal::TooPoor { currency: Currency::Wraithgold });
        }
        Ok(block.clone())
    }

    fn commit(&self, block: Block, draft: &mut Draft) -> Result<Report, Refusal> {
        draft.pay(Currency::Wraithgold, -i64::from(block.cost))?;
        draft.edit_bags(|bags| match self.bag {
            Bag::Inventory => bags.inventory_slots = block.slots,
            Bag::Souls => bags.soul_slots = block.slots,
        });
        Ok(Report::Done)
    }
}

/// Sets which later drops are dismantled as they fall. What the bags hold already is left alone.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SetDropFilter(pub DropFilter);

impl Door for SetDropFilter {
    type Verdict = ();

    fn judge(&self, _: Situation) -> Result<(), Refusal> {
        Ok(())
    }

    fn commit(&self, (): (), draft: &mut Draft) -> Result<Report, Refusal> {
        draft.edit_bags(|bags| bags.drop_filter = self.0);
        Ok(Report::Done)
    }
}

/// Starts afresh the count of what a full bag has had dismantled.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ClearOverflow {
    pub bag: Bag,
}

impl Door for ClearOverflow {
    const DURING: &[Mode] = &Mode::ALL;

    type Verdict = ();

    fn judge(&self, _: Situation) -> Result<(), Refusal> {
        Ok(())
    }

    fn commit(&self, (): (), draft: &mut Draft) -> Result<Report, Refusal> {
        draft.edit_bags(|bags| drop(bags.overflow.remove(&self.bag)));
        Ok(Report::Done)
    }
}
