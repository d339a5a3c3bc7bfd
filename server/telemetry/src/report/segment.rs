//! The player segments that a report can be filtered by.

use std::ops::RangeInclusive;

use engine::units::word_enum;

use super::ReportContext;
use crate::History;
use crate::event::{Battle, Event, Mode};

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

    /// By the share of the window's battles that autoplay fought, or without any, of the earlier ones.
    pub(super) fn of(history: &History, context: &ReportContext) -> Option<Self> {
        let has_left = history.all::<Battle>().next_back()?.0.at < context.since;
        let battles = history.all::<Battle>().filter(|(event, _)| has_left || event.at >= context.since);
        let auto: super::Mean = battles.map(|(_, battle)| battle.mode == Mode::Auto).collect();
        Some(match auto.value() {
            share if Self::MIXED.contains(&share) => Self::Mixed,
            share if share < *Self::MIXED.start() => Self::Manual,
            _ => Self::Auto,
        })
    }
}

impl Segment {
    /// Those before the window too.
    pub(super) fn select<'a>(self, history: &'a History, context: &ReportContext) -> Vec<&'a Event> {
        let tier = context.ladder_tiers.get(&history.player.0).copied().unwrap_or(LadderTier::Rest);
        if self.ladder.is_some_and(|ladder| !ladder.includes(tier))
            || (self.playstyle.is_some() && self.playstyle != Playstyle::of(history, context))
        {
            return Vec::new();
        }
        let belongs = |event: &&Event| {
            self.band.is_none_or(|band| band == context.zone(event.best))
                && self.tenure.is_none_or(|tenure| tenure == Tenure::at(history.tenure(event)))
        };
        history.events.iter().filter(belongs).collect()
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
