use engine::account::{Bag, DropFilter, Egg, Kind, Place};
use engine::bags::{Dismantling, Pick};
use engine::door::{
    ClearOverflow, Dismantle, Expand, Hatch, HatchAll, Lock, MarkSeen, Report, SetDropFilter, Sweep,
};
use engine::units::{Currency, Grade, Uid};

use super::{Passage, Trial, Whim};

impl Trial for Lock {
    fn invent(whim: &mut Whim) -> Self {
        let locked = whim.coin();
        Self { uid: whim.uid(|thing| thing.locked != locked), locked }
    }

    fn verify(&self, (): (), passage: Passage) {
        assert_eq!(passage.after.things[&self.uid].locked, self.locked);
    }
}

impl Trial for MarkSeen {
    fn invent(whim: &mut Whim) -> Self {
        Self { uids: (0..3).map(|_| whim.uid(|thing| thing.new)).collect() }
    }

    fn verify(&self, marked: Vec<Uid>, passage: Passage) {
        for (uid, thing) in &passage.before.things {
            assert_eq!(passage.after.things[uid].new, thing.new && !marked.contains(uid));
        }
    }
}

impl Trial for Expand {
    const WEIGHT: f64 = 0.1;

    fn invent(whim: &mut Whim) -> Self {
        let (bag, situation) = (whim.one_of(Bag::ALL), whim.situation);
        let next = situation.codex.next_block(bag, situation.account.bags.slots(bag));
        Self { bag, slots: whim.mostly(next.map(|block| block.slots), [0, 90, u16::MAX]) }
    }

    fn verify(&self, block: Self::Verdict, passage: Passage) {
        assert_eq!(passage.after.bags.slots(self.bag), block.slots);
        passage.assert_gains([(Currency::Wraithgold, -i64::from(block.cost))]);
    }
}

impl Trial for SetDropFilter {
    const WEIGHT: f64 = 0.3;

    fn invent(whim: &mut Whim) -> Self {
        let [gear, stones, eggs] = [(); 3].map(|()| whim.one_of([None, None, None, Some(Grade::Worn)]));
        Self(DropFilter { gear, stones, eggs })
    }

    fn verify(&self, (): (), passage: Passage) {
        assert_eq!((passage.after.bags.drop_filter, &passage.after.things), (self.0, &passage.before.things));
    }
}

impl Trial for ClearOverflow {
    const WEIGHT: f64 = 0.1;

    fn invent(whim: &mut Whim) -> Self {
        Self { bag: whim.one_of(Bag::ALL) }
    }

    fn verify(&self, (): (), passage: Passage) {
        assert!(!passage.after.bags.overflow.contains_key(&self.bag));
        assert_eq!(passage.after.things, passage.before.things);
    }
}

impl Trial for Dismantle {
    const WEIGHT: f64 = 2.0;

    fn invent(whim: &mut Whim) -> Self {
        Self { uid: whim.uid(|thing| thing.place.is_stored()) }
    }

    fn verify(&self, dismantling: Dismantling, passage: Passage) {
        verify_dismantling(&dismantling, &passage);
    }
}

impl Trial for Sweep {
    const WEIGHT: f64 = 0.5;

    fn invent(whim: &mut Whim) -> Self {
        let grades = Pick::Grades(vec![whim.one_of([Grade::Worn, Grade::Common])]);
        let (bag, pick) =
            (whim.one_of(Bag::ALL), whim.one_of([grades, Pick::AllButBestPairs(Grade::ALL.into())]));
        let mut uids = pick.take(whim.situation.codex, whim.situation.account, bag);
        uids.extend(whim.coin().then(|| whim.uid(|_| true)));
        Self { bag, uids }
    }

    fn verify(&self, dismantling: Dismantling, passage: Passage) {
        for thing in dismantling.uids.iter().map(|uid| &passage.before.things[uid]) {
            assert_eq!((thing.place, thing.kind.bag()), (Place::Bag, self.bag));
            assert!(!matches!(thing.kind, Kind::Keys(_)) && dismantling.stones.is_empty());
        }
        verify_dismantling(&dismantling, &passage);
    }
}

fn verify_dismantling(Dismantling { uids, stones, pays }: &Dismantling, passage: &Passage) {
    for (uid, thing) in &passage.before.things {
        let named = uids.contains(uid);
        assert!(!named || !(thing.locked || thing.kind.creature().is_some_and(|creature| creature.mutant)));
        let left = passage.after.things.get(uid).map_or(0, |thing| thing.kind.count());
        assert_eq!(thing.kind.count() - left, u32::from(named || stones.contains(uid)), "{thing:?}");
    }
    assert_eq!(passage.report, Report::Dismantled(pays.clone()));
    passage.assert_gains(pays.0.iter().map(|(&currency, &amount)| (currency, amount.into())));
}

impl Trial for Hatch {
    fn invent(whim: &mut Whim) -> Self {
        Self { uid: whim.uid(|thing| matches!(thing.kind, Kind::Egg(_))) }
    }

    fn verify(&self, egg: Egg, passage: Passage) {
        verify_hatching(&[(self.uid, egg)], &passage);
    }
}

impl Trial for HatchAll {
    const WEIGHT: f64 = 0.5;

    fn invent(_: &mut Whim) -> Self {
        Self {}
    }

    fn verify(&self, eggs: Self::Verdict, passage: Passage) {
        verify_hatching(&eggs, &passage);
    }
}

fn verify_hatching(eggs: &[(Uid, Egg)], Passage { before, after, report, .. }: &Passage) {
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
