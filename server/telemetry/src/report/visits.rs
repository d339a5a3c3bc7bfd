//! S1 to S5: visits, churn, the first hours, bags and autoplay.

use std::collections::BTreeMap;

use doors::display::format::percent;
use engine::units::{Floor, Time};

use super::tally::{Spread, figure};
use super::{
    Hypothesis, Mean, Page, Player, PlayerStudy, Reading, ReportContext, Study, Tenure, Trend, player_study,
    study,
};
use crate::event::{BagFill, Battle, Event, Fact, Hatch, Mode, Step, Visit};
use crate::figures::{plain, points};

pub const REGISTER: &[Hypothesis] = &[
    Hypothesis {
        id: "S1",
        claim: "Visits are of a healthy length, and no window is where they end.",
        metric: "Share of visits that end on the screen",
        unit: percent,
        trigger: "Over 30% in one window, on 50 visits",
        lever: "The friction of that window",
        trend: ("Minutes a visit", plain),
        study: study::<Logouts>,
    },
    Hypothesis {
        id: "S2",
        claim: "Few players show all three signs of leaving: shorter visits, a stall and a run of failures.",
        metric: "Share of the week's players with all three",
        unit: percent,
        trigger: "5 points more than the week before, on 20 players in each",
        lever: "The floor, gate or currency on which they have stalled",
        trend: ("Visits that end in three losses", percent),
        study: player_study::<Warnings>,
    },
    Hypothesis {
        id: "S3",
        claim: "No step of the first hours loses players.",
        metric: "Share of new players who stop at the step",
        unit: percent,
        trigger: "20 points more than at its neighbours, on 20 players",
        lever: "opening.csv, and the first floors",
        trend: ("New players who reach floor 5", percent),
        study: player_study::<Funnel>,
    },
    Hypothesis {
        id: "S4",
        claim: "Bags press on players without choking them.",
        metric: "Share of counts at which the bag is 95% full",
        unit: percent,
        trigger: "Over 25%, on 50 counts",
        lever: "inventory_slots and soul_bag_slots in rules.csv; the blocks' prices",
        trend: ("Fill of the fuller bag", percent),
        study: study::<BagPressure>,
    },
    Hypothesis {
        id: "S5",
        claim: "Players begin by hand, and take to autoplay later.",
        metric: "Autoplay's share of battles",
        unit: percent,
        trigger: "Over 90% in the first week, on 500 battles",
        lever: "The floor of autoplay in unlocks.csv",
        trend: ("Autoplay's share of battles", percent),
        study: study::<Adoption>,
    },
];

/// Each screen's visits, in minutes.
#[derive(Default)]
struct Logouts(BTreeMap<String, Spread>);

impl Study for Logouts {
    fn see(&mut self, page: &Page, _: &ReportContext, trend: &mut Trend) {
        for (event, visit) in page.all::<Visit>().filter(|(_, visit)| visit.ended) {
            let screen = visit.screen.clone().unwrap_or_else(|| "none".into());
            self.0.entry(screen).or_default().add((visit.seconds / 60.0).round() as u64);
            trend.add(event.at, visit.seconds / 60.0);
        }
    }

    fn readings(&self, _: &ReportContext) -> Vec<Reading> {
        let visits: u64 = self.0.values().map(Spread::count).sum();
        let reading = |(screen, minutes): (&String, &Spread)| {
            let share = minutes.count() as f64 / visits as f64;
            let is_window = !["floor", "battle", "none"].contains(&screen.as_str());
            Reading::new(screen, share, (visits, 50), is_window && share > 0.3).with(format!(
                "after {} min; p90 {}",
                minutes.median(),
                minutes.quantile(0.9)
            ))
        };
        self.0.iter().map(reading).collect()
    }
}

/// For this week, and the one before.
#[derive(Default)]
struct Warnings {
    weeks: [Mean; 2],
    stalls: BTreeMap<Floor, u32>,
}

impl PlayerStudy for Warnings {
    type Notes = [Signs; 2];

    fn see(&mut self, weeks: &mut [Signs; 2], page: &Page, context: &ReportContext, trend: &mut Trend) {
        page.all::<Visit>().for_each(|(event, visit)| trend.add(event.at, visit.loss_streak >= 3));
        for (ago, signs) in (0..).zip(weeks) {
            let end = Time(context.now.0.saturating_sub(ago * 7 * Time::DAY_MILLIS));
            for event in page.history.events.iter().filter(|event| event.at <= end) {
                signs.add(event, end.millis_since(event.at) / Time::DAY_MILLIS);
            }
        }
    }

    fn conclude(&mut self, weeks: [Signs; 2], _: &Player, _: &ReportContext, _: &mut Trend) {
        for (ago, (week, signs)) in self.weeks.iter_mut().zip(weeks).enumerate() {
            let Some((floor, is_leaving)) = signs.verdict() else { continue };
            week.add(is_leaving);
            if is_leaving && ago == 0 {
                *self.stalls.entry(floor).or_default() += 1;
            }
        }
    }

    fn readings(&self, _: &ReportContext) -> Vec<Reading> {
        let [now, before] = self.weeks;
        let growth = now.value() - before.value();
        let stall = self
            .stalls
            .iter()
            .max_by_key(|(_, players)| **players)
            .map(|(floor, _)| format!("; most on floor {floor}"));
        let reading =
            Reading::new("This week", now.value(), (now.count.min(before.count), 20), growth > 0.05);
        let detail = format!(
            "{} on the week before{}",
            figure(growth, before.count, points),
            stall.unwrap_or_default()
        );
        (now.count > 0).then(|| reading.with(detail)).into_iter().collect()
    }
}

