use engine::account::Spot;
use engine::battle::{Autoplay, Battle, Orders, Side};
use engine::door::{Challenge, Configure, Engage, Forfeit, Look, Report, Round, Travel};
use engine::tower::{Conclusion, current_battle};

use super::{Passage, Trial, Whim};
use crate::support::floor;

impl Trial for Look {
    const WEIGHT: f64 = 2.0;

    fn invent(_: &mut Whim) -> Self {
        Self {}
    }

    fn verify(&self, (): (), passage: Passage) {
        assert_eq!(passage.after.things, passage.before.things);
    }
}

impl Trial for Travel {
    fn invent(whim: &mut Whim) -> Self {
        Self { floor: Spot::Floor(floor(whim.one_of([1, 2, 5, 9, 10, 15, 29, 120]))) }
    }

    fn verify(&self, (): (), passage: Passage) {
        assert_eq!(passage.after.climb.spot, self.floor);
    }
}

impl Trial for Engage {
    const WEIGHT: f64 = 5.0;

    fn invent(whim: &mut Whim) -> Self {
        let (codex, account) = (whim.situation.codex, whim.situation.account);
        let pool = account.pools.get(&account.climb.spot.floor(codex));
        Self { spawn: whim.mostly(pool.and_then(|pool| Some(pool.spawns.first()?.id)), 0..20) }
    }

    fn verify(&self, spawn: Self::Verdict, passage: Passage) {
        let fight = passage.after.fight.as_ref().unwrap();
        assert_eq!(fight.spawn, Some(spawn.id));
        assert!(fight.foes.iter().any(|foe| foe.form == Some(spawn.form)));
    }
}

impl Trial for Challenge {
    fn invent(_: &mut Whim) -> Self {
        Self {}
    }

    fn verify(&self, (.., keys): Self::Verdict, passage: Passage) {
        assert_eq!(passage.after.key_count(keys.boss) + 1, passage.before.key_count(keys.boss));
        assert_eq!(passage.after.fight.as_ref().unwrap().spawn, None);
    }
}

impl Trial for Round {
    const WEIGHT: f64 = 18.0;

    fn invent(whim: &mut Whim) -> Self {
        let battle = current_battle(whim.situation.account).ok();
        let orders =
            battle.as_ref().map(|battle| battle.autoplay(Side::Home, &Autoplay::default(), whim.dice));
        let round = whim.mostly(battle.as_ref().map(Battle::round), 0..4);
        Self { round, orders: whim.mostly(orders, [Orders::default()]) }
    }

    fn verify(&self, battle: Battle, passage: Passage) {
        let Report::Round { conclusion, .. } = passage.report else { panic!("{:?}", passage.report) };
        let next = current_battle(passage.after).ok().map(|battle| battle.round());
        assert_eq!(next, conclusion.is_none().then_some(battle.round() + 1));
    }
}

impl Trial for Forfeit {
    const WEIGHT: f64 = 0.3;

    fn invent(_: &mut Whim) -> Self {
        Self {}
    }

    fn verify(&self, defeat: Self::Verdict, passage: Passage) {
        assert_eq!(passage.report, Report::Forfeited(Conclusion::Defeat(defeat.unwrap())));
        assert!(passage.after.fight.is_none());
        passage.assert_gains([]);
    }
}

impl Trial for Configure {
    const WEIGHT: f64 = 0.3;

    fn invent(whim: &mut Whim) -> Self {
        let mut settings = whim.situation.account.settings;
        settings.audio.music = whim.one_of([0, 60, 100, 101]);
        Self { settings }
    }

    fn verify(&self, (): (), passage: Passage) {
        assert_eq!(passage.after.settings, self.settings);
    }
}
