//! D1 to D6: floors, bosses and the climb.

use std::collections::{BTreeMap, BTreeSet};

use doors::display::format::percent;
use engine::units::Floor;
use sim::balance::bands::expected_battles;

use super::tally::{Spread, day};
use super::{
    Hypothesis, Mean, Page, Player, PlayerStudy, Reading, ReportContext, Study, Trend, player_study, study,
};
use crate::event::{Ending, Fact, FloorClear, Mode, Visit};
use crate::figures::{plain, points};

pub const REGISTER: &[Hypothesis] = &[
    Hypothesis {
        id: "D1",
        claim: "A floor's streak takes about as many battles as its target win rate implies.",
        metric: "Median battles to a first clear, beside the expected",
        unit: percent,
        trigger: "Over 200%, on 10 clears",
        lever: "floor_creature_rarity.csv, encounter_weights.csv, or the floor's creatures",
        trend: ("Win rate on the climb", percent),
        study: study::<FloorCost>,
    },
    Hypothesis {
        id: "D2",
        claim: "No wild floor is a wall that players fail to come back to.",
        metric: "Return on the next day, beside the zone's",
        unit: points,
        trigger: "5 points under, on 100 days ended there",
        lever: "drop_grade_weights.csv, or the band's roster",
        trend: ("Return on the next day", percent),
        study: player_study::<HardFloors>,
    },
    Hypothesis {
        id: "D3",
        claim: "No floor's defeats make players leave.",
        metric: "Visits that end within a minute of a loss",
        unit: percent,
        trigger: "Among the top tenth of 10 or more floors two weeks running, on 20 visits in each",
        lever: "The floor's roster, once the feedback agrees",
        trend: ("Visits that end on a loss", percent),
        study: player_study::<RageQuits>,
    },
    Hypothesis {
        id: "D4",
        claim: "A boss is tense, and no grind.",
        metric: "Median attempts to the first kill",
        unit: plain,
        trigger: "Over 3, or a median wait for a key of over one visit, on 10 kills",
        lever: "key_scale in rules.csv; HP and the factors in bosses.csv",
        trend: ("Win rate against bosses", percent),
        study: player_study::<BossGates>,
    },
    Hypothesis {
        id: "D5",
        claim: "Hard floors ask for strategy, and deep ones are not trivial.",
        metric: "Manual win rate on the climb, beside autoplay's",
        unit: points,
        trigger: "Both under 70%, or both 99% above floor 40, on 50 battles each",
        lever: "Roster stats for a wall; encounter_weights.csv for a trivial floor",
        trend: ("Autoplay's share of the climb", percent),
        study: study::<ByHand>,
    },
    Hypothesis {
        id: "D6",
        claim: "Players do not park on one outgrown floor.",
        metric: "Share of all wild battles, fought there 10 levels too strong",
        unit: percent,
        trigger: "Over 25%, on 500 battles",
        lever: "That floor's drops, rather than the XP curve",
        trend: ("Battles on outgrown floors", percent),
        study: study::<OutgrownFloors>,
    },
];

fn named(floor: Floor) -> String {
    format!("Floor {floor}")
}

#[derive(Default)]
struct FloorCost {
    clears: BTreeMap<Floor, Spread>,
    wins: BTreeMap<Floor, Mean>,
}

impl Study for FloorCost {
    fn see(&mut self, page: &Page, context: &ReportContext, trend: &mut Trend) {
        for (event, battle) in page.climbing() {
            self.wins.entry(battle.floor).or_default().add(battle.won());
            trend.add(event.at, battle.won());
        }
        for (_, clear) in page.all::<FloorClear>() {
            if clear.first_clear && context.codex.boss(clear.floor).is_none() {
                self.clears.entry(clear.floor).or_default().add(clear.battles);
            }
        }
    }

    fn readings(&self, context: &ReportContext) -> Vec<Reading> {
        let reading = |(&floor, battles): (&Floor, &Spread)| {
            let cost = battles.median() / expected_battles(context.codex, floor);
            let won = self.wins.get(&floor).copied().unwrap_or_default().shown(percent);
            Reading::new(named(floor), cost, (battles.count(), 10), cost > 2.0).with(format!(
                "p50 {}, p90 {}; {won} won",
                battles.median(),
                battles.quantile(0.9)
            ))
        };
        self.clears.iter().map(reading).collect()
    }
}

