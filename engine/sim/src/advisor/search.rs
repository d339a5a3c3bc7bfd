//! The hill climb.

use engine::account::{Account, Goal};
use engine::dice::{Dice, Seed};
use engine::gear::Loadout;
use engine::refusal::Refusal;

use super::candidates::{self, Candidate};
use super::change::{Change, apply_all};
use super::trial::{Trial, Venue};

/// The race: the battles that each candidate has fought by the end of a heat, and how many go on from it.
const HEATS: [(usize, usize); 3] = [(8, 160), (32, 48), (128, 16)];
/// A challenge: the battles fought so far, and the leads, in standard errors, that end it in a loss and a win.
const CHALLENGE: [(usize, f64, f64); 3] = [(96, -0.5, 3.5), (384, 0.5, 3.0), (1200, 2.0, 2.0)];
/// A smaller gain in score is not worth a player's reading.
const WORTHWHILE: f64 = 0.002;
/// The battles that decide whether a change is kept at all.
const REVIEW: usize = 800;
/// No search draws a seed below this, so those are left for the figures.
const FIRST_SEARCH_SEED: u64 = 1 << 32;

pub(super) struct Search<'a> {
    venue: Venue<'a>,
    original: &'a Account,
    dice: Dice,
    plan: Vec<Change>,
    /// The account after the plan, and its battles on the seeds that count from `first_seed`.
    planned: Account,
    trial: Trial<'a>,
    first_seed: u64,
}

/// A candidate on top of the plan.
struct Contender<'a> {
    changes: Candidate,
    account: Account,
    trial: Trial<'a>,
}

impl<'a> Search<'a> {
    pub fn new(venue: Venue<'a>, original: &'a Account, seed: Seed) -> Result<Self, Refusal> {
        let mut dice = Dice::new(seed);
        let first_seed = fresh_seeds(&mut dice);
        let trial = venue.trial(original, first_seed)?;
        Ok(Self { venue, original, dice, plan: Vec::new(), planned: original.clone(), trial, first_seed })
    }

    pub fn plan(&self) -> &[Change] {
        &self.plan
    }

    pub fn always_wins(&mut self) -> Result<bool, Refusal> {
        Ok(self.trial.outlook(REVIEW)?.chance == 1.0)
    }

    /// Auto-optimise and the waiting advancements, which need only do no harm. Answers whether it took any.
    pub fn take_the_obvious(&mut self) -> Result<bool, Refusal> {
        let codex = self.venue.codex;
        let advancements = candidates::advancements(&Loadout::of(codex, &self.planned)?);
        for candidate in [candidates::optimised(codex, &self.planned, Goal::Power), advancements] {
            if let Some(mut contender) = self.enter(&candidate, self.first_seed)
                && contender.trial.lead_over(&mut self.trial, REVIEW)?.mean >= 0.0
            {
                self.adopt(contender);
            }
        }
        Ok(!self.plan.is_empty())
    }

    /// Answers whether the plan grew.
    pub fn pass(&mut self) -> Result<bool, Refusal> {
        let (finalists, length) = (self.race()?, self.plan.len());
        self.change_seeds()?;
        for candidate in finalists {
            if let Some(mut contender) = self.enter(&candidate, self.first_seed)
                && self.loses_to(&mut contender.trial)?
            {
                self.adopt(contender);
            }
        }
        Ok(self.plan.len() > length)
    }

    /// Drops each change without which the plan does as well: one that a later change undid, or mere luck.
    pub fn prune(&mut self) -> Result<(), Refusal> {
        self.change_seeds()?;
        for index in (0..self.plan.len()).rev() {
            let mut shorter = self.plan.clone();
            shorter.remove(index);
            let account = apply_all(self.venue.codex, self.original, shorter.iter().copied());
            let mut trial = self.venue.trial(&account, self.first_seed)?;
            let glance = self.trial.lead_over(&mut trial, REVIEW / 8)?;
            if glance.mean > 3.0 * glance.standard_error {
                continue;
            }
            // Each better piece adds too little to prove itself, but together they count.
            let lead = self.trial.lead_over(&mut trial, REVIEW)?;
            let doubt = if matches!(self.plan[index], Change::Wear(..)) { 0.0 } else { lead.standard_error };
            if lead.mean <= doubt {
                (self.plan, self.planned, self.trial) = (shorter, account, trial);
            }
        }
        Ok(())
    }

    /// The most promising candidates, the best first.
    fn race(&mut self) -> Result<Vec<Candidate>, Refusal> {
        let (codex, first_seed) = (self.venue.codex, fresh_seeds(&mut self.dice));
        let candidates = candidates::all(codex, &self.planned, &Loadout::of(codex, &self.planned)?);
        let entered = candidates.iter().filter_map(|candidate| self.enter(candidate, first_seed));
        let mut field: Vec<_> =
            entered.map(|Contender { changes, trial, .. }| (0.0, changes, trial)).collect();
        for (battles, places) in HEATS {
            for (score, _, trial) in &mut field {
                *score = trial.outlook(battles)?.score();
            }
            field.sort_by(|one, other| other.0.total_cmp(&one.0));
            field.truncate(places);
        }
        Ok(field.into_iter().map(|(_, changes, _)| changes).collect())
    }

    /// `None` if no part of it is allowed, or if the party could not fight.
    fn enter(&self, candidate: &[Change], first_seed: u64) -> Option<Contender<'a>> {
        let mut account = self.planned.clone();
        let changes: Vec<_> =
            candidate.iter().copied().filter(|change| change.apply(self.venue.codex, &mut account)).collect();
        let trial = (!changes.is_empty()).then(|| self.venue.trial(&account, first_seed).ok())??;
        Some(Contender { changes, account, trial })
    }

    fn loses_to(&mut self, challenger: &mut Trial<'a>) -> Result<bool, Refusal> {
        for (battles, lost, won) in CHALLENGE {
            let lead = challenger.lead_over(&mut self.trial, battles)?;
            if lead.mean <= lost * lead.standard_error {
                break;
            }
            if lead.mean >= won * lead.standard_error {
                return Ok(lead.mean >= WORTHWHILE);
            }
        }
        Ok(false)
    }

    fn adopt(&mut self, Contender { changes, account, trial }: Contender<'a>) {
        self.plan.extend(changes);
        (self.planned, self.trial) = (account, trial);
    }

    /// A plan is lucky on the seeds that chose it, so the next test uses others.
    fn change_seeds(&mut self) -> Result<(), Refusal> {
        self.first_seed = fresh_seeds(&mut self.dice);
        self.trial = self.venue.trial(&self.planned, self.first_seed)?;
        Ok(())
    }
}

fn fresh_seeds(dice: &mut Dice) -> u64 {
    FIRST_SEARCH_SEED + (dice.seed().0 >> 1)
}
