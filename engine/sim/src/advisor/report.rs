//! A plan as the player reads it, measured on seeds that it was not searched on.

use engine::account::Account;
use engine::battle::Fighter;
use engine::door::{Arrange, Door};
use engine::gear::Loadout;
use engine::refusal::Refusal;
use engine::situation::Situation;
use engine::units::{Stat, Time, Uid};
use serde::{Deserialize, Serialize};

use super::change::{Change, advance, apply_all};
use super::trial::Venue;
use super::{Advice, Outlook};
use crate::Forecast;

/// The odds count their seeds from 0, so the floor shows the advised figure once the plan is applied.
const FIGURE_SEEDS: u64 = 0;
const MERIT_SEEDS: u64 = 1 << 31;
const BATTLES: usize = Forecast::BATTLES as usize;
/// For each change's share.
const FEWER_BATTLES: usize = 300;
/// A plan that wins no more often must take this much more of the foes' HP to be worth offering.
const CLOSER: f64 = 0.02;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub change: Change,
    pub displaces: Option<Uid>,
    /// What the plan would lose without it, as a share of the same for all of its changes.
    pub share: f64,
    pub gains: Gains,
}

/// The plan with one change, against the plan without it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Gains {
    /// By name.
    pub moves: Vec<String>,
    /// As their cards read.
    pub passives: Vec<String>,
    /// Summed over the party, in the order of [`Stat::ALL`].
    pub stats: [i64; Stat::COUNT],
    /// The share by which the foes lose HP faster, and the party slower.
    pub offence: f64,
    pub defence: f64,
}

pub(super) fn advice(venue: Venue, original: &Account, plan: &[Change]) -> Result<Advice, Refusal> {
    let codex = venue.codex;
    let before = venue.trial(original, FIGURE_SEEDS)?.outlook(BATTLES)?;
    let (mut planned, mut advances, mut taken) = (original.clone(), Vec::new(), Vec::new());
    for &change in plan {
        let displaces = change.displaces(&planned);
        if let Change::Advance(who) = change {
            advances.extend(advance(codex, &mut planned.clone(), who));
        }
        taken.extend(change.apply(codex, &mut planned).then_some((change, displaces)));
    }
    let mut trial = venue.trial(&planned, FIGURE_SEEDS)?;
    let after = trial.outlook(BATTLES)?;
    let helps = after.chance > before.chance
        || (after.chance == before.chance && after.foes_left <= before.foes_left - CLOSER);
    if !helps && !plan.is_empty() {
        return advice(venue, original, &[]);
    }

    let worn = Loadout::of(codex, &planned)?;
    let build = Some(worn.build())
        .filter(|build| Loadout::of(codex, original).is_ok_and(|old| old.build() != *build));
    if let Some(build) = build {
        Arrange { build }.judge(Situation { codex, account: original, now: Time::default() })?;
    }
    let (with, party) = (trial.outlook(FEWER_BATTLES)?, worn.fighters("")?);
    let mut steps = Vec::new();
    for (index, &(change, displaces)) in taken.iter().enumerate() {
        let others =
            taken.iter().enumerate().filter(|&(other, _)| other != index).map(|(_, &(change, _))| change);
        let account = apply_all(codex, original, others);
        let without = venue.trial(&account, FIGURE_SEEDS)?.outlook(FEWER_BATTLES)?;
        let gains = Gains::between((&Loadout::of(codex, &account)?.fighters("")?, without), (&party, with));
        // The floor keeps a change too small to measure from dividing nothing by nothing.
        steps.push(Step { change, displaces, share: (with.score() - without.score()).max(1e-6), gains });
    }
    let total: f64 = steps.iter().map(|step| step.share).sum();
    steps.iter_mut().for_each(|step| step.share /= total);

    let orders = Some(planned.settings.play.orders).filter(|&orders| orders != original.settings.play.orders);
    let merit = venue.trial(&planned, MERIT_SEEDS)?.outlook(BATTLES)?.score();
    Ok(Advice { before, after, steps, merit, shortfall: None, build, advances, orders })
}

impl Gains {
    fn between((old, without): (&[Fighter; 3], Outlook), (new, with): (&[Fighter; 3], Outlook)) -> Self {
        let added = |list: fn(&Fighter) -> Vec<String>| {
            let mut added = Vec::new();
            for (old, new) in old.iter().zip(new) {
                let had = list(old);
                let fresh: Vec<_> = list(new)
                    .into_iter()
                    .filter(|item| !had.contains(item) && !added.contains(item))
                    .collect();
                added.extend(fresh);
            }
            added
        };
        let total = |party: &[Fighter; 3], stat| {
            let of = |fighter: &Fighter| match stat {
                Stat::Attack => fighter.attack,
                Stat::Defense => fighter.defense,
                Stat::Hp => fighter.max_hp,
            };
            party.iter().map(|fighter| i64::from(of(fighter))).sum::<i64>()
        };
        let [dealt, dealt_before] = [with, without].map(|outlook| (1.0 - outlook.foes_left) / outlook.rounds);
        let [lost, lost_before] = [with, without].map(|outlook| (1.0 - outlook.party_left) / outlook.rounds);
        let ratio = |now: f64, then: f64| if then > 0.0 { now / then } else { 1.0 };
        Self {
            moves: added(|fighter| {
                fighter.moves.iter().chain(&fighter.ultimate).map(|known| known.name.clone()).collect()
            }),
            passives: added(|fighter| fighter.passives.iter().map(|passive| passive.describe()).collect()),
            stats: Stat::ALL.map(|stat| total(new, stat) - total(old, stat)),
            offence: ratio(dealt, dealt_before) - 1.0,
            defence: 1.0 - ratio(lost, lost_before),
        }
    }
}
