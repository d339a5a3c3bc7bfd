use engine::account::{Gender, Kind, Place};
use engine::advancement::ready;
use engine::door::{Advance, Breed, BuyPen, Devour, Report, SwitchPen, Tend, Unpen};
use engine::tower::Earner;
use engine::units::{Currency, PenNumber, Stage};

use super::{Passage, Trial, Whim};

/// The first pens are the ones likely to be open.
fn pen(whim: &mut Whim) -> PenNumber {
    let early = whim.one_of(PenNumber::all().take(2));
    whim.mostly(Some(early), PenNumber::all())
}

impl Trial for Advance {
    fn invent(whim: &mut Whim) -> Self {
        let due = ready(whim.situation.codex, whim.situation.account).pop();
        let anyone = (Earner::Creature(whim.creature()), whim.one_of(Stage::all()));
        let (who, stage) = whim.mostly(due, [anyone]);
        Self { who, stage }
    }

    fn verify(&self, (): (), passage: Passage) {
        let [before, after] = [passage.before, passage.after].map(|account| match self.who {
            Earner::Class(class) => account.hero.classes[&class].stage,
            Earner::Creature(uid) => account.creature(uid).unwrap().form.stage,
        });
        assert_eq!((before.next(), after), (Some(self.stage), self.stage));
    }
}

impl Trial for Devour {
    fn invent(whim: &mut Whim) -> Self {
        let fodder = whim.uid(|thing| matches!(thing.kind, Kind::Creature(_) | Kind::Consumables(_)));
        Self { consumer: whim.creature(), fodder }
    }

    fn verify(&self, meal: Self::Verdict, Passage { before, after, .. }: Passage) {
        assert_eq!(before.creature(self.consumer), Some(&meal.before));
        assert_eq!(after.creature(self.consumer), Some(&meal.after));
        let left = after.things.get(&self.fodder).map_or(0, |thing| thing.kind.count());
        assert_eq!(left + 1, before.things[&self.fodder].kind.count());
    }
}

impl Trial for Tend {
    const WEIGHT: f64 = 2.0;

    fn invent(_: &mut Whim) -> Self {
        Self {}
    }

    fn verify(&self, tending: Self::Verdict, passage: Passage) {
        let Passage { before, after, report, .. } = passage;
        assert_eq!((after.pens, after.wallet.balance(Currency::Ichor)), (tending.pens, tending.ichor));
        assert_eq!(after.things.len(), before.things.len() + tending.due.len());
        assert!(matches!(report, Report::Laid(laid) if laid.len() == tending.due.len()));
    }
}

impl Trial for BuyPen {
    fn invent(whim: &mut Whim) -> Self {
        Self { pen: whim.one_of(PenNumber::all()) }
    }

    fn verify(&self, (currency, price): Self::Verdict, passage: Passage) {
        assert!(passage.after.pens[self.pen].bought);
        passage.assert_gains([(currency, -i64::from(price))]);
    }
}

impl Trial for Breed {
    const WEIGHT: f64 = 3.0;

    fn invent(whim: &mut Whim) -> Self {
        let [male, female] = Gender::ALL.map(|gender| {
            whim.uid(|thing| thing.kind.creature().is_some_and(|parent| parent.gender == gender))
        });
        Self { pen: pen(whim), male, female }
    }

    fn verify(&self, _: Self::Verdict, Passage { after, .. }: Passage) {
        let parents = Gender::ALL.map(|seat| after.parent(self.pen, seat).unwrap().0);
        assert_eq!((parents, after.pens[self.pen].on), ([self.male, self.female], true));
    }
}

impl Trial for Unpen {
    const WEIGHT: f64 = 0.3;

    fn invent(whim: &mut Whim) -> Self {
        Self { uid: whim.uid(|thing| matches!(thing.place, Place::Pen(..))) }
    }

    fn verify(&self, pen: PenNumber, Passage { after, .. }: Passage) {
        assert_eq!((after.things[&self.uid].place, after.pens[pen].on), (Place::Bag, false));
    }
}

impl Trial for SwitchPen {
    fn invent(whim: &mut Whim) -> Self {
        Self { pen: pen(whim), on: whim.coin() }
    }

    fn verify(&self, (): (), passage: Passage) {
        assert_eq!(passage.after.pens[self.pen].on, self.on);
    }
}