/// The signs of leaving, as they stood at the end of some week.
#[derive(Default)]
struct Signs {
    /// The seconds of that week's visits, and of those of the week before.
    visits: [Mean; 2],
    /// The best floor and the loss streak at that week's last visit.
    last_visit: Option<(Floor, u32)>,
    has_climbed_lately: bool,
    /// The attempts at a grade since the last success.
    failures: u32,
}

impl Signs {
    fn add(&mut self, event: &Event, days_before_the_end: u64) {
        match &event.fact {
            Fact::Visit(visit) if days_before_the_end < 14 => {
                self.visits[days_before_the_end as usize / 7].add(visit.seconds);
                self.last_visit = (days_before_the_end < 7).then_some((event.best, visit.loss_streak));
            }
            Fact::FloorClear(clear) => {
                self.has_climbed_lately |= clear.first_clear && days_before_the_end < 3;
            }
            Fact::Roll(roll) => {
                self.failures = if roll.succeeded { 0 } else { self.failures + roll.attempts }
            }
            _ => {}
        }
    }

    /// For a player who visited that week: their best floor, and whether all three signs show.
    fn verdict(&self) -> Option<(Floor, bool)> {
        let ((floor, loss_streak), [length, earlier]) = (self.last_visit?, self.visits.map(Mean::value));
        Some((
            floor,
            length < 0.7 * earlier && !self.has_climbed_lately && (loss_streak >= 3 || self.failures >= 10),
        ))
    }
}

const STEPS: [&str; 6] =
    ["First battle", "First hatch", "Floor 5", "First boss", "Floor 11", "First advancement"];

/// Whether each player who came to a step stopped there.
#[derive(Default)]
struct Funnel([Mean; STEPS.len()]);

impl PlayerStudy for Funnel {
    /// When the character was made, and which steps it has taken.
    type Notes = (Option<Time>, [bool; STEPS.len()]);

    fn see(&mut self, (created, taken): &mut Self::Notes, page: &Page, _: &ReportContext, _: &mut Trend) {
        let history = page.history;
        *created = created.or_else(|| Some(page.all::<Step>().find(|(_, step)| step.door == "create")?.0.at));
        let reached = |floor: u8| history.events.iter().any(|event| event.best.get() >= floor);
        let here = [
            history.all::<Battle>().next().is_some(),
            history.all::<Hatch>().next().is_some(),
            reached(5),
            history.all::<Battle>().any(|(_, battle)| battle.boss && battle.won()),
            reached(11),
            history.all::<Step>().any(|(_, step)| step.door == "advance"),
        ];
        taken.iter_mut().zip(here).for_each(|(taken, here)| *taken |= here);
    }

    fn conclude(
        &mut self,
        (created, taken): Self::Notes,
        player: &Player,
        context: &ReportContext,
        trend: &mut Trend,
    ) {
        let (Some(created), [_, _, reached_floor_5, ..]) = (created, taken) else { return };
        trend.add(created, reached_floor_5);

        let passed = taken.iter().rposition(|&taken| taken).map_or(0, |last| last + 1);
        self.0[..passed].iter_mut().for_each(|step| step.add(false));
        // Someone who played today has not stopped yet.
        if let Some(step) = self.0.get_mut(passed).filter(|_| context.days_since(player.last_seen) >= 1) {
            step.add(true);
        }
    }

    fn readings(&self, _: &ReportContext) -> Vec<Reading> {
        let reading = |(at, stopped): (usize, &Mean)| {
            let beside = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| self.0.get(at));
            let usual = beside.map(|step| step.value()).collect::<Mean>().value();
            Reading::new(STEPS[at], stopped.value(), (stopped.count, 20), stopped.value() - usual > 0.2)
                .with(format!("{} at its neighbours", percent(usual)))
        };
        self.0.iter().enumerate().filter(|(_, step)| step.count > 0).map(reading).collect()
    }
}

#[derive(Default)]
struct BagPressure(BTreeMap<(&'static str, u8), Mean>);

impl Study for BagPressure {
    fn see(&mut self, page: &Page, context: &ReportContext, trend: &mut Trend) {
        for (event, fill) in page.all::<BagFill>() {
            let share = |used: u32, slots: u32| f64::from(used) / f64::from(slots.max(1));
            let (inventory, souls) =
                (share(fill.inventory, fill.inventory_slots), share(fill.souls, fill.soul_slots));
            trend.add(event.at, inventory.max(souls));
            for (bag, share) in [("Inventory", inventory), ("Soul bag", souls)] {
                self.0.entry((bag, context.zone(event.best))).or_default().add(share >= 0.95);
            }
        }
    }

    fn readings(&self, _: &ReportContext) -> Vec<Reading> {
        let reading = |((bag, band), full): (&(&str, u8), &Mean)| {
            Reading::new(
                format_args!("{bag}, band {band}"),
                full.value(),
                (full.count, 50),
                full.value() > 0.25,
            )
        };
        self.0.iter().map(reading).collect()
    }
}

#[derive(Default)]
struct Adoption(BTreeMap<Tenure, Mean>);

impl Study for Adoption {
    fn see(&mut self, page: &Page, _: &ReportContext, trend: &mut Trend) {
        for (event, battle) in page.all::<Battle>() {
            let is_auto = battle.mode == Mode::Auto;
            self.0.entry(Tenure::at(page.history.tenure(event))).or_default().add(is_auto);
            trend.add(event.at, is_auto);
        }
    }

    fn readings(&self, _: &ReportContext) -> Vec<Reading> {
        let reading = |tenure: Tenure| {
            let auto = self.0.get(&tenure)?;
            Some(Reading::new(
                tenure,
                auto.value(),
                (auto.count, 500),
                tenure == Tenure::FirstWeek && auto.value() > 0.9,
            ))
        };
        Tenure::ALL.into_iter().filter_map(reading).collect()
    }
}
