//! The sums that hypotheses keep.

use std::collections::BTreeMap;

use engine::units::Time;

use super::Reading;
use crate::figures::{Unit, plain};

/// A value that rests on no observation is not 0, and is shown as a dash.
pub(super) fn figure(value: f64, observations: u64, unit: Unit) -> String {
    if observations == 0 { "–".to_owned() } else { unit(value) }
}

/// A mean, or the share of some truths.
#[derive(Debug, Clone, Copy, Default)]
pub struct Mean {
    pub sum: f64,
    pub count: u64,
}

impl Mean {
    pub fn add(&mut self, value: impl Into<f64>) {
        self.merge(Self { sum: value.into(), count: 1 });
    }

    pub fn merge(&mut self, more: Self) {
        self.sum += more.sum;
        self.count += more.count;
    }

    /// 0 without observations.
    pub fn value(self) -> f64 {
        self.sum / self.count.max(1) as f64
    }

    /// A dash without observations.
    pub fn shown(self, unit: Unit) -> String {
        figure(self.value(), self.count, unit)
    }
}

impl<T: Into<f64>> FromIterator<T> for Mean {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut mean = Self::default();
        values.into_iter().for_each(|value| mean.add(value));
        mean
    }
}

/// Whole numbers, counted, for their quantiles.
#[derive(Default)]
pub(super) struct Spread(BTreeMap<u64, u64>);

impl Spread {
    pub fn add(&mut self, value: impl Into<u64>) {
        *self.0.entry(value.into()).or_default() += 1;
    }

    pub fn count(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn share_of(&self, value: u64) -> f64 {
        self.0.get(&value).map_or(0.0, |&count| count as f64 / self.count() as f64)
    }

    pub fn median(&self) -> f64 {
        self.quantile(0.5)
    }

    /// By nearest rank.
    pub fn quantile(&self, share: f64) -> f64 {
        let (rank, mut seen) = ((share * self.count() as f64).ceil() as u64, 0);
        let reached = self.0.iter().find(|(_, count)| {
            seen += **count;
            seen >= rank
        });
        reached.map_or(0.0, |(&value, _)| value as f64)
    }
}

/// Counted in UTC, from the Unix epoch.
pub(super) fn day(time: Time) -> u64 {
    time.0 / Time::DAY_MILLIS
}

/// A mean for each day.
#[derive(Default)]
pub struct Trend(pub BTreeMap<u64, Mean>);

impl Trend {
    pub(super) fn add(&mut self, at: Time, value: impl Into<f64>) {
        self.on(day(at)).add(value);
    }

    pub(super) fn on(&mut self, day: u64) -> &mut Mean {
        self.0.entry(day).or_default()
    }
}

/// Holds rolls against their stated odds.
#[derive(Default)]
pub(super) struct Audit {
    pub count: u64,
    observed: f64,
    expected: f64,
    variance: f64,
}

impl Audit {
    const LEAST: u64 = 1000;
    /// With fewer hits to expect, the normal interval does not hold.
    const LEAST_EXPECTED: f64 = 5.0;
    /// The half-width of a 99% interval, in standard deviations.
    const WIDTH: f64 = 2.576;

    pub fn add(&mut self, observed: f64, expected: f64, variance: f64) {
        self.count += 1;
        self.observed += observed;
        self.expected += expected;
        self.variance += variance;
    }

    /// One observation, of how many of these chances came up.
    pub fn add_chances(&mut self, hits: f64, chances: &[f64]) {
        let chances = || chances.iter().map(|chance| chance.min(1.0));
        self.add(hits, chances().sum(), chances().map(|chance| chance * (1.0 - chance)).sum());
    }

    /// One draw among outcomes, each a value and its weight.
    pub fn add_draw(&mut self, drawn: f64, outcomes: &[(f64, f64)]) {
        let total: f64 = outcomes.iter().map(|(_, weight)| weight).sum();
        let moment =
            |power| outcomes.iter().map(|(value, weight)| value.powi(power) * weight).sum::<f64>() / total;
        self.add(drawn, moment(1), (moment(2) - moment(1).powi(2)).max(0.0));
    }

    /// Its value is the observed as a share of the expected.
    pub fn reading(&self, subject: impl ToString) -> Reading {
        let margin = Self::WIDTH * self.variance.sqrt();
        // The slack is for rounding, where there is no variance.
        let fires = (self.observed - self.expected).abs() > margin + 1e-6;
        let is_telling = self.expected.max(self.observed) >= Self::LEAST_EXPECTED;
        let least = if is_telling { Self::LEAST } else { u64::MAX };
        let share = if self.expected > 0.0 { self.observed / self.expected } else { 0.0 };
        let (observed, expected) = (plain(self.observed), plain(self.expected));
        Reading::new(subject, share, (self.count, least), fires)
            .with(format!("{observed} against {expected} ± {}", plain(margin)))
    }
}

#[cfg(test)]
mod tests {
    use super::super::State;
    use super::*;

    fn audit(hits: u32, rolls: u32, chance: f64) -> State {
        let mut audit = Audit::default();
        (0..rolls).for_each(|roll| audit.add_chances((roll < hits).into(), &[chance]));
        audit.reading("").state
    }

    #[test]
    fn an_audit_fires_just_outside_the_99_percent_interval() {
        // 100 ± 24.4.
        let states = [75, 76, 124, 125].map(|hits| audit(hits, 1000, 0.1));
        assert_eq!(states, [State::Firing, State::Quiet, State::Quiet, State::Firing]);
    }

    #[test]
    fn an_audit_waits_for_enough_rolls_and_hits() {
        assert_eq!(audit(500, 999, 0.1), State::TooLittleData);
        assert_eq!(audit(1, 1000, 0.0001), State::TooLittleData);
    }

    #[test]
    fn quantiles_are_by_nearest_rank() {
        let mut spread = Spread::default();
        (1..=10_u32).for_each(|value| spread.add(value));
        assert_eq!((spread.median(), spread.quantile(0.9)), (5.0, 9.0));
    }
}
