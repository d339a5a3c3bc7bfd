//! Advice: the best chance at one spot from what an account already owns.
//!
//! The search is a hill climb. Each pass races every single change over a few battles, and keeps those
//! that then beat the plan so far by more than luck would. Candidates meet the same seeds as their
//! rivals. The figures that a player sees come from other seeds: the ones that the floor's odds use.

mod candidates;
mod change;
mod levels;
mod report;
mod search;
mod trial;

pub use change::Change;
use engine::account::{Account, Build, Play, Settings, Spot};
use engine::battle::Autoplay;
use engine::codex::Codex;
use engine::dice::Seed;
use engine::door::{Advance, Arrange, Configure, Door, Intent};
use engine::refusal::Refusal;
use engine::situation::Situation;
pub use levels::Shortfall;
pub use report::{Gains, Step};
use search::Search;
use serde::{Deserialize, Serialize};
pub use trial::Outlook;
use trial::Venue;

/// Few searches find anything after the third.
const MOST_PASSES: usize = 6;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub before: Outlook,
    pub after: Outlook,
    /// Empty if nothing would help.
    pub steps: Vec<Step>,
    /// Ranks the answers of several searches, on seeds that they share and that no figure comes from.
    pub merit: f64,
    /// Known once the search is over, if even the plan is not enough.
    pub shortfall: Option<Shortfall>,
    /// `None` keeps what is worn, and likewise the orders.
    build: Option<Build>,
    advances: Vec<Advance>,
    pub orders: Option<Autoplay>,
}

impl Advice {
    /// Why its doors would refuse it now.
    pub fn check(&self, situation: Situation) -> Result<(), Refusal> {
        situation.require_peace()?;
        self.build.map_or(Ok(()), |build| Arrange { build }.preview(situation).map(drop))
    }

    /// The doors that carry it out. The first is the only one that moves anything, and moves all or nothing.
    pub fn doors(&self, settings: Settings) -> Vec<Intent> {
        let arrange = self.build.map(|build| Arrange { build }.into());
        let configure = self.orders.map(|orders| {
            Configure { settings: Settings { play: Play { orders, ..settings.play }, ..settings } }.into()
        });
        arrange
            .into_iter()
            .chain(self.advances.iter().map(|&advance| advance.into()))
            .chain(configure)
            .collect()
    }
}

/// Searches to the end, and shows `progress` each better plan on the way. Another seed may find another plan.
pub fn advise(
    codex: &Codex,
    account: &Account,
    spot: Spot,
    seed: Seed,
    mut progress: impl FnMut(&Advice),
) -> Result<Advice, Refusal> {
    let venue = Venue { codex, floor: spot.floor(codex), depth: account.climb.depth_at(spot) };
    let mut search = Search::new(venue, account, seed)?;
    if search.take_the_obvious()? {
        progress(&report::advice(venue, account, search.plan())?);
    }
    for _ in 0..MOST_PASSES {
        if search.always_wins()? || !search.pass()? {
            break;
        }
        progress(&report::advice(venue, account, search.plan())?);
    }
    search.prune()?;
    let advice = report::advice(venue, account, search.plan())?;
    let planned = change::apply_all(codex, account, advice.steps.iter().map(|step| step.change));
    Ok(Advice { shortfall: levels::shortfall(venue, &planned, advice.after)?, ..advice })
}
