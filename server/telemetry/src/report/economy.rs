//! E1 to E4: drops, pace, grading and currencies.

use std::collections::{BTreeMap, BTreeSet};

use doors::display::format::percent;
use engine::units::{Currency, Grade, Level};

use super::tally::{Audit, Spread, figure};
use super::{CHURN_DAYS, Hypothesis, Mean, Player, Reading, ReportContext, Study, Trend, study};
use crate::event::{BagFill, Battle, Denied, Dropped, Faucet, Flow, Roll, Visit};
use crate::figures::{plain, points};

pub const REGISTER: &[Hypothesis] = &[
    Hypothesis {
        id: "E1",
        claim: "What drops is what the rules promise.",
        metric: "Observed, beside what today's rules imply",
        unit: percent,
        trigger: "Outside the 99% interval, on 1,000 wins or drops",
        lever: "None: look for a bug, or a derived table that `herumon codex derive` would rewrite",
        trend: ("Drops from a wild win", plain),
        study: study::<DropRates>,
    },
    Hypothesis {
        id: "E2",
        claim: "Players reach each account level on pace.",
        metric: "Median battles to the level, beside the XP curve's",
        unit: percent,
        trigger: "Over 125%, on 10 players",
        lever: "drop_grade_weights.csv, grading.csv and dismantle.csv",
        trend: ("Battles that bring a level", percent),
        study: study::<Milestones>,
    },
    Hypothesis {
        id: "E3",
        claim: "Grading has no pity, and the unluckiest still stay.",
        metric: "Successes beside the stated chance, and the unluckiest tenth's churn beside the others'",
        unit: percent,
        trigger: "Outside the 99% interval on 1,000 attempts, or 5 points more churn on 30 players",
        lever: "Chance and prices in grading.csv",
        trend: ("Attempts a request", plain),
        study: study::<Gates>,
    },
    Hypothesis {
        id: "E4",
        claim: "Each currency is tight: neither hoarded nor starved.",
        metric: "Spent, as a share of what was earned in the band",
        unit: percent,
        trigger: "Under 20%, or short of it in over half of the visits, on 10 players",
        lever: "Prices for a hoard; drops and dismantle.csv for a famine",
        trend: ("Times short of a currency in a visit", plain),
        study: study::<Currencies>,
    },
];

#[derive(Default)]
struct DropRates {
    rates: BTreeMap<Faucet, Audit>,
    gear_grades: Audit,
}

impl Study for DropRates {
    fn see(&mut self, player: &Player, context: &ReportContext, trend: &mut Trend) {
        let codex = context.authored;
        for (event, battle) in player.all::<Battle>().filter(|(_, battle)| !battle.boss && battle.won()) {
            trend.add(event.at, battle.drops.len() as f64);
            if event.at < context.odds_since {
                continue;
            }
            let odds = codex.odds(battle.floor);
            let foes = || {
                battle.foes().iter().filter_map(|foe| codex.roster.form(foe.form()?)).map(|form| form.rarity)
            };
            let each: Vec<_> = foes().map(|rarity| odds.drop[rarity] * codex.rules.drop_scale).collect();
            let key = [1.0 - foes().map(|rarity| 1.0 - odds.key[rarity].min(1.0)).product::<f64>()];
            for faucet in [Faucet::Gear, Faucet::Enhancement, Faucet::Egg, Faucet::Key] {
                let hits = battle.drops.iter().filter(|dropped| dropped.0 == faucet).count() as f64;
                self.rates
                    .entry(faucet)
                    .or_default()
                    .add_chances(hits, if faucet == Faucet::Key { &key } else { &each });
            }
            let weights = codex.floors.drop_band(battle.floor).grades;
            for dropped in &battle.drops {
                if let Dropped(Faucet::Gear, Some(grade)) = dropped {
                    self.gear_grades
                        .add_draw(grade.rank(), &Grade::ALL.map(|grade| (grade.rank(), weights[grade].0)));
                }
            }
        }
    }

    fn readings(&self, _: &ReportContext) -> Vec<Reading> {
        let rates = self.rates.iter().map(|(faucet, audit)| audit.reading(format_args!("{faucet:?} drops")));
        rates
            .chain((self.gear_grades.count > 0).then(|| self.gear_grades.reading("Grade ranks of gear")))
            .collect()
    }
}

const MILESTONES: [u32; 6] = [10, 25, 50, 67, 90, 100];

#[derive(Default)]
struct Milestones(BTreeMap<u32, Spread>);

impl Study for Milestones {
    fn see(&mut self, player: &Player, _: &ReportContext, trend: &mut Trend) {
        for (event, battle) in player.all::<Battle>() {
            trend.add(event.at, battle.level_after > battle.level_before);
            let passed = MILESTONES
                .into_iter()
                .filter(|level| (battle.level_before + 1..=battle.level_after).contains(level));
            passed.for_each(|level| self.0.entry(level).or_default().add(battle.battle_id));
        }
    }

