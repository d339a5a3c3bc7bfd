//! E5 and E6: who runs out of Ichor, and what the low grades cost.

use std::collections::BTreeMap;

use doors::display::format::percent;
use engine::tower::expected_yield;
use engine::units::{Currency, Floor, Grade, Time};

use super::tally::Spread;
use super::{
    Hypothesis, Mean, Page, Player, PlayerStudy, Playstyle, Reading, ReportContext, Trend, player_study,
};
use crate::event::{BagFill, Battle, Denied, Flow, Mode, Roll, Step, Visit};
use crate::figures::plain;

pub const REGISTER: &[Hypothesis] = &[
    Hypothesis {
        id: "E5",
        claim: "Players who run out of Ichor play more by hand, and do not leave.",
        metric: "Ichor earned in an hour, by playstyle",
        unit: plain,
        trigger: "None is set. It is read on 10 players",
        lever: "ichor_base in rules.csv, and the pens' drain in breeding.csv",
        trend: ("Checks that found the pens out of Ichor", percent),
        study: player_study::<IchorByPlaystyle>,
    },
    Hypothesis {
        id: "E6",
        claim: "The grades up to Epic are cheap, so that they never bar the way to the higher ones.",
        metric: "Battles that pay for a grade, and battles until a player's first Epic",
        unit: plain,
        trigger: "A grade that costs over 109 battles, an hour's play, on 30 successes",
        lever: "Chance and prices in grading.csv",
        trend: ("Attempts up to Epic that succeed", percent),
        study: player_study::<LowGrades>,
    },
];

const BATTLES_AN_HOUR: f64 = 109.0;
const LEAST_PLAYERS: u64 = 10;

#[derive(Default)]
struct IchorByPlaystyle(BTreeMap<Playstyle, Cohort>);

#[derive(Default)]
struct Cohort {
    players: u64,
    ichor: f64,
    hours: f64,
    /// Upgrades that could not be paid for.
    short_of_materials: u64,
    /// For each player who ran out, whether they have left.
    left: Mean,
    /// For each who fought before and after, whether more of the later battles were by hand.
    took_over: Mean,
}

#[derive(Default)]
struct IchorUse {
    ichor: f64,
    hours: f64,
    short_of_materials: u64,
    starved: Trend,
    ran_out: Option<Time>,
    /// Whether each battle was by hand: until the Ichor first ran out, and after.
    by_hand: [Mean; 2],
}

impl PlayerStudy for IchorByPlaystyle {
    type Notes = IchorUse;

    fn see(&mut self, own: &mut IchorUse, page: &Page, context: &ReportContext, _: &mut Trend) {
        let earned = page.all::<Flow>().filter(|(_, flow)| flow.currency == Currency::Ichor);
        own.ichor += earned.map(|(_, flow)| flow.amount.max(0) as f64).sum::<f64>();
        own.hours += page.all::<Visit>().map(|(_, visit)| visit.seconds / 3600.0).sum::<f64>();
        own.short_of_materials += page.all::<Denied>().count() as u64;

        // A pen takes Ichor as it comes, so one that is starved leaves less than a minute's drain.
        let least_drain = u64::from(context.codex.breeding_rate(Grade::Worn).ichor_per_minute);
        let is_starved = |fill: &BagFill| {
            fill.pens_running > 0
                && fill.wallet.get(&Currency::Ichor).is_none_or(|&ichor| ichor < least_drain)
        };
        for (event, fill) in page.all::<BagFill>().filter(|(_, fill)| fill.pens_running > 0) {
            own.starved.add(event.at, is_starved(fill));
        }
        let first_starved = || page.ever::<BagFill>().find(|(_, fill)| is_starved(fill));
        own.ran_out = own.ran_out.or_else(|| Some(first_starved()?.0.at));
        for (event, battle) in page.history.all::<Battle>() {
            let is_later = own.ran_out.is_some_and(|ran_out| event.at > ran_out);
            own.by_hand[usize::from(is_later)].add(battle.mode == Mode::Manual);
        }
    }

    fn conclude(&mut self, own: IchorUse, player: &Player, context: &ReportContext, trend: &mut Trend) {
        let Some(playstyle) = player.playstyle() else { return };
        let cohort = self.0.entry(playstyle).or_default();
        cohort.players += u64::from(player.is_in_window);
        cohort.ichor += own.ichor;
        cohort.hours += own.hours;
        cohort.short_of_materials += own.short_of_materials;
        own.starved.0.into_iter().for_each(|(day, checks)| trend.on(day).merge(checks));
        if own.ran_out.is_some() {
            cohort.left.add(player.has_left(context));
        }
        let [before, after] = own.by_hand;
        if before.count > 0 && after.count > 0 {
            cohort.took_over.add(after.value() > before.value());
        }
    }

