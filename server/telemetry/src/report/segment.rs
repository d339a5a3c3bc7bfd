//! The player segments that a report can be filtered by.

use std::ops::RangeInclusive;

use engine::units::word_enum;

use super::ReportContext;
use crate::HistoryPage;
use crate::event::Event;

/// What is left out takes in everyone.
#[derive(Debug, Clone, Copy, Default)]
pub struct Segment {
    /// The zone of the highest floor reached at the time.
    pub band: Option<u8>,
    pub tenure: Option<Tenure>,
    pub playstyle: Option<Playstyle>,
    pub ladder: Option<LadderTier>,
}

word_enum! {
    Tenure { FirstWeek = "Days 0-7", FirstMonth = "Days 8-30", Later = "Day 31 on" }
}

impl Tenure {
    pub(super) fn at(days: u64) -> Self {
        match days {
            ..=7 => Self::FirstWeek,
            8..=30 => Self::FirstMonth,
            _ => Self::Later,
        }
    }
}

word_enum! {
    /// A player's best place on the PvP and Climb boards, as the last cut left them.
    LadderTier { TopHundredth = "Top 1%", TopTenth = "Top 10%", Rest = "The rest" }
}

impl LadderTier {
    /// `rank` counts from 1. The leader of a board is in its top 1%, however short it is.
    pub fn of(rank: usize, ranked: usize) -> Self {
        match rank {
            _ if rank <= ranked.div_ceil(100) => Self::TopHundredth,
            _ if rank <= ranked.div_ceil(10) => Self::TopTenth,
            _ => Self::Rest,
        }
    }

    fn includes(self, tier: Self) -> bool {
        self == tier || (self, tier) == (Self::TopTenth, Self::TopHundredth)
    }
}

word_enum! {
    Playstyle { Manual, Mixed, Auto }
}

impl Playstyle {
    const MIXED: RangeInclusive<f64> = 0.25..=0.75;

    /// By the share of the battles that autoplay fought.
    pub(super) fn of(share: f64) -> Self {
        match share {
            share if Self::MIXED.contains(&share) => Self::Mixed,
            share if share < *Self::MIXED.start() => Self::Manual,
            _ => Self::Auto,
        }
    }
}

impl Segment {
    /// Whatever the player's playstyle.
    pub(super) fn includes(self, page: &HistoryPage, event: &Event, context: &ReportContext) -> bool {
        let tier = || context.ladder_tiers.get(&page.player.0).copied().unwrap_or(LadderTier::Rest);
        self.band.is_none_or(|band| band == context.zone(event.best))
            && self.tenure.is_none_or(|tenure| tenure == Tenure::at(page.tenure(event)))
            && self.ladder.is_none_or(|ladder| ladder.includes(tier()))
    }
}

#[cfg(test)]
mod tests {
    use super::LadderTier::{self, Rest, TopHundredth, TopTenth};

    #[test]
    fn a_tier_ends_at_its_share_of_the_board_rounded_up() {
        let tiers = |ranks: [usize; 4], ranked| ranks.map(|rank| LadderTier::of(rank, ranked));
        assert_eq!(tiers([10, 11, 100, 101], 1000), [TopHundredth, TopTenth, TopTenth, Rest]);
        assert_eq!(tiers([1, 2, 3, 4], 21), [TopHundredth, TopTenth, TopTenth, Rest]);
    }
}
