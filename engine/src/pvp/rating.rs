//! Glicko-2 for Auto PvP, Elo for Competitive, and the tiers that both are shown in.

use skillratings::Outcomes;
use skillratings::elo::{EloConfig, EloRating, elo};
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use super::Glicko;
use crate::codex::Rules;
use crate::units::Grade;

impl Glicko {
    pub fn unrated(rules: &Rules) -> Self {
        Self {
            rating: rules.glicko_start,
            deviation: rules.glicko_deviation,
            volatility: rules.glicko_volatility,
        }
    }

    /// After one rating period, of these opponents and whether each was beaten.
    pub fn after(self, rules: &Rules, period: &[(Self, bool)]) -> Self {
        let theirs = |Self { rating, deviation, volatility }| Glicko2Rating { rating, deviation, volatility };
        let results: Vec<_> =
            period.iter().map(|&(opponent, won)| (theirs(opponent), outcome(won))).collect();
        let config = Glicko2Config { tau: rules.glicko_tau, ..Glicko2Config::new() };
        let Glicko2Rating { rating, deviation, volatility } =
            glicko2_rating_period(&theirs(self), &results, &config);
        Self { rating, deviation, volatility }
    }
}

pub fn elo_after(rules: &Rules, rating: f64, opponent: f64, won: bool) -> f64 {
    let (own, opponent) = (EloRating { rating }, EloRating { rating: opponent });
    elo(&own, &opponent, &outcome(won), &EloConfig { k: rules.elo_k }).0.rating.max(0.0)
}

fn outcome(won: bool) -> Outcomes {
    if won { Outcomes::WIN } else { Outcomes::LOSS }
}

pub fn tier(rules: &Rules, rating: u32) -> Grade {
    let steps = rating.checked_sub(rules.tier_common).map_or(0, |above| 1 + above / rules.tier_step);
    Grade::ALL.get(steps as usize).copied().unwrap_or(Grade::Void)
}
