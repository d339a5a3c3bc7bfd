use engine::account::{GearSlot, PartySlot, Place, Slot};
use engine::codex::Category;
use engine::door::{
    AttachSoul, BuyClass, DetachSoul, Enchant, Equip, ForgetBuild, JoinParty, Optimise, Report, Reroll,
    SaveBuild, Socket, SwitchClass, Unequip, Unsocket, Upgrade, UpgradeAll, WearBuild,
};
use engine::gear::{Fitting, Goal, Gradable, Loadout, Price, Quote, optimise};
use engine::units::{ClassId, Grade, Uid};

use super::{Passage, Trial, Whim};

impl Passage<'_> {
    fn assert_fits(&self, fitting: &Fitting) {
        let [before, after] =
            [self.before, self.after].map(|account| Loadout::of(self.codex, account).unwrap());
        assert_eq!(
            (before.rating(), after.rating(), after.build()),
            (fitting.before, fitting.after, fitting.build)
        );
    }

    fn assert_paid(&self, price: &Price, times: u16) {
        self.assert_gains(
            price.0.iter().map(|&(currency, amount)| (currency, -i64::from(amount) * i64::from(times))),
        );
    }

    /// Asserts that `lost` alone has ended, and nothing has begun.
    fn assert_lost(&self, lost: Option<Uid>) {
        assert!(self.before.things.keys().filter(|&&uid| Some(uid) != lost).eq(self.after.things.keys()));
    }

    fn assert_enchanted(&self, scroll: Uid) {
        let rolled = self.after.things[&scroll].kind.item().unwrap().enchantment.unwrap();
        assert_eq!(self.report, Report::Enchanted(rolled));
    }
}

/// For the doors whose verdict is all that they do, and which destroy nothing but `$lost`.
macro_rules! rearrangement {
    ($door:ty, $weight:literal, $invent:expr) => {
        rearrangement!($door, $weight, $invent, |_| None);
    };
    ($door:ty, $weight:literal, $invent:expr, $lost:expr) => {
        impl Trial for $door {
            const WEIGHT: f64 = $weight;

            fn invent(whim: &mut Whim) -> Self {
                let invent: fn(&mut Whim) -> Self = $invent;
                invent(whim)
            }

            fn verify(&self, fitting: Fitting, passage: Passage) {
                let lost: fn(&Self) -> Option<Uid> = $lost;
                passage.assert_fits(&fitting);
                passage.assert_lost(lost(self));
                passage.assert_gains([]);
            }
        }
    };
}

fn piece(whim: &mut Whim) -> Uid {
    whim.item(|_, category| !category.is_stone())
}

fn class(whim: &mut Whim) -> ClassId {
    whim.one_of(whim.situation.codex.classes.iter().map(|class| class.id).chain("jester".parse()))
}

/// Mostly nothing, since most sockets are free.
fn replacing(whim: &mut Whim, host: Uid) -> Option<Uid> {
    whim.dice.chance(0.3).then(|| whim.uid(|thing| thing.place == Place::Socket(host)))
}

rearrangement!(Equip, 5.0, |whim| {
    let (piece, situation) = (piece(whim), whim.situation);
    let item = situation.account.things.get(&piece).and_then(|thing| thing.kind.item());
    let fits = item.and_then(|item| situation.codex.catalog.base(item.base)?.slot);
    let fitting: Vec<_> = Slot::all().filter(|slot| Some(slot.takes()) == fits).collect();
    let slot = whim.dice.pick(&fitting).copied();
    Self { slot: whim.mostly(slot, Slot::all()), piece, carry_soul: whim.coin() }
});
rearrangement!(Unequip, 1.0, |whim| Self { piece: whim.uid(|thing| Slot::at(thing.place).is_some()) });
rearrangement!(JoinParty, 1.0, |whim| Self { slot: whim.one_of(PartySlot::ALL), creature: whim.creature() });
rearrangement!(AttachSoul, 2.0, |whim| Self { slot: whim.one_of(GearSlot::ALL), creature: whim.creature() });
rearrangement!(DetachSoul, 1.0, |whim| Self {
    creature: whim.uid(|thing| matches!(thing.place, Place::Soul(_)))
});
rearrangement!(SwitchClass, 0.3, |whim| Self { class: class(whim) });
rearrangement!(WearBuild, 1.0, |whim| Self { number: whim.one_of(0..7) });
rearrangement!(
    Socket,
    3.0,
    |whim| {
        let (host, stone) = (piece(whim), whim.item(|_, category| category.is_stone()));
        Self { host, stone, replacing: replacing(whim, host) }
    },
    |door| door.replacing
);
rearrangement!(
    Unsocket,
    0.3,
    |whim| Self { stone: whim.uid(|thing| matches!(thing.place, Place::Socket(_))) },
    |door| Some(door.stone)
);
rearrangement!(Optimise, 0.5, |whim| {
    let (goal, codex, account) = (whim.one_of(Goal::ALL), whim.situation.codex, whim.situation.account);
    let proposed = optimise(codex, account, goal).ok().map(|fitting| fitting.build);
    Self { goal, previewed: whim.mostly(proposed, [Loadout::of(codex, account).unwrap().build()]) }
});

