//! Playing a battle out for a benchmark.

use super::round::Round;
use super::{Autoplay, Battle, Event, Side, Sink, Tactics, pick};
use crate::dice::Dice;
use crate::units::word_enum;

word_enum! {
    /// The game's are autoplay against the lineup's tactics.
    Pickers { Game = "game", Random = "random" }
}

struct Actions(u32);

impl Sink for Actions {
    #[inline(always)]
    fn emit(&mut self, event: Event) {
        self.0 += u32::from(matches!(event, Event::Acted { .. }));
    }
}

impl Battle {
    /// Plays to the end, as [`Self::play_out`] does, and answers how many actions were taken.
    pub fn count_actions(&mut self, pickers: Pickers, dice: &mut Dice) -> u32 {
        let (mut actions, settings) = (Actions(0), Autoplay::default());
        while self.outcome().is_none() {
            let [home, away] = match pickers {
                Pickers::Game => [self.autoplay(Side::Home, &settings, dice), self.enemy_orders(dice)],
                Pickers::Random => {
                    Side::ALL.map(|side| pick::tactics(self.field(), side, Tactics::Random, dice))
                }
            };
            Round::new(&self.lineup, &mut self.state, dice, &mut actions).play([&home, &away]);
        }
        actions.0
    }
}
