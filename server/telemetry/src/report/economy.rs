//! E1 to E4: drops, pace, grading and currencies.

use std::collections::{BTreeMap, BTreeSet};

use doors::display::format::percent;
use engine::units::{Currency, Grade, Level};

use super::tally::{Audit, Spread, figure};
use super::{
    CHURN_DAYS, Hypothesis, Mean, Page, Player, PlayerStudy, Reading, ReportContext, Study, Trend,
    player_study, study,
};
use crate::event::{Battle, Dropped, Fact, Faucet, Roll};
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
        study: player_study::<Gates>,
    },
    Hypothesis {
        id: "E4",
        claim: "Each currency is tight: neither hoarded nor starved.",
        metric: "Spent, as a share of what was earned in the band",
        unit: percent,
        trigger: "Under 20%, or short of it in over half of the visits, on 10 players",
        lever: "Prices for a hoard; drops and dismantle.csv for a famine",
        trend: ("Times short of a currency in a visit", plain),
        study: player_study::<Currencies>,
    },
];

#[derive(Default)]
struct DropRates {
    rates: BTreeMap<Faucet, Audit>,
    gear_grades: Audit,
}

impl Study for DropRates {
    fn see(&mut self, page: &Page, context: &ReportContext, trend: &mut Trend) {
        let codex = context.authored;
        for (event, battle) in page.all::<Battle>().filter(|(_, battle)| !battle.boss && battle.won()) {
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
    fn see(&mut self, page: &Page, _: &ReportContext, trend: &mut Trend) {
        for (event, battle) in page.all::<Battle>() {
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

impl PlayerStudy for Gates {
    /// At each gate, the failures since the last success, and whether a run of them was ever unlucky.
    type Notes = BTreeMap<Grade, (u32, bool)>;

    fn see(&mut self, luck: &mut Self::Notes, page: &Page, context: &ReportContext, trend: &mut Trend) {
        for (event, roll) in page.all::<Roll>() {
            trend.add(event.at, roll.attempts);
            let audit = self.odds.entry(roll.gate).or_default();
            for attempt in 1..=roll.attempts {
                audit.add_chances((roll.succeeded && attempt == roll.attempts).into(), &[roll.chance]);
            }
        }
        // Only rolls old enough for their player to have churned since.
        for (_, roll) in
            page.history.all::<Roll>().filter(|(event, _)| context.days_since(event.at) >= CHURN_DAYS)
        {
            let (failures, unlucky) = luck.entry(roll.gate).or_default();
            *failures += roll.attempts.saturating_sub(roll.succeeded.into());
            *unlucky |= (1.0 - roll.chance).powf((*failures).into()) <= 0.1;
            if roll.succeeded {
                *failures = 0;
            }
        }
    }

    fn conclude(&mut self, luck: Self::Notes, player: &Player, context: &ReportContext, _: &mut Trend) {
        for (gate, (_, unlucky)) in luck {
            self.churn.entry(gate).or_default()[usize::from(unlucky)].add(player.has_left(context));
        }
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

#[derive(Default)]
struct Currencies {
    /// Visits by band.
    visits: BTreeMap<u8, u64>,
    uses: BTreeMap<(Currency, u8), CurrencyUse>,
    held: BTreeMap<(Currency, u8), Mean>,
}

#[derive(Default)]
struct CurrencyUse {
    players: u64,
    earned: f64,
    spent: f64,
    denied: u64,
}

#[derive(Default)]
struct OwnUses {
    counted: BTreeSet<(Currency, u8)>,
    denied_this_visit: u32,
}

impl PlayerStudy for Currencies {
    type Notes = OwnUses;

    fn see(&mut self, own: &mut OwnUses, page: &Page, context: &ReportContext, trend: &mut Trend) {
        for event in &page.history.events {
            let band = context.zone(event.best);
            match &event.fact {
                Fact::Visit(_) => {
                    let denied = std::mem::take(&mut own.denied_this_visit);
                    if page.counts(event) {
                        *self.visits.entry(band).or_default() += 1;
                        trend.add(event.at, denied);
                    }
                }
                _ if !page.counts(event) => {}
                // Wraithgold buys convenience, and is not meant to be tight.
                Fact::Flow(flow) if flow.currency != Currency::Wraithgold => {
                    let used = self.uses.entry((flow.currency, band)).or_default();
                    used.players += u64::from(own.counted.insert((flow.currency, band)));
                    *(if flow.amount < 0 { &mut used.spent } else { &mut used.earned }) +=
                        flow.amount.unsigned_abs() as f64;
                }
                Fact::BagFill(fill) => {
                    for (&currency, &balance) in &fill.wallet {
                        self.held.entry((currency, band)).or_default().add(balance as f64);
                    }
                }
                Fact::Denied(denied) => {
                    self.uses.entry((denied.currency, band)).or_default().denied += 1;
                    own.denied_this_visit += 1;
                }
                _ => {}
            }
        }
    }

    fn readings(&self, _: &ReportContext) -> Vec<Reading> {
        let reading = |(&(currency, band), used): (&(Currency, u8), &CurrencyUse)| {
            let spent = used.spent / used.earned.max(1.0);
            let denied = used.denied as f64 / self.visits.get(&band).map_or(1.0, |&visits| visits as f64);
            let held = self.held.get(&(currency, band)).copied().unwrap_or_default();
            let [earned, held, short] = [used.earned, held.value(), denied].map(plain);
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
