//! What a screen reader hears of a battle. Autoplay is too quick to follow, and only its results are told.

use engine::battle::{Event, Lineup, Side, summary};
use leptos::prelude::*;

use super::BattleState;
use crate::ui::format;

impl BattleState {
    pub(super) fn announce_action(self, action: &[Event], lineup: &Lineup) {
        if !self.autoplayed.get_untracked() {
            self.shell.announce(summary(action, lineup));
        }
    }

    /// Tells how each round begins, and whose order is wanted.
    pub(super) fn announce_turns(self) {
        let turn = Memo::new(move |_| {
            let (plan, round) = (self.plan.read(), self.battle.read().round());
            let wanted = plan.order(plan.active).is_none().then_some(plan.active);
            (self.is_choosing() && !self.autoplayed.get()).then_some((round, wanted))
        });
        Effect::new(move |told: Option<Option<u32>>| {
            let (round, wanted) = turn.get()?;
            let battle = self.battle.read_untracked();
            let standing = |side: Side| {
                let up = side.seats().into_iter().filter(|&seat| battle.hp(seat) > 0).count();
                format!("{up} standing, {} HP", format::share(battle.hp_left(side)))
            };
            if told != Some(Some(round)) {
                let (own, foes) = (standing(self.side), standing(self.side.other()));
                self.shell.announce(format!("Round {round}. You: {own}. Foes: {foes}."));
            }
            if let Some(seat) = wanted {
                self.shell.announce(format!("{}'s order.", battle.lineup().fighter(seat).name));
            }
            Some(round)
        });
    }
}