#[derive(Default)]
struct HardFloors {
    returns: BTreeMap<Floor, Mean>,
    minutes: BTreeMap<Floor, Spread>,
}

#[derive(Default)]
struct DaysPlayed {
    all: BTreeSet<u64>,
    /// The best floor at the end of each day's last visit.
    ended_on: BTreeMap<u64, Floor>,
}

impl PlayerStudy for HardFloors {
    type Notes = DaysPlayed;

    fn see(&mut self, days: &mut DaysPlayed, page: &Page, _: &ReportContext, _: &mut Trend) {
        days.all.extend(page.history.events.iter().map(|event| day(event.at)));
        days.ended_on.extend(page.all::<Visit>().map(|(event, _)| (day(event.at), event.best)));
        for (_, clear) in page.all::<FloorClear>().filter(|(_, clear)| clear.first_clear) {
            self.minutes.entry(clear.floor).or_default().add((clear.wall_time_s / 60.0) as u64);
        }
    }

    fn conclude(&mut self, days: DaysPlayed, _: &Player, context: &ReportContext, trend: &mut Trend) {
        for (&ended, &floor) in days.ended_on.range(..day(context.now).saturating_sub(1)) {
            let returned = days.all.contains(&(ended + 1));
            self.returns.entry(floor).or_default().add(returned);
            trend.on(ended).add(returned);
        }
    }

    fn readings(&self, context: &ReportContext) -> Vec<Reading> {
        let wild = || self.returns.iter().filter(|(floor, _)| context.codex.boss(**floor).is_none());
        let reading = |(&floor, returns): (&Floor, &Mean)| {
            let mut zone = Mean::default();
            wild()
                .filter(|(other, _)| context.zone(**other) == context.zone(floor))
                .for_each(|(_, more)| zone.merge(*more));
            let (gap, minutes) =
                (returns.value() - zone.value(), self.minutes.get(&floor).map_or(0.0, Spread::median));
            Reading::new(named(floor), gap, (returns.count, 100), gap < -0.05)
                .with(format!("{} return; cleared in {minutes} min", percent(returns.value())))
        };
        wild().map(reading).collect()
    }
}

/// For this week, and the one before.
#[derive(Default)]
struct RageQuits(BTreeMap<Floor, [Mean; 2]>);

impl PlayerStudy for RageQuits {
    /// The player's own part.
    type Notes = Self;

    fn see(&mut self, own: &mut Self, page: &Page, context: &ReportContext, trend: &mut Trend) {
        for (event, visit) in page.ever::<Visit>().filter(|(_, visit)| visit.ended) {
            let lost = visit.last_result.is_some_and(|result| result != Ending::Win);
            let raged = lost && visit.seconds_since_battle.is_some_and(|seconds| seconds <= 60.0);
            if event.at >= context.since {
                trend.add(event.at, raged);
            }
            if let Some(week) =
                own.0.entry(visit.floor).or_default().get_mut(context.days_since(event.at) as usize / 7)
            {
                week.add(raged);
            }
        }
    }

    fn conclude(&mut self, own: Self, _: &Player, _: &ReportContext, _: &mut Trend) {
        for (floor, weeks) in own.0 {
            self.0.entry(floor).or_default().iter_mut().zip(weeks).for_each(|(all, own)| all.merge(own));
        }
    }

    fn readings(&self, _: &ReportContext) -> Vec<Reading> {
        let visits = |weeks: &[Mean; 2]| weeks[0].count.min(weeks[1].count);
        let judged: Vec<_> = self.0.values().filter(|weeks| visits(weeks) >= 20).collect();
        let reading = |(&floor, weeks): (&Floor, &[Mean; 2])| {
            let is_top = |week: usize| {
                let as_bad = judged.iter().filter(|other| other[week].value() >= weeks[week].value());
                as_bad.count() <= judged.len() / 10
            };
            let least = if judged.len() >= 10 { 20 } else { u64::MAX };
            Reading::new(named(floor), weeks[0].value(), (visits(weeks), least), is_top(0) && is_top(1))
                .with(format!("{} the week before", weeks[1].shown(percent)))
        };
        self.0.iter().map(reading).collect()
    }
}

#[derive(Default)]
struct BossGates {
    attempts: BTreeMap<Floor, Spread>,
    /// The visits that ended between a defeat with the last key and the next attempt.
    waits: BTreeMap<Floor, Spread>,
}

