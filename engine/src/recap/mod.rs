//! A battle summed up: who did what to whom, and why it was lost.

mod cause;
mod scorer;

use std::cmp::Reverse;
use std::sync::Arc;

pub use cause::Cause;
use scorer::Scorer;

use crate::battle::{Battle, Lineup, Seat, Side, Trigger};
use crate::recording::Turn;

#[derive(Debug, Clone, PartialEq)]
pub struct Recap {
    pub lineup: Arc<Lineup>,
    pub rounds: u32,
    /// `None` for a battle that was given up.
    pub winner: Option<Side>,
    /// By seat, as it ended.
    hp: [u32; 6],
    /// By side.
    hp_left: [f64; 2],
    entries: Vec<Entry>,
    /// In the order that they happened. A unit that is called back can fall again.
    pub falls: Vec<Fall>,
    triggers: Vec<Trigger>,
    /// By seat.
    turns_bound: [u32; 6],
}

/// All that one move or effect of one unit did to another. Damage is the HP really lost.
#[derive(Debug, Clone, PartialEq)]
struct Entry {
    user: Seat,
    source: Source,
    target: Seat,
    damage: u32,
    healing: u32,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Source {
    name: String,
    manner: Manner,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Manner {
    Plain,
    /// A hit whose Anti found the target's type.
    Anti,
    OverTime,
    /// Thorns and counters.
    Retaliation,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fall {
    pub seat: Seat,
    pub round: u32,
    pub by: Seat,
    /// The name of the move or effect.
    pub to: String,
}

/// What one unit's move or effect came to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Total {
    pub user: Seat,
    pub name: String,
    pub damage: u32,
    pub healing: u32,
}

impl Recap {
    /// Plays the turns again. One that the battle refuses ends it there.
    pub fn of(lineup: Arc<Lineup>, turns: &[Turn]) -> Self {
        let mut battle = Battle::new(lineup);
        let mut scorer = Scorer::open(&battle);
        for turn in turns {
            if turn.play(&mut battle, &mut scorer).is_err() {
                break;
            }
            scorer.end_round();
        }
        scorer.close(&battle)
    }

    pub fn hp(&self, seat: Seat) -> u32 {
        self.hp[seat.index()]
    }

    /// The share of a side's HP that is left.
    pub fn hp_left(&self, side: Side) -> f64 {
        self.hp_left[side.index()]
    }

    /// The damage that a unit dealt to its foes and the healing that it gave, by move, the greatest first.
    pub fn given_by(&self, seat: Seat) -> Vec<Total> {
        self.totals(|entry| entry.user == seat && (entry.healing > 0 || entry.target != seat))
    }

    /// The damage that a unit took, its own recoil included, by move, the greatest first.
    pub fn taken_by(&self, seat: Seat) -> Vec<Total> {
        self.totals(|entry| entry.target == seat && entry.damage > 0)
    }

    fn totals(&self, counts: impl Fn(&Entry) -> bool) -> Vec<Total> {
        let mut totals: Vec<Total> = Vec::new();
        for Entry { user, source, damage, healing, .. } in self.entries.iter().filter(|entry| counts(entry)) {
            match totals.iter_mut().find(|total| (total.user, &total.name) == (*user, &source.name)) {
                Some(total) => {
                    total.damage = total.damage.saturating_add(*damage);
                    total.healing = total.healing.saturating_add(*healing);
                }
                None => totals.push(Total {
                    user: *user,
                    name: source.name.clone(),
                    damage: *damage,
                    healing: *healing,
                }),
            }
        }
        totals.sort_by_key(|total| Reverse((total.damage, total.healing)));
        totals
    }
}