    fn readings(&self, context: &ReportContext) -> Vec<Reading> {
        let reading = |(&goal, battles): (&u32, &Spread)| {
            // Each level is meant to be won against foes of that level.
            let cost = |level: Level| {
                f64::from(context.codex.xp(level).to_next)
                    / (context.codex.rules.battle_xp_per_level * level.as_f64()).max(1.0)
            };
            let target: f64 = Level::all().take(goal as usize - 1).map(cost).sum();
            let pace = battles.median() / target;
            Reading::new(format_args!("Level {goal}"), pace, (battles.count(), 10), pace > 1.25).with(
                format!(
                    "p50 {}, p90 {}, meant {}",
                    battles.median(),
                    battles.quantile(0.9),
                    plain(target.round())
                ),
            )
        };
        self.0.iter().map(reading).collect()
    }
}

#[derive(Default)]
struct Gates {
    odds: BTreeMap<Grade, Audit>,
    /// Whether each roller has left: the lucky, then the unlucky.
    churn: BTreeMap<Grade, [Mean; 2]>,
}

impl Study for Gates {
    fn see(&mut self, player: &Player, context: &ReportContext, trend: &mut Trend) {
        for (event, roll) in player.all::<Roll>() {
            trend.add(event.at, roll.attempts);
            let audit = self.odds.entry(roll.gate).or_default();
            for attempt in 1..=roll.attempts {
                audit.add_chances((roll.succeeded && attempt == roll.attempts).into(), &[roll.chance]);
            }
        }
        self.see_luck(player, context);
    }

    fn readings(&self, _: &ReportContext) -> Vec<Reading> {
        let odds = self.odds.iter().map(|(gate, audit)| audit.reading(format_args!("Odds of {gate}")));
        let churn = self.churn.iter().filter(|(_, [_, unlucky])| unlucky.count > 0).map(
            |(gate, [lucky, unlucky])| {
                let gap = unlucky.value() - lucky.value();
                Reading::new(
                    format_args!("Churn of the unlucky at {gate}"),
                    unlucky.value(),
                    (unlucky.count.min(lucky.count), 30),
                    gap > 0.05,
                )
                .with(format!("{} beside the other rollers", figure(gap, lucky.count, points)))
            },
        );
        odds.chain(churn).collect()
    }
}

impl Gates {
    /// Only rolls old enough for their player to have churned since.
    fn see_luck(&mut self, player: &Player, context: &ReportContext) {
        let mut gates: BTreeMap<Grade, (u32, bool)> = BTreeMap::new();
        for (_, roll) in
            player.history.all::<Roll>().filter(|(event, _)| context.days_since(event.at) >= CHURN_DAYS)
        {
            let (failures, unlucky) = gates.entry(roll.gate).or_default();
            *failures += roll.attempts.saturating_sub(roll.succeeded.into());
            *unlucky |= (1.0 - roll.chance).powf((*failures).into()) <= 0.1;
            if roll.succeeded {
                *failures = 0;
            }
        }
        let has_left =
            player.history.events.last().is_some_and(|last| context.days_since(last.at) >= CHURN_DAYS);
        for (gate, (_, unlucky)) in gates {
            self.churn.entry(gate).or_default()[usize::from(unlucky)].add(has_left);
        }
    }
}

#[derive(Default)]
struct Currencies {
    /// Visits by band.
    visits: BTreeMap<u8, u64>,
    uses: BTreeMap<(Currency, u8), CurrencyUse>,
}

#[derive(Default)]
struct CurrencyUse {
    players: u64,
    earned: f64,
    spent: f64,
    held: Mean,
    denied: u64,
}

impl Study for Currencies {
    fn see(&mut self, player: &Player, context: &ReportContext, trend: &mut Trend) {
        let mut counted = BTreeSet::new();
        // Wraithgold buys convenience, and is not meant to be tight.
        for (event, flow) in player.all::<Flow>().filter(|(_, flow)| flow.currency != Currency::Wraithgold) {
            let key = (flow.currency, context.zone(event.best));
            let used = self.uses.entry(key).or_default();
            used.players += u64::from(counted.insert(key));
            *(if flow.amount < 0 { &mut used.spent } else { &mut used.earned }) +=
                flow.amount.unsigned_abs() as f64;
        }
        for (event, fill) in player.all::<BagFill>() {
            for (&currency, &balance) in &fill.wallet {
                self.uses
                    .entry((currency, context.zone(event.best)))
                    .and_modify(|used| used.held.add(balance as f64));
            }
        }
        for (event, denied) in player.all::<Denied>() {
            self.uses.entry((denied.currency, context.zone(event.best))).or_default().denied += 1;
        }
        for (event, visit) in player.all::<Visit>() {
            *self.visits.entry(context.zone(event.best)).or_default() += 1;
            let began = event.at.0.saturating_sub((visit.seconds * 1000.0).round() as u64);
            let during =
                player.all::<Denied>().filter(|(denied, _)| (began..=event.at.0).contains(&denied.at.0));
            trend.add(event.at, during.count() as f64);
        }
    }

    fn readings(&self, _: &ReportContext) -> Vec<Reading> {
        let reading = |(&(currency, band), used): (&(Currency, u8), &CurrencyUse)| {
            let spent = used.spent / used.earned.max(1.0);
            let denied = used.denied as f64 / self.visits.get(&band).map_or(1.0, |&visits| visits as f64);
            let [earned, held, short] = [used.earned, used.held.value(), denied].map(plain);
            Reading::new(
                format_args!("{currency}, band {band}"),
                spent,
                (used.players, 10),
                spent < 0.2 || denied > 0.5,
            )
            .with(format!("{earned} earned; {held} held; short {short} times a visit"))
        };
        self.uses.iter().map(reading).collect()
    }
}
