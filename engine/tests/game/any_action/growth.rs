use engine::account::{Account, Gender, Kind, Place};
use engine::advancement::ready;
use engine::door::{Advance, Breed, BuyPen, Devour, Nickname, Report, SwitchPen, Tend, Unpen, Want};
use engine::situation::Situation;
use engine::tower::Earner;
use engine::units::{Currency, PenNumber, Stage};

use super::{Arguments, Checked, Opened};

/// The first pens are the ones likely to be open.
fn pen(any: &mut Arguments) -> PenNumber {
    let early = any.one_of(PenNumber::all().take(2));
    any.mostly(Some(early), PenNumber::all())
}

impl Checked for Advance {
    fn invent(any: &mut Arguments) -> Self {
        let due = ready(any.situation.codex, any.situation.account).pop();
        let anyone = (Earner::Creature(any.creature()), any.one_of(Stage::all()));
        let (who, stage) = any.mostly(due, [anyone]);
        Self { who, stage }
    }

    fn verify(&self, (): (), opened: Opened) {
        let [before, after] = [opened.before, opened.after].map(|account| match self.who {
            Earner::Class(class) => account.hero.classes[&class].stage,
            Earner::Creature(uid) => account.creature(uid).unwrap().form.stage,
        });
        assert_eq!((before.next(), after), (Some(self.stage), self.stage));
    }
}

impl Checked for Devour {
    fn invent(any: &mut Arguments) -> Self {
        let fodder = |any: &mut Arguments| {
            any.uid(|thing| matches!(thing.kind, Kind::Creature(_) | Kind::Consumables(_)))
        };
        let more = (0..any.one_of([0, 0, 1, 2])).map(|_| fodder(any)).collect();
        Self { consumer: any.creature(), fodder: fodder(any), more }
    }

    fn verify(&self, meal: Self::Verdict, Opened { before, after, .. }: Opened) {
        assert_eq!(before.creature(self.consumer), Some(&meal.before));
        assert_eq!(after.creature(self.consumer), Some(&meal.after));
        let count = |account: &Account| {
            account.things.values().map(|thing| thing.kind.count() as usize).sum::<usize>()
        };
        assert_eq!(count(after) + 1 + self.more.len(), count(before));
    }
}

impl Checked for Nickname {
    const WEIGHT: f64 = 0.3;

    fn invent(any: &mut Arguments) -> Self {
        Self { uid: any.creature(), name: any.one_of(["Old Tom", "Snap", " ", "<b>"]).to_owned() }
    }

    fn verify(&self, nickname: Self::Verdict, opened: Opened) {
        assert_eq!(opened.after.things[&self.uid].nickname, nickname);
    }
}

impl Checked for Want {
    const WEIGHT: f64 = 0.3;

    fn invent(any: &mut Arguments) -> Self {
        let Situation { codex, account, .. } = any.situation;
        let met = any.one_of(account.collection.keys().copied());
        let line = any.mostly(Some(met), codex.roster.lines().iter().map(|line| line.id));
        Self { form: line.form(any.one_of(Stage::all())), wanted: any.coin() }
    }

    fn verify(&self, _: Self::Verdict, opened: Opened) {
        assert_eq!(opened.after.wants(self.form.line), self.wanted);
    }
}

impl Checked for Tend {
    const WEIGHT: f64 = 2.0;

    fn invent(_: &mut Arguments) -> Self {
        Self {}
    }

    fn verify(&self, tending: Self::Verdict, opened: Opened) {
        let Opened { before, after, report, .. } = opened;
        assert_eq!((after.pens, after.wallet.balance(Currency::Ichor)), (tending.pens, tending.ichor));
        assert_eq!(after.things.len(), before.things.len() + tending.due.len());
        assert!(matches!(report, Report::Laid(laid) if laid.len() == tending.due.len()));
    }
}

impl Checked for BuyPen {
    fn invent(any: &mut Arguments) -> Self {
        Self { pen: any.one_of(PenNumber::all()) }
    }

    fn verify(&self, (currency, price): Self::Verdict, opened: Opened) {
        assert!(opened.after.pens[self.pen].bought);
        opened.assert_gains([(currency, -i64::from(price))]);
    }
}

impl Checked for Breed {
    const WEIGHT: f64 = 3.0;

    fn invent(any: &mut Arguments) -> Self {
        let [male, female] = Gender::ALL.map(|gender| {
            any.uid(|thing| thing.kind.creature().is_some_and(|parent| parent.gender == gender))
        });
        Self { pen: pen(any), male, female }
    }

    fn verify(&self, _: Self::Verdict, Opened { after, .. }: Opened) {
        let parents = Gender::ALL.map(|seat| after.parent(self.pen, seat).unwrap().0);
        assert_eq!((parents, after.pens[self.pen].on), ([self.male, self.female], true));
    }
}

impl Checked for Unpen {
    const WEIGHT: f64 = 0.3;

    fn invent(any: &mut Arguments) -> Self {
        Self { uid: any.uid(|thing| matches!(thing.place, Place::Pen(..))) }
    }

    fn verify(&self, pen: PenNumber, Opened { after, .. }: Opened) {
        assert_eq!((after.things[&self.uid].place, after.pens[pen].on), (Place::Bag, false));
    }
}

impl Checked for SwitchPen {
    fn invent(any: &mut Arguments) -> Self {
        Self { pen: pen(any), on: any.coin() }
    }

    fn verify(&self, (): (), opened: Opened) {
        assert_eq!(opened.after.pens[self.pen].on, self.on);
    }
}
