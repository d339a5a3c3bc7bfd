//! `soul_worth.csv` and `soul_uptimes.csv`: what POWER makes of a soul that is not a plain stat.

use super::sheet::{Reader, record};
use crate::effect::{Condition, Passive, PassiveKind};
use crate::units::Stat;

record! {
    struct Equivalent {
        effect: PassiveKind = "Effect",
        attack: f64 = "Attack",
        defense: f64 = "Defense",
        hp: f64 = "HP",
        /// How long the statuses last that the effect adds a round to, or takes one from.
        rounds: Option<f64> = "Usual_Rounds",
    }
}

record! {
    struct Uptime {
        condition: Condition = "Condition",
        share: f64 = "Uptime",
    }
}

#[derive(Debug, Clone)]
pub struct Worth {
    equivalents: Vec<Equivalent>,
    uptimes: Vec<Uptime>,
}

impl Worth {
    pub(super) fn load<'a>(reader: &'a Reader<'a>) -> Option<Self> {
        let equivalents =
            reader
                .table("soul_worth.csv")
                .covering("Effect", PassiveKind::ALL, |row: &Equivalent| row.effect);
        for row in equivalents.iter() {
            let sound = row
                .rounds
                .map_or(!row.effect.counts_rounds(), |rounds| row.effect.counts_rounds() && rounds >= 1.0);
            row.require(
                sound,
                "Usual_Rounds",
                "an effect that is worth a round has 1 or more; others have none",
            );
        }
        let uptimes =
            reader.table("soul_uptimes.csv").keyed("Condition", |row: &Uptime| row.condition.to_string());
        uptimes.iter().for_each(|row| row.require(row.share <= 1.0, "Uptime", "must be at most 1"));
        Some(Self { equivalents: equivalents.into_values()?, uptimes: uptimes.into_values()? })
    }

    /// The share of its bearer's `stat` that a passive stands for while its condition holds.
    pub fn share(&self, passive: &Passive, stat: Stat) -> f64 {
        let row = &self.equivalents[passive.effect().index()];
        let size = row.rounds.map_or(passive.amount().fraction().abs(), f64::recip);
        size * match stat {
            Stat::Attack => row.attack,
            Stat::Defense => row.defense,
            Stat::Hp => row.hp,
        }
    }

    pub fn uptime(&self, condition: Condition) -> Option<f64> {
        self.uptimes.iter().find(|row| row.condition == condition).map(|row| row.share)
    }
}