    fn readings(&self, _: &ReportContext) -> Vec<Reading> {
        let reading = |(playstyle, cohort): (&Playstyle, &Cohort)| {
            let hourly = if cohort.hours > 0.0 { cohort.ichor / cohort.hours } else { 0.0 };
            Reading::new(playstyle, hourly, (cohort.players, LEAST_PLAYERS), false).with(format!(
                "{} ran out of Ichor; of those {} then played more by hand and {} left; {} upgrades lacked materials",
                cohort.left.count,
                cohort.took_over.shown(percent),
                cohort.left.shown(percent),
                cohort.short_of_materials,
            ))
        };
        self.0.iter().map(reading).collect()
    }
}

#[derive(Default)]
struct LowGrades {
    gates: BTreeMap<Grade, Gate>,
    battles_to_first_epic: Spread,
}

#[derive(Default)]
struct Gate {
    successes: u64,
    /// By the spender's best floor, which sets what a battle yields.
    spent: BTreeMap<(Currency, Floor), u64>,
}

#[derive(Default)]
struct FirstEpic {
    /// Only a history that begins with the character can tell which Epic was the first.
    is_whole: bool,
    battles_before: u64,
    at: Option<Time>,
}

impl PlayerStudy for LowGrades {
    type Notes = FirstEpic;

    fn see(&mut self, epic: &mut FirstEpic, page: &Page, _: &ReportContext, trend: &mut Trend) {
        for (event, roll) in page.all::<Roll>().filter(|(_, roll)| !roll.soul && roll.gate <= Grade::Epic) {
            let Some(spent) = &roll.spent else { continue };
            trend.add(event.at, f64::from(roll.succeeded) / f64::from(roll.attempts.max(1)));
            let gate = self.gates.entry(roll.gate).or_default();
            gate.successes += u64::from(roll.succeeded);
            for (&currency, amount) in spent {
                *gate.spent.entry((currency, event.best)).or_default() += amount;
            }
        }

        epic.is_whole |= page.history.all::<Step>().any(|(_, step)| step.door == "create");
        let first =
            || page.ever::<Roll>().find(|(_, roll)| !roll.soul && roll.succeeded && roll.gate == Grade::Epic);
        epic.at = epic.at.or_else(|| Some(first()?.0.at));
        let before =
            page.history.all::<Battle>().filter(|(event, _)| epic.at.is_none_or(|at| event.at <= at));
        epic.battles_before += before.count() as u64;
    }

    fn conclude(&mut self, epic: FirstEpic, _: &Player, context: &ReportContext, _: &mut Trend) {
        if epic.is_whole && epic.at.is_some_and(|at| at >= context.since) {
            self.battles_to_first_epic.add(epic.battles_before);
        }
    }

    fn readings(&self, context: &ReportContext) -> Vec<Reading> {
        let gates = self.gates.iter().map(|(grade, gate)| {
            let each = |total: f64| total / gate.successes.max(1) as f64;
            let (mut battles, mut totals) = (0.0, BTreeMap::<Currency, f64>::new());
            for (&(currency, floor), &amount) in &gate.spent {
                let a_battle = expected_yield(context.codex, floor, currency);
                battles += if a_battle > 0.0 { amount as f64 / a_battle } else { 0.0 };
                *totals.entry(currency).or_default() += amount as f64;
            }
            let prices = totals.iter().map(|(currency, &total)| format!("{} {currency}", plain(each(total))));
            let cost = each(battles);
            Reading::new(format_args!("Into {grade}"), cost, (gate.successes, 30), cost > BATTLES_AN_HOUR)
                .with(format!("{} for each success", prices.collect::<Vec<_>>().join(", ")))
        });
        let firsts = &self.battles_to_first_epic;
        let first =
            (firsts.count() > 0).then(|| {
                Reading::new("First Epic", firsts.median(), (firsts.count(), LEAST_PLAYERS), false)
                    .with(format!("p50 {}, p90 {}", firsts.median(), firsts.quantile(0.9)))
            });
        gates.chain(first).collect()
    }
}
