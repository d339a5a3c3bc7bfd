//! Where a line's eggs and a boss's keys are found, and how long that takes.

use crate::codex::Codex;
use crate::tower::{FOES_A_BATTLE, drop_chance};
use crate::units::{Floor, LineId, Rarity};

/// A wild floor on which some lines live.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ground {
    pub floor: Floor,
    /// Of the floor's creatures.
    pub share: f64,
    /// For each one of them that is beaten.
    pub egg_chance: f64,
}

impl Ground {
    /// `None` if no such line lives there.
    pub fn on(codex: &Codex, floor: Floor, is_hunted: impl Fn(LineId) -> bool) -> Option<Self> {
        let odds = codex.odds(floor);
        let (mut share, mut eggs) = (0.0, 0.0);
        for rarity in Rarity::ALL {
            let forms = &odds.wild_forms[rarity];
            let hunted = forms.iter().filter(|form| is_hunted(form.line)).count();
            if hunted > 0 {
                let part = odds.mix[rarity] / odds.mix.total() * hunted as f64 / forms.len() as f64;
                share += part;
                eggs += part * drop_chance(codex, floor, rarity);
            }
        }
        (share > 0.0).then(|| Self { floor, share, egg_chance: eggs / share })
    }

    /// In the long run, in which every creature that appears is fought.
    pub fn battles_for_an_egg(self) -> f64 {
        (FOES_A_BATTLE * self.share * self.egg_chance).recip()
    }
}

/// From the lowest floor.
pub fn grounds(codex: &Codex, is_hunted: impl Fn(LineId) -> bool + Copy) -> impl Iterator<Item = Ground> {
    Floor::all().filter_map(move |floor| Ground::on(codex, floor, is_hunted))
}

/// The chance that a wild win on a floor drops the key to the boss above it.
pub fn key_chance(codex: &Codex, floor: Floor) -> f64 {
    let odds = codex.odds(floor);
    let weighted: f64 =
        Rarity::ALL.into_iter().map(|rarity| odds.mix[rarity] * odds.key[rarity].min(1.0)).sum();
    if weighted > 0.0 { 1.0 - libm::pow(1.0 - weighted / odds.mix.total(), FOES_A_BATTLE) } else { 0.0 }
}
