//! The player segments that a report can be filtered by.

use std::ops::RangeInclusive;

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
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tenure {
    FirstWeek,
    FirstMonth,
    Later,
}

impl Tenure {
    pub const ALL: [(Self, &str); 3] =
        [(Self::FirstWeek, "Days 0-7"), (Self::FirstMonth, "Days 8-30"), (Self::Later, "Day 31 on")];

    pub(super) fn at(days: u64) -> Self {
        match days {
            ..=7 => Self::FirstWeek,
            8..=30 => Self::FirstMonth,
            _ => Self::Later,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Playstyle {
    Manual,
    Mixed,
    Auto,
}

impl Playstyle {
    pub const ALL: [(Self, &str); 3] =
        [(Self::Manual, "Manual"), (Self::Mixed, "Mixed"), (Self::Auto, "Auto")];
    const MIXED: RangeInclusive<f64> = 0.25..=0.75;

    /// By the share of the window's battles that autoplay fought, or without any, of the earlier ones.
    fn of(history: &History, context: &ReportContext) -> Option<Self> {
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
        if self.playstyle.is_some() && self.playstyle != Playstyle::of(history, context) {
            return Vec::new();
        }
        let belongs = |event: &&Event| {
            self.band.is_none_or(|band| band == context.zone(event.best))
                && self.tenure.is_none_or(|tenure| tenure == Tenure::at(history.tenure(event)))
        };
        history.events.iter().filter(belongs).collect()
    }
}