impl PlayerStudy for BossGates {
    /// For each boss that took the player's last key, the visits that have ended since.
    type Notes = BTreeMap<Floor, u64>;

    fn see(&mut self, keyless: &mut Self::Notes, page: &Page, context: &ReportContext, trend: &mut Trend) {
        for (_, clear) in page.all::<FloorClear>() {
            if clear.first_clear && context.codex.boss(clear.floor).is_some() {
                self.attempts.entry(clear.floor).or_default().add(clear.battles);
            }
        }
        for event in &page.history.events {
            match &event.fact {
                Fact::Visit(_) => keyless.values_mut().for_each(|visits| *visits += 1),
                Fact::Battle(battle) if battle.boss && page.counts(event) => {
                    trend.add(event.at, battle.won());
                    if let Some(visits) = keyless.remove(&battle.floor) {
                        self.waits.entry(battle.floor).or_default().add(visits);
                    }
                    keyless.extend((!battle.won() && battle.keys_left == 0).then_some((battle.floor, 0)));
                }
                _ => {}
            }
        }
    }

    fn readings(&self, _: &ReportContext) -> Vec<Reading> {
        let reading = |(&floor, attempts): (&Floor, &Spread)| {
            let (median, wait) = (attempts.median(), self.waits.get(&floor).map_or(0.0, Spread::median));
            Reading::new(named(floor), median, (attempts.count(), 10), median > 3.0 || wait > 1.0).with(
                format!("{} at the first attempt; {wait} visits for a key", percent(attempts.share_of(1))),
            )
        };
        self.attempts.iter().map(reading).collect()
    }
}

/// Manual, then auto.
#[derive(Default)]
struct ByHand(BTreeMap<Floor, [Mean; 2]>);

impl Study for ByHand {
    fn see(&mut self, page: &Page, _: &ReportContext, trend: &mut Trend) {
        for (event, battle) in page.climbing() {
            self.0.entry(battle.floor).or_default()[battle.mode as usize].add(battle.won());
            trend.add(event.at, battle.mode == Mode::Auto);
        }
    }

    fn readings(&self, _: &ReportContext) -> Vec<Reading> {
        let reading = |(&floor, modes): (&Floor, &[Mean; 2])| {
            let [manual, auto] = modes.map(Mean::value);
            let (kind, fires) = match (manual.min(auto), manual.max(auto)) {
                (_, ..0.7) => ("a stat wall", true),
                (0.99.., _) if floor.get() > 40 => ("trivial", true),
                _ if manual - auto > 0.15 => ("a strategy check", false),
                _ => ("ordinary", false),
            };
            Reading::new(named(floor), manual - auto, (modes[0].count.min(modes[1].count), 50), fires)
                .with(format!("{} by hand, {} on autoplay: {kind}", percent(manual), percent(auto)))
        };
        self.0.iter().map(reading).collect()
    }
}

#[derive(Default)]
struct OutgrownFloors {
    battles: u64,
    /// The class XP and the drops of each outgrown floor's battles.
    floors: BTreeMap<Floor, [Mean; 2]>,
}

impl Study for OutgrownFloors {
    fn see(&mut self, page: &Page, _: &ReportContext, trend: &mut Trend) {
        for (event, battle) in page.wild() {
            let is_parked = battle.level_lead() >= 10.0;
            self.battles += 1;
            trend.add(event.at, is_parked);
            if is_parked {
                let [xp, drops] = self.floors.entry(battle.floor).or_default();
                xp.add(battle.class_xp);
                drops.add(battle.drops.len() as f64);
            }
        }
    }

    fn readings(&self, _: &ReportContext) -> Vec<Reading> {
        let reading = |subject: String, [xp, drops]: [Mean; 2]| {
            let share = xp.count as f64 / self.battles.max(1) as f64;
            Reading::new(subject, share, (self.battles, 500), share > 0.25).with(format!(
                "{} XP and {} drops a battle",
                xp.shown(plain),
                drops.shown(plain)
            ))
        };
        let none = (self.floors.is_empty() && self.battles > 0)
            .then(|| reading("Any floor".into(), Default::default()));
        self.floors.iter().map(|(&floor, &figures)| reading(named(floor), figures)).chain(none).collect()
    }
}
