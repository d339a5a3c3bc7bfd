//! B1 to B3: pens, hatching and Mutants.

use std::collections::BTreeMap;

use doors::display::format::percent;
use engine::breeding::egg_odds;
use engine::units::Grade;

use super::tally::Audit;
use super::{Hypothesis, Mean, Page, Reading, ReportContext, Study, Trend, study};
use crate::event::{BagFill, Hatch, Lay};
use crate::figures::plain;

pub const REGISTER: &[Hypothesis] = &[
    Hypothesis {
        id: "B1",
        claim: "Ichor caps the pens, and dismantling eggs never pays for laying them.",
        metric: "What a pair's eggs dismantle for, beside their cost; and the share of pens that stand idle",
        unit: percent,
        trigger: "Eggs repay 100%, on 50 eggs; or 75% of a band's pens are idle, on 100 counts",
        lever: "Egg_Dismantle_Ichor in grades.csv and breeding.csv; Ichor_Factor in rarities.csv",
        trend: ("Idle pens", percent),
        study: study::<IchorLoop>,
    },
    Hypothesis {
        id: "B2",
        claim: "Eggs hatch as the matrix says.",
        metric: "Grade ranks hatched, beside the expected",
        unit: percent,
        trigger: "Outside the 99% interval, on 1,000 eggs of a grade",
        lever: "None: look for a bug. For the pace of the chase, hatch_matrix.csv",
        trend: ("Grade rank of a hatchling", plain),
        study: study::<Hatching>,
    },
    Hypothesis {
        id: "B3",
        claim: "Mutants hatch at their stated chance, the Codex's bonus included.",
        metric: "Mutants, beside the expected",
        unit: percent,
        trigger: "Outside the 99% interval, on 1,000 eggs and 5 Mutants",
        lever: "None: look for a bug. For the pull of the Codex, zone_mutant_bonus in rules.csv",
        trend: ("Hatches with a bonus from the Codex", percent),
        study: study::<Mutants>,
    },
];

#[derive(Default)]
struct IchorLoop {
    refunds: BTreeMap<Grade, Mean>,
    idle: BTreeMap<u8, Mean>,
}

impl Study for IchorLoop {
    fn see(&mut self, page: &Page, context: &ReportContext, trend: &mut Trend) {
        for (_, lay) in page.all::<Lay>() {
            self.refunds.entry(lay.pair).or_default().add(context.codex.grade(lay.egg).egg_ichor);
        }
        for (event, fill) in page.all::<BagFill>().filter(|(_, fill)| fill.pens > 0) {
            let idle = 1.0 - f64::from(fill.pens_running) / f64::from(fill.pens);
            self.idle.entry(context.zone(event.best)).or_default().add(idle);
            trend.add(event.at, idle);
        }
    }

    fn readings(&self, context: &ReportContext) -> Vec<Reading> {
        let refunds = self.refunds.iter().map(|(&pair, refund)| {
            let cost = context.codex.breeding_rate(pair).ichor_per_egg();
            let repaid = refund.value() / cost.max(1) as f64;
            Reading::new(format_args!("{pair} pairs"), repaid, (refund.count, 50), repaid >= 1.0)
                .with(format!("{} Ichor back for {cost}", plain(refund.value())))
        });
        let idle = self.idle.iter().map(|(band, idle)| {
            Reading::new(
                format_args!("Idle pens, band {band}"),
                idle.value(),
                (idle.count, 100),
                idle.value() > 0.75,
            )
        });
        refunds.chain(idle).collect()
    }
}

#[derive(Default)]
struct Hatching(BTreeMap<Grade, Audit>);

impl Study for Hatching {
    fn see(&mut self, page: &Page, context: &ReportContext, trend: &mut Trend) {
        for (event, hatch) in page.all::<Hatch>() {
            trend.add(event.at, hatch.grade.rank());
            if event.at >= context.odds_since {
                let odds = egg_odds(context.codex, hatch.egg);
                let outcomes = Grade::ALL.map(|grade| (grade.rank(), odds[grade]));
                self.0.entry(hatch.egg).or_default().add_draw(hatch.grade.rank(), &outcomes);
            }
        }
    }

    fn readings(&self, _: &ReportContext) -> Vec<Reading> {
        self.0.iter().map(|(egg, audit)| audit.reading(format_args!("{egg} eggs"))).collect()
    }
}

/// By the egg's grade, and under `None` for all together.
#[derive(Default)]
struct Mutants(BTreeMap<Option<Grade>, Audit>);

impl Study for Mutants {
    fn see(&mut self, page: &Page, context: &ReportContext, trend: &mut Trend) {
        for (event, hatch) in page.all::<Hatch>() {
            let unaided = context.codex.rules.mutant_chance_per_grade * hatch.egg.rank();
            trend.add(event.at, hatch.mutant_chance > unaided);
            for eggs in [None, Some(hatch.egg)] {
                self.0.entry(eggs).or_default().add_chances(hatch.mutant.into(), &[hatch.mutant_chance]);
            }
        }
    }

    fn readings(&self, _: &ReportContext) -> Vec<Reading> {
        self.0
            .iter()
            .map(|(egg, audit)| audit.reading(format_args!("{} eggs", egg.map_or("All", Grade::word))))
            .collect()
    }
}
