use engine::account::{DropFilter, Egg, Kind, Place};
use engine::bags::{Dismantling, Pick};
use engine::codex::Bag;
use engine::door::{
    ClearOverflow, Dismantle, Expand, Hatch, HatchAll, Lock, MarkSeen, Report, SetDropFilter, Sweep,
};
use engine::units::{Currency, Grade, Uid};

use super::{Arguments, Checked, Opened};

impl Checked for Lock {
    fn invent(any: &mut Arguments) -> Self {
        let locked = any.coin();
        Self { uid: any.uid(|thing| thing.locked != locked), locked }
    }

    fn verify(&self, (): (), opened: Opened) {
        assert_eq!(opened.after.things[&self.uid].locked, self.locked);
    }
}

impl Checked for MarkSeen {
    fn invent(any: &mut Arguments) -> Self {
        Self { uids: (0..3).map(|_| any.uid(|thing| thing.new)).collect() }
    }

    fn verify(&self, marked: Vec<Uid>, opened: Opened) {
        for (uid, thing) in &opened.before.things {
            assert_eq!(opened.after.things[uid].new, thing.new && !marked.contains(uid));
        }
    }
}

impl Checked for Expand {
    const WEIGHT: f64 = 0.1;

    fn invent(any: &mut Arguments) -> Self {
        let (bag, situation) = (any.one_of(Bag::ALL), any.situation);
        let next = situation.codex.next_block(bag, situation.account.bags.slots(bag));
        Self { bag, slots: any.mostly(next.map(|block| block.slots), [0, 90, u16::MAX]) }
    }

    fn verify(&self, block: Self::Verdict, opened: Opened) {
        assert_eq!(opened.after.bags.slots(self.bag), block.slots);
        opened.assert_gains([(Currency::Wraithgold, -i64::from(block.cost))]);
    }
}

impl Checked for SetDropFilter {
    const WEIGHT: f64 = 0.3;

    fn invent(any: &mut Arguments) -> Self {
        let [gear, stones, eggs] = [(); 3].map(|()| any.one_of([None, None, None, Some(Grade::Worn)]));
        Self(DropFilter { gear, stones, eggs })
    }

    fn verify(&self, (): (), opened: Opened) {
        assert_eq!((opened.after.bags.drop_filter, &opened.after.things), (self.0, &opened.before.things));
    }
}

impl Checked for ClearOverflow {
    const WEIGHT: f64 = 0.1;

    fn invent(any: &mut Arguments) -> Self {
        Self { bag: any.one_of(Bag::ALL) }
    }

    fn verify(&self, (): (), opened: Opened) {
        assert!(!opened.after.bags.overflow.contains_key(&self.bag));
        assert_eq!(opened.after.things, opened.before.things);
    }
}

impl Checked for Dismantle {
    const WEIGHT: f64 = 2.0;

    fn invent(any: &mut Arguments) -> Self {
        Self { uid: any.uid(|thing| thing.place.is_stored()) }
    }

    fn verify(&self, dismantling: Dismantling, opened: Opened) {
        verify_dismantling(&dismantling, &opened);
    }
}

impl Checked for Sweep {
    const WEIGHT: f64 = 0.5;

    fn invent(any: &mut Arguments) -> Self {
        let grades = Pick::Grades(vec![any.one_of([Grade::Worn, Grade::Common])]);
        let (bag, pick) =
            (any.one_of(Bag::ALL), any.one_of([grades, Pick::AllButBestPairs(Grade::ALL.into())]));
        let mut uids = pick.take(any.situation.codex, any.situation.account, bag);
        uids.extend(any.coin().then(|| any.uid(|_| true)));
        Self { bag, uids }
    }

    fn verify(&self, dismantling: Dismantling, opened: Opened) {
        for thing in dismantling.uids.iter().map(|uid| &opened.before.things[uid]) {
            assert_eq!((thing.place, thing.kind.bag()), (Place::Bag, self.bag));
            assert!(!matches!(thing.kind, Kind::Keys(_)) && dismantling.stones.is_empty());
        }
        verify_dismantling(&dismantling, &opened);
    }
}

fn verify_dismantling(Dismantling { uids, stones, pays }: &Dismantling, opened: &Opened) {
    for (uid, thing) in &opened.before.things {
        let named = uids.contains(uid);
        assert!(!named || !(thing.locked || thing.kind.creature().is_some_and(|creature| creature.mutant)));
        let left = opened.after.things.get(uid).map_or(0, |thing| thing.kind.count());
        assert_eq!(thing.kind.count() - left, u32::from(named || stones.contains(uid)), "{thing:?}");
    }
    assert_eq!(opened.report, Report::Dismantled(pays.clone()));
    opened.assert_gains(pays.0.iter().map(|(&currency, &amount)| (currency, amount.into())));
}

impl Checked for Hatch {
    fn invent(any: &mut Arguments) -> Self {
        Self { uid: any.uid(|thing| matches!(thing.kind, Kind::Egg(_))) }
    }

    fn verify(&self, egg: Egg, opened: Opened) {
        verify_hatching(&[(self.uid, egg)], &opened);
    }
}

impl Checked for HatchAll {
    const WEIGHT: f64 = 0.5;

    fn invent(_: &mut Arguments) -> Self {
        Self {}
    }

    fn verify(&self, eggs: Self::Verdict, opened: Opened) {
        verify_hatching(&eggs, &opened);
    }
}

fn verify_hatching(eggs: &[(Uid, Egg)], Opened { before, after, report, .. }: &Opened) {
    let Report::Hatched(hatchlings) = report else { panic!("{report:?}") };
    assert_eq!((hatchlings.len(), after.things.len()), (eggs.len(), before.things.len()));
    for ((uid, egg), hatchling) in eggs.iter().zip(hatchlings) {
        assert!(!after.things.contains_key(uid));
        assert_eq!(
            (after.creature(hatchling.uid), hatchling.creature.form),
            (Some(&hatchling.creature), egg.hatches)
        );
    }
}
