//! Buying, filling and running the breeding pens.

use serde::{Deserialize, Serialize};

use super::{Door, Report};
use crate::account::{Gender, Meter, Pen, Place, Record};
use crate::breeding::{Pair, Tending, is_open, settle};
use crate::codex::Bag;
use crate::draft::Draft;
use crate::pvp::Mode;
use crate::refusal::{BreedError, Refusal};
use crate::situation::Situation;
use crate::units::{Currency, PenNumber, System, Uid};

/// The heartbeat of an open game: drains Ichor, fills the bars and lays what has come due.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tend {}

impl Door for Tend {
    const SYSTEM: Option<System> = Some(System::Breeding);
    const DURING: &[Mode] = &Mode::ALL;
    type Verdict = Tending;

    fn judge(&self, Situation { codex, account, now }: Situation) -> Result<Tending, Refusal> {
        Ok(Tending::at(codex, account, now))
    }

    fn commit(&self, tending: Tending, draft: &mut Draft) -> Result<Report, Refusal> {
        tending.commit(draft).map(Report::Laid)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BuyPen {
    pub pen: PenNumber,
}

impl Door for BuyPen {
    const SYSTEM: Option<System> = Some(System::Breeding);
    const PRICED: bool = true;

    type Verdict = (Currency, u32);

    fn judge(&self, Situation { codex, account, .. }: Situation) -> Result<Self::Verdict, Refusal> {
        let price = codex.pen_price(self.pen).filter(|_| !account.pens[self.pen].bought);
        let (currency, price) = price.ok_or(Refusal::PenOwned)?;
        if let Some(pen) = PenNumber::all().find(|&pen| pen < self.pen && !is_open(codex, account, pen)) {
            return Err(Refusal::PenClosed { pen });
        }
        if account.wallet.balance(currency) < price.into() {
            return Err(Refusal::TooPoor { currency });
        }
        Ok((currency, price))
    }

    fn commit(&self, (currency, price): Self::Verdict, draft: &mut Draft) -> Result<Report, Refusal> {
        draft.pay(currency, -i64::from(price))?;
        edit_pen(draft, self.pen, |pen| pen.bought = true);
        Ok(Report::Done)
    }
}

/// Seats a pair and switches the pen on. A parent that gives way takes its successor's bag slot.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Breed {
    pub pen: PenNumber,
    pub male: Uid,
    pub female: Uid,
}

impl Breed {
    fn seats(&self) -> [(Gender, Uid); 2] {
        [(Gender::Male, self.male), (Gender::Female, self.female)]
    }
}

impl Door for Breed {
    const SYSTEM: Option<System> = Some(System::Breeding);
    const PRICED: bool = true;

    type Verdict = Pair;

    fn judge(&self, Situation { codex, account, .. }: Situation) -> Result<Pair, Refusal> {
        if !is_open(codex, account, self.pen) {
            return Err(Refusal::PenClosed { pen: self.pen });
        }
        let refuse = |reason| Refusal::Breed { reason };
        let [male, female] = self.seats().map(|(seat, uid)| {
            let thing = account.things.get(&uid).ok_or(Refusal::NoSuchThing { uid })?;
            let seated = thing.place == Place::Pen(self.pen, seat);
            let creature = thing.kind.creature().filter(|_| seated || thing.place == Place::Bag);
            creature.map(|creature| (creature, seated)).ok_or(refuse(BreedError::NotInBag))
        });
        match (male?, female?) {
            ((_, true), (_, true)) => Err(Refusal::AlreadyPaired),
            ((male, _), (female, _)) => Pair::of(codex, male, female).map_err(refuse),
        }
    }

    fn commit(&self, _: Pair, draft: &mut Draft) -> Result<Report, Refusal> {
        // A new parent's slot goes to the old one, so an egg that has come due must not count on it.
        for (_, uid) in self.seats() {
            draft.edit_thing(uid, |thing| thing.admitted = false);
        }
        let laid = settle(draft)?;
        for (seat, uid) in self.seats() {
            if let Some((holder, _)) = draft.account().parent(self.pen, seat) {
                draft.edit_thing(holder, |thing| thing.place = Place::Bag);
            }
            draft.edit_thing(uid, |thing| thing.place = Place::Pen(self.pen, seat));
        }
        edit_pen(draft, self.pen, |pen| *pen = Pen { on: true, meter: Meter::default(), ..*pen });
        Ok(Report::Laid(laid))
    }
}

/// Returns a parent to the soul bag. Its pen's bar is lost, and so is the Ichor that went into it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Unpen {
    pub uid: Uid,
}

impl Door for Unpen {
    const SYSTEM: Option<System> = Some(System::Breeding);
    type Verdict = PenNumber;

    fn judge(&self, Situation { account, .. }: Situation) -> Result<PenNumber, Refusal> {
        let Some(Place::Pen(pen, _)) = account.things.get(&self.uid).map(|thing| thing.place) else {
            return Err(Refusal::NotPenned);
        };
        if account.room(Bag::Souls) == 0 { Err(Refusal::NoRoomForParent) } else { Ok(pen) }
    }

    fn commit(&self, pen: PenNumber, draft: &mut Draft) -> Result<Report, Refusal> {
        draft.edit_thing(self.uid, |thing| thing.place = Place::Bag);
        edit_pen(draft, pen, |pen| *pen = Pen { on: false, meter: Meter::default(), ..*pen });
        Ok(Report::Done)
    }
}

/// Pauses or resumes a pen. Its bar is kept.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SwitchPen {
    pub pen: PenNumber,
    pub on: bool,
}

impl Door for SwitchPen {
    const SYSTEM: Option<System> = Some(System::Breeding);
    const PRICED: bool = true;

    type Verdict = ();

    fn judge(&self, Situation { codex, account, .. }: Situation) -> Result<(), Refusal> {
        Pair::in_pen(codex, account, self.pen).map(drop).ok_or(Refusal::NoPair)
    }

    fn commit(&self, (): (), draft: &mut Draft) -> Result<Report, Refusal> {
        let laid = settle(draft)?;
        edit_pen(draft, self.pen, |pen| pen.on = self.on);
        Ok(Report::Laid(laid))
    }
}

fn edit_pen(draft: &mut Draft, pen: PenNumber, edit: impl FnOnce(&mut Pen)) {
    let mut pens = draft.account().pens;
    edit(&mut pens[pen]);
    draft.put(Record::Pens(pens));
}
