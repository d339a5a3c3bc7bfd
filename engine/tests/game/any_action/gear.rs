use engine::account::{GearSlot, Goal, PartySlot, Place, Slot};
use engine::codex::Category;
use engine::door::{
    Arrange, AttachSoul, BuyClass, DetachSoul, Enchant, Equip, ForgetBuild, JoinParty, Optimise, Report,
    Reroll, SaveBuild, Socket, SwitchClass, Unequip, Unsocket, Upgrade, UpgradeAll, WearBuild,
};
use engine::gear::{Fitting, Gradable, Loadout, Price, Quote, optimise};
use engine::units::{ClassId, Grade, Uid};

use super::{Arguments, Checked, Opened};

impl Opened<'_> {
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
        impl Checked for $door {
            const WEIGHT: f64 = $weight;

            fn invent(any: &mut Arguments) -> Self {
                let invent: fn(&mut Arguments) -> Self = $invent;
                invent(any)
            }

            fn verify(&self, fitting: Fitting, opened: Opened) {
                let lost: fn(&Self) -> Option<Uid> = $lost;
                opened.assert_fits(&fitting);
                opened.assert_lost(lost(self));
                opened.assert_gains([]);
            }
        }
    };
}

fn piece(any: &mut Arguments) -> Uid {
    any.item(|_, category| !category.is_stone())
}

fn class(any: &mut Arguments) -> ClassId {
    any.one_of(any.situation.codex.classes.iter().map(|class| class.id).chain("jester".parse()))
}

/// Mostly nothing, since most sockets are free.
fn replacing(any: &mut Arguments, host: Uid) -> Option<Uid> {
    any.dice.chance(0.3).then(|| any.uid(|thing| thing.place == Place::Socket(host)))
}

rearrangement!(Equip, 5.0, |any| {
    let (piece, situation) = (piece(any), any.situation);
    let item = situation.account.things.get(&piece).and_then(|thing| thing.kind.item());
    let fits = item.and_then(|item| situation.codex.catalog.base(item.base)?.slot);
    let fitting: Vec<_> = Slot::all().filter(|slot| Some(slot.takes()) == fits).collect();
    let slot = any.dice.pick(&fitting).copied();
    Self { slot: any.mostly(slot, Slot::all()), piece, carry_soul: any.coin() }
});
rearrangement!(Unequip, 1.0, |any| Self { piece: any.uid(|thing| Slot::at(thing.place).is_some()) });
rearrangement!(JoinParty, 1.0, |any| Self { slot: any.one_of(PartySlot::ALL), creature: any.creature() });
rearrangement!(AttachSoul, 2.0, |any| Self { slot: any.one_of(GearSlot::ALL), creature: any.creature() });
rearrangement!(DetachSoul, 1.0, |any| Self {
    creature: any.uid(|thing| matches!(thing.place, Place::Soul(_)))
});
rearrangement!(SwitchClass, 0.3, |any| Self { class: class(any) });
rearrangement!(WearBuild, 1.0, |any| Self { number: any.one_of(0..7) });
rearrangement!(
    Socket,
    3.0,
    |any| {
        let (host, stone) = (piece(any), any.item(|_, category| category.is_stone()));
        Self { host, stone, replacing: replacing(any, host) }
    },
    |door| door.replacing
);
rearrangement!(
    Unsocket,
    0.3,
    |any| Self { stone: any.uid(|thing| matches!(thing.place, Place::Socket(_))) },
    |door| Some(door.stone)
);
rearrangement!(Arrange, 1.0, |any| {
    let mut build = Loadout::of(any.situation.codex, any.situation.account).unwrap().build();
    for _ in 0..any.one_of(1..=2) {
        match any.one_of(0..3) {
            0 => build.party[any.one_of(0..build.party.len())] = any.creature(),
            1 => build.souls[any.one_of(0..build.souls.len())] = Some(any.creature()),
            _ => build.pieces[any.one_of(0..build.pieces.len())] = Some(piece(any)).filter(|_| any.coin()),
        }
    }
    Self { build }
});
rearrangement!(Optimise, 0.5, |any| {
    let (goal, codex, account) = (any.one_of(Goal::ALL), any.situation.codex, any.situation.account);
    let proposed = optimise(codex, account, goal).ok().map(|fitting| fitting.build);
    Self { goal, previewed: any.mostly(proposed, [Loadout::of(codex, account).unwrap().build()]) }
});

