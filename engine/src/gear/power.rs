//! POWER: one figure for a whole loadout.

use super::{Loadout, Member};
use crate::account::Item;
use crate::codex::Codex;
use crate::effect::Condition;
use crate::stats::Stats;
use crate::units::{Stat, Types, round};

/// What a loadout comes to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rating {
    /// In the order of [`Member::ALL`].
    pub stats: [Stats; 3],
    pub power: u32,
}

impl Rating {
    /// A stat summed over the three members.
    pub fn total(&self, stat: Stat) -> i64 {
        self.stats.iter().map(|stats| i64::from(stats[stat])).sum()
    }
}

/// The POWER that a point of each stat is worth to one member, its passives included.
#[derive(Debug, Clone, Copy)]
pub(super) struct Weights([f64; Stat::COUNT]);

impl Weights {
    fn plain(codex: &Codex) -> Self {
        Self(Stat::ALL.map(|stat| if stat == Stat::Hp { codex.rules.power_per_hp } else { 1.0 }))
    }

    pub fn power(self, stats: Stats) -> f64 {
        Stat::ALL.into_iter().map(|stat| self.0[stat.index()] * f64::from(stats[stat])).sum()
    }
}

/// What a piece's own stat is worth, whoever wears it.
pub(crate) fn implicit_power(codex: &Codex, item: &Item) -> Option<f64> {
    let (stat, points) = codex.rules.implicit(codex.catalog.base(item.base)?, item.grade)?;
    Some(Weights::plain(codex).0[stat.index()] * f64::from(points))
}

impl Loadout<'_> {
    pub fn rating(&self) -> Rating {
        let stats = Member::ALL.map(|member| self.stats(member));
        let power =
            Member::ALL.into_iter().map(|member| self.weights(member).power(stats[member.index()])).sum();
        Rating { stats, power: round(power) }
    }

    /// The POWER of a member's stats alone, without what its passives stand for.
    pub fn stat_power(&self, member: Member) -> u32 {
        round(Weights::plain(self.codex).power(self.stats(member)))
    }

    pub(super) fn weights(&self, member: Member) -> Weights {
        let plain = Weights::plain(self.codex);
        let mut weights = plain;
        for passive in self.passives(member) {
            let uptime = passive.condition().map_or(1.0, |condition| self.uptime(condition, member));
            for stat in Stat::ALL {
                weights.0[stat.index()] +=
                    plain.0[stat.index()] * self.codex.worth.share(&passive, stat) * uptime;
            }
        }
        weights
    }

    /// The share of a battle in which a condition is taken to hold for its bearer.
    fn uptime(&self, condition: Condition, bearer: Member) -> f64 {
        let is = |member, types: Types| match member {
            Member::Hero => false,
            Member::Creature(slot) => {
                self.party[slot.index()].form.is_some_and(|form| form.types().overlaps(types))
            }
        };
        match condition {
            Condition::SelfIs(types) => is(bearer, types).into(),
            Condition::AllyIs(types) => {
                Member::ALL.into_iter().any(|ally| ally != bearer && is(ally, types)).into()
            }
            Condition::FoeIs(types) => {
                let forms = || self.codex.roster.lines().iter().flat_map(|line| &line.forms);
                forms().filter(|form| form.types().overlaps(types)).count() as f64 / forms().count() as f64
            }
            _ => self.codex.worth.uptime(condition).unwrap_or(self.codex.rules.power_uptime),
        }
    }
}