impl Trial for Enchant {
    const WEIGHT: f64 = 2.0;

    fn invent(whim: &mut Whim) -> Self {
        let host =
            whim.item(|thing, category| !category.is_stone() && thing.kind.grade() >= Some(Grade::Rare));
        Self {
            host,
            scroll: whim.item(|_, category| category == Category::Scroll),
            replacing: replacing(whim, host),
        }
    }

    fn verify(&self, _: Self::Verdict, passage: Passage) {
        assert_eq!(passage.after.things[&self.scroll].place, Place::Socket(self.host));
        passage.assert_enchanted(self.scroll);
        passage.assert_lost(self.replacing);
    }
}

impl Trial for Reroll {
    fn invent(whim: &mut Whim) -> Self {
        Self { scroll: whim.item(|_, category| category == Category::Scroll) }
    }

    fn verify(&self, (price, _): Self::Verdict, passage: Passage) {
        passage.assert_enchanted(self.scroll);
        passage.assert_paid(&price, 1);
    }
}

impl Trial for Upgrade {
    const WEIGHT: f64 = 3.0;

    fn invent(whim: &mut Whim) -> Self {
        let subject = if whim.dice.chance(0.1) {
            Gradable::Class(class(whim))
        } else {
            Gradable::Item(whim.item(|_, _| true))
        };
        let next = subject.quote(whim.situation).ok().map(|quote| quote.into);
        Self { subject, into: whim.mostly(next, Grade::ALL) }
    }

    fn verify(&self, quote: Quote, passage: Passage) {
        verify_grading(&quote, 1, &passage);
    }
}

impl Trial for UpgradeAll {
    fn invent(whim: &mut Whim) -> Self {
        Self { attempt: Upgrade::invent(whim), most: whim.one_of([0, 0, 2]).try_into().ok() }
    }

    fn verify(&self, (quote, most): Self::Verdict, passage: Passage) {
        verify_grading(&quote, most, &passage);
    }
}

fn verify_grading(quote: &Quote, most: u16, passage: &Passage) {
    let Report::Graded { attempts, succeeded } = passage.report else { panic!("{:?}", passage.report) };
    passage.assert_paid(&quote.price, attempts);
    if succeeded {
        assert!((1..=most).contains(&attempts));
        passage.assert_fits(&quote.fitting);
    } else {
        let Passage { before, after, .. } = passage;
        assert_eq!((attempts, &after.things, &after.hero), (most, &before.things, &before.hero));
    }
}

impl Trial for BuyClass {
    const WEIGHT: f64 = 0.3;

    fn invent(whim: &mut Whim) -> Self {
        Self { class: class(whim) }
    }

    fn verify(&self, (price, weapons): Self::Verdict, passage: Passage) {
        let minted = passage.after.things.range(Uid(passage.before.bags.last_uid + 1)..);
        assert!(minted.map(|(_, thing)| thing.kind.item().unwrap()).eq(&weapons));
        assert!(passage.after.hero.classes.contains_key(&self.class));
        passage.assert_paid(&price, 1);
    }
}

impl Trial for SaveBuild {
    fn invent(whim: &mut Whim) -> Self {
        Self { number: whim.one_of(0..7) }
    }

    fn verify(&self, build: Self::Verdict, passage: Passage) {
        assert_eq!(passage.after.saved_build(self.number), Some(&build));
    }
}

impl Trial for ForgetBuild {
    const WEIGHT: f64 = 0.3;

    fn invent(whim: &mut Whim) -> Self {
        Self { number: whim.one_of(0..7) }
    }

    fn verify(&self, (): (), passage: Passage) {
        assert_eq!(passage.after.saved_build(self.number), None);
    }
}
