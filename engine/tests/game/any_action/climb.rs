use engine::account::{Purpose, Spot};
use engine::battle::{Autoplay, Battle, Orders, Side};
use engine::conclusion::Conclusion;
use engine::door::{Challenge, Configure, Engage, Forfeit, Look, Report, Round, Travel};
use engine::runs::RunResult;
use engine::tower::current_battle;

use super::{Arguments, Checked, Opened};
use crate::support::floor;

impl Checked for Look {
    const WEIGHT: f64 = 2.0;

    fn invent(_: &mut Arguments) -> Self {
        Self {}
    }

    fn verify(&self, (): (), opened: Opened) {
        assert_eq!(opened.after.things, opened.before.things);
    }
}

impl Checked for Travel {
    fn invent(any: &mut Arguments) -> Self {
        Self { floor: Spot::Floor(floor(any.one_of([1, 2, 5, 9, 10, 15, 29, 120]))) }
    }

    fn verify(&self, (): (), opened: Opened) {
        assert_eq!(opened.after.climb.spot, self.floor);
    }
}

impl Checked for Engage {
    const WEIGHT: f64 = 5.0;

    fn invent(any: &mut Arguments) -> Self {
        let (codex, account) = (any.situation.codex, any.situation.account);
        let pool = account.pools.get(&account.climb.spot.floor(codex));
        Self { spawn: any.mostly(pool.and_then(|pool| Some(pool.spawns.first()?.id)), 0..20) }
    }

    fn verify(&self, spawn: Self::Verdict, opened: Opened) {
        let fight = opened.after.fight.as_ref().unwrap();
        assert_eq!(fight.purpose, Purpose::Wild(spawn.id));
        assert!(fight.foes.iter().any(|foe| foe.form == Some(spawn.form)));
    }
}

impl Checked for Challenge {
    fn invent(_: &mut Arguments) -> Self {
        Self {}
    }

    fn verify(&self, (.., keys): Self::Verdict, opened: Opened) {
        assert_eq!(opened.after.key_count(keys.boss) + 1, opened.before.key_count(keys.boss));
        assert_eq!(opened.after.fight.as_ref().unwrap().purpose, Purpose::Boss);
    }
}

impl Checked for Round {
    const WEIGHT: f64 = 18.0;

    fn invent(any: &mut Arguments) -> Self {
        let battle = current_battle(any.situation.account).ok();
        let orders =
            battle.as_ref().map(|battle| battle.autoplay(Side::Home, &Autoplay::default(), any.dice));
        let round = any.mostly(battle.as_ref().map(Battle::round), 0..4);
        Self { round, orders: any.mostly(orders, [Orders::default()]) }
    }

    fn verify(&self, battle: Battle, opened: Opened) {
        let Report::Round { conclusion, .. } = opened.report else { panic!("{:?}", opened.report) };
        let next = current_battle(opened.after).ok().map(|battle| battle.round());
        assert_eq!(next, conclusion.is_none().then_some(battle.round() + 1));
    }
}

impl Checked for Forfeit {
    const WEIGHT: f64 = 0.3;

    fn invent(_: &mut Arguments) -> Self {
        Self {}
    }

    fn verify(&self, defeat: Self::Verdict, opened: Opened) {
        let conclusion = match opened.before.run_fight() {
            Some(_) => Conclusion::Run(RunResult::default()),
            None => Conclusion::Defeat(defeat.unwrap()),
        };
        assert_eq!(opened.report, Report::Forfeited(conclusion));
        assert!(opened.after.fight.is_none());
        opened.assert_gains([]);
    }
}

impl Checked for Configure {
    const WEIGHT: f64 = 0.3;

    fn invent(any: &mut Arguments) -> Self {
        let mut settings = any.situation.account.settings;
        settings.audio.music = any.one_of([0, 60, 100, 101]);
        Self { settings }
    }

    fn verify(&self, (): (), opened: Opened) {
        assert_eq!(opened.after.settings, self.settings);
    }
}
