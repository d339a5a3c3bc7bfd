use engine::account::LessonState;
use engine::codex::Boon;
use engine::door::{BoonTerms, BuyAttacks, BuyBoon, Learn, ReplayLesson};
use engine::units::{Currency, Time};

use super::{Arguments, Checked, Opened};

fn lesson(any: &mut Arguments) -> String {
    let names = any.situation.codex.lessons().iter().map(|lesson| lesson.name.as_str());
    any.one_of(names.chain(["juggling"])).to_owned()
}

impl Checked for Learn {
    const WEIGHT: f64 = 0.3;

    fn invent(any: &mut Arguments) -> Self {
        Self { lesson: lesson(any) }
    }

    fn verify(&self, (): (), opened: Opened) {
        assert!(matches!(opened.after.lessons[&self.lesson], LessonState::Learnt(_)));
    }
}

impl Checked for ReplayLesson {
    const WEIGHT: f64 = 0.3;

    fn invent(any: &mut Arguments) -> Self {
        Self { lesson: lesson(any) }
    }

    fn verify(&self, (): (), opened: Opened) {
        assert_eq!(opened.after.lessons[&self.lesson], LessonState::Replaying);
    }
}

impl Checked for BuyBoon {
    const WEIGHT: f64 = 0.1;

    fn invent(any: &mut Arguments) -> Self {
        Self { boon: any.one_of(Boon::ALL), trial: any.coin() }
    }

    fn verify(&self, terms: BoonTerms, opened: Opened) {
        let [before, after] = [opened.before, opened.after]
            .map(|account| account.boons.lasts_until(self.boon, opened.now).unwrap_or(opened.now));
        assert_eq!(after.millis_since(before), u64::from(terms.days) * Time::DAY_MILLIS);
        opened.assert_gains([(terms.currency, -i64::from(terms.cost))]);
    }
}

impl Checked for BuyAttacks {
    const WEIGHT: f64 = 0.15;

    fn invent(_: &mut Arguments) -> Self {
        Self {}
    }

    fn verify(&self, (): (), opened: Opened) {
        let rules = &opened.codex.rules;
        let [before, after] =
            [opened.before, opened.after].map(|account| account.career.attacks_left(rules, opened.now));
        assert_eq!(after - before, u32::from(rules.extra_attacks));
        opened.assert_gains([(Currency::Wraithgold, -i64::from(rules.extra_attacks_wraithgold))]);
    }
}