impl Checked for Enchant {
    const WEIGHT: f64 = 2.0;

    fn invent(any: &mut Arguments) -> Self {
        let host =
            any.item(|thing, category| !category.is_stone() && thing.kind.grade() >= Some(Grade::Rare));
        Self {
            host,
            scroll: any.item(|_, category| category == Category::Scroll),
            replacing: replacing(any, host),
        }
    }

    fn verify(&self, _: Self::Verdict, opened: Opened) {
        assert_eq!(opened.after.things[&self.scroll].place, Place::Socket(self.host));
        opened.assert_enchanted(self.scroll);
        opened.assert_lost(self.replacing);
    }
}

impl Checked for Reroll {
    fn invent(any: &mut Arguments) -> Self {
        Self { scroll: any.item(|_, category| category == Category::Scroll) }
    }

    fn verify(&self, (price, _): Self::Verdict, opened: Opened) {
        opened.assert_enchanted(self.scroll);
        opened.assert_paid(&price, 1);
    }
}

impl Checked for Upgrade {
    const WEIGHT: f64 = 3.0;

    fn invent(any: &mut Arguments) -> Self {
        let subject = if any.dice.chance(0.1) {
            Gradable::Class(class(any))
        } else {
            Gradable::Item(any.item(|_, _| true))
        };
        let next = subject.quote(any.situation).ok().map(|quote| quote.into);
        Self { subject, into: any.mostly(next, Grade::ALL) }
    }

    fn verify(&self, quote: Quote, opened: Opened) {
        verify_grading(&quote, 1, &opened);
    }
}

impl Checked for UpgradeAll {
    fn invent(any: &mut Arguments) -> Self {
        Self { attempt: Upgrade::invent(any), most: any.one_of([0, 0, 2]).try_into().ok() }
    }

    fn verify(&self, (quote, most): Self::Verdict, opened: Opened) {
        verify_grading(&quote, most, &opened);
    }
}

fn verify_grading(quote: &Quote, most: u16, opened: &Opened) {
    let Report::Graded { attempts, succeeded } = opened.report else { panic!("{:?}", opened.report) };
    opened.assert_paid(&quote.price, attempts);
    if succeeded {
        assert!((1..=most).contains(&attempts));
        opened.assert_fits(&quote.fitting);
    } else {
        let Opened { before, after, .. } = opened;
        assert_eq!((attempts, &after.things, &after.hero), (most, &before.things, &before.hero));
    }
}

impl Checked for BuyClass {
    const WEIGHT: f64 = 0.3;

    fn invent(any: &mut Arguments) -> Self {
        Self { class: class(any) }
    }

    fn verify(&self, (price, weapons): Self::Verdict, opened: Opened) {
        let minted = opened.after.things.range(Uid(opened.before.bags.last_uid + 1)..);
        assert!(minted.map(|(_, thing)| thing.kind.item().unwrap()).eq(&weapons));
        assert!(opened.after.hero.classes.contains_key(&self.class));
        opened.assert_paid(&price, 1);
    }
}

impl Checked for SaveBuild {
    fn invent(any: &mut Arguments) -> Self {
        Self { number: any.one_of(0..7) }
    }

    fn verify(&self, build: Self::Verdict, opened: Opened) {
        assert_eq!(opened.after.saved_build(self.number), Some(&build));
    }
}

impl Checked for ForgetBuild {
    const WEIGHT: f64 = 0.3;

    fn invent(any: &mut Arguments) -> Self {
        Self { number: any.one_of(0..7) }
    }

    fn verify(&self, (): (), opened: Opened) {
        assert_eq!(opened.after.saved_build(self.number), None);
    }
}
