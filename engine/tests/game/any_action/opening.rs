use engine::account::{Boon, Standing};
use engine::door::{BoonTerms, BuyAttacks, BuyBoon, Learn, Replay};
use engine::units::{Currency, Time};

use super::{Passage, Trial, Whim};

fn lesson(whim: &mut Whim) -> String {
    let names = whim.situation.codex.lessons().iter().map(|lesson| lesson.name.as_str());
    whim.one_of(names.chain(["juggling"])).to_owned()
}

impl Trial for Learn {
    const WEIGHT: f64 = 0.3;

    fn invent(whim: &mut Whim) -> Self {
        Self { lesson: lesson(whim) }
    }

    fn verify(&self, (): (), passage: Passage) {
        assert!(matches!(passage.after.lessons[&self.lesson], Standing::Learnt(_)));
    }
}

impl Trial for Replay {
    const WEIGHT: f64 = 0.3;

    fn invent(whim: &mut Whim) -> Self {
        Self { lesson: lesson(whim) }
    }

    fn verify(&self, (): (), passage: Passage) {
        assert_eq!(passage.after.lessons[&self.lesson], Standing::Replaying);
    }
}

impl Trial for BuyBoon {
    const WEIGHT: f64 = 0.1;

    fn invent(whim: &mut Whim) -> Self {
        Self { boon: whim.one_of(Boon::ALL), trial: whim.coin() }
    }

    fn verify(&self, terms: BoonTerms, passage: Passage) {
        let [before, after] = [passage.before, passage.after]
            .map(|account| account.boons.lasts_until(self.boon, passage.now).unwrap_or(passage.now));
        assert_eq!(after.millis_since(before), u64::from(terms.days) * Time::DAY_MILLIS);
        passage.assert_gains([(terms.currency, -i64::from(terms.cost))]);
    }
}

impl Trial for BuyAttacks {
    const WEIGHT: f64 = 0.15;

    fn invent(_: &mut Whim) -> Self {
        Self {}
    }

    fn verify(&self, (): (), passage: Passage) {
        let rules = &passage.codex.rules;
        let [before, after] =
            [passage.before, passage.after].map(|account| account.career.attacks_left(rules, passage.now));
        assert_eq!(after - before, u32::from(rules.extra_attacks));
        passage.assert_gains([(Currency::Wraithgold, -i64::from(rules.extra_attacks_wraithgold))]);
    }
}
