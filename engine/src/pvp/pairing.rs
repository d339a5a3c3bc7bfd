//! Matchmaking: the Competitive queue, and the choice of a defender.

use std::ops::RangeInclusive;

use crate::codex::Rules;
use crate::dice::Dice;
use crate::units::{Time, word_enum};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ticket {
    pub rating: u32,
    pub since: Time,
}

word_enum! {
    /// Why a ticket's last ready check led to no match.
    Setback {
        /// The player did not join in time, and is out of the queue.
        Missed = "missed",
        RivalMissed = "rival_missed",
        RivalDeclined = "rival_declined",
    }
}

/// How far apart in rating a ticket that has waited so long may be paired.
pub fn allowed_gap(rules: &Rules, waited_millis: u64) -> u32 {
    let steps =
        u32::try_from(waited_millis / (u64::from(rules.queue_step_seconds) * 1000)).unwrap_or(u32::MAX);
    steps.saturating_mul(rules.queue_gap_step).saturating_add(rules.queue_gap).min(rules.queue_gap_most)
}

/// One pass over the queue. Each ticket, oldest first, takes the nearest rating that is still free.
/// Answers pairs of indices, the elder first.
pub fn pair(rules: &Rules, tickets: &[Ticket], now: Time) -> Vec<[usize; 2]> {
    let mut by_age: Vec<_> = (0..tickets.len()).collect();
    by_age.sort_by_key(|&index| tickets[index].since);
    let mut by_rating = by_age.clone();
    by_rating.sort_by_key(|&index| tickets[index].rating);

    // Each free ticket's neighbours below and above, so that the nearest is always one of two.
    let mut links = vec![Some([None; 2]); tickets.len()];
    for (place, &index) in by_rating.iter().enumerate() {
        links[index] =
            Some([place.checked_sub(1).map(|below| by_rating[below]), by_rating.get(place + 1).copied()]);
    }
    let mut pairs = Vec::new();
    for elder in by_age {
        let Ticket { rating, since } = tickets[elder];
        let gap = |other: usize| tickets[other].rating.abs_diff(rating);
        let neighbours = links[elder].into_iter().flatten().flatten();
        let nearest = neighbours.min_by_key(|&other| (gap(other), tickets[other].since));
        if let Some(other) =
            nearest.filter(|&other| gap(other) <= allowed_gap(rules, now.millis_since(since)))
        {
            pairs.push([elder, other]);
            unlink(&mut links, elder);
            unlink(&mut links, other);
        }
    }
    pairs
}

fn unlink(links: &mut [Option<[Option<usize>; 2]>], index: usize) {
    let [below, above] = links[index].take().unwrap_or_default();
    if let Some(Some(link)) = below.map(|below| &mut links[below]) {
        link[1] = above;
    }
    if let Some(Some(link)) = above.map(|above| &mut links[above]) {
        link[0] = below;
    }
}

/// The ranges of power in which a defender is sought. The next is tried only if one is empty.
pub fn power_windows(rules: &Rules, power: u32) -> [RangeInclusive<u32>; 3] {
    [rules.power_window, rules.power_window_wide, rules.power_window_widest]
        .map(|factor| (f64::from(power) / factor).ceil() as u32..=(f64::from(power) * factor) as u32)
}

/// Draws among the defenders whose hidden rating is nearest the attacker's.
pub fn pick_defender<T: Copy>(
    rules: &Rules,
    attack: f64,
    mut eligible: Vec<(T, f64)>,
    dice: &mut Dice,
) -> Option<T> {
    eligible.sort_by(|(_, one), (_, other)| (one - attack).abs().total_cmp(&(other - attack).abs()));
    eligible.truncate(rules.nearest_defenders.into());
    dice.pick(&eligible).map(|&(defender, _)| defender)
}
