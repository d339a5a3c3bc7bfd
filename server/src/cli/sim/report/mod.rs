//! A study, written up as Markdown with SVG charts.

mod chart;

use std::fmt::Display;
use std::ops::RangeInclusive;

use engine::account::Spot;
use engine::units::ClassId;
use sim::balance::bands::{
    BOSS_CHANCE, LINE_GAP, WILD_ROUNDS, boss_rounds, checks, expected_battles, points, wild_wins,
};
use sim::balance::{BossFigures, ClimbResult, Study, percent};
use sim::bot::{Reason, median};

use super::report::chart::{Dot, chart};
use crate::cli::markdown::table;

/// The misses that a row of the table has room for.
const MISSES_NAMED: usize = 6;

/// Each file's name and text.
pub fn report(study: &Study) -> Vec<(&'static str, String)> {
    let page = format!(
        "# Balance report\n\n\
         Written by `herumon sim balance` for codex `{digest}`, from {seeds} for each class, the first being {first_seed}. In the \
         charts the band is green, and a figure outside it is red.\n\n{checks}\n\
         ## Wild floors\n\n![Wins by floor](wild-wins.svg)\n![Rounds by floor](wild-rounds.svg)\n\
         ![Battles by floor](floor-cost.svg)\n\n{zones}\n\
         ## Bosses\n\n![First attempts](boss-chance.svg)\n![Rounds by boss](boss-rounds.svg)\n\n{bosses}\n\
         ## Classes\n\nMedians of each class's climbs.\n\n{classes}\n{matchups}\n\
         ## Lines\n\nIn even fights a grade of Attack is worth {attack} points, and one of Utility {utility}.\n\n\
         ![Each line against its rarity's median](lines.svg)\n",
        digest = study.codex.digest(),
        seeds = doors::display::format::plural(study.sample.seeds, "seed"),
        first_seed = study.sample.first_seed,
        checks = check_table(study),
        zones = zone_table(study),
        bosses = boss_table(study),
        classes = class_table(study),
        matchups = matchup_table(study),
        attack = points(study.grade_worth.attack),
        utility = points(study.grade_worth.utility),
    );
    [("README.md", page)].into_iter().chain(charts(study)).collect()
}

fn charts(study: &Study) -> [(&'static str, String); 6] {
    let codex = study.codex;
    let share = |x, y: f64, band: RangeInclusive<f64>| Dot {
        x,
        y: y * 100.0,
        band: band.start() * 100.0..=band.end() * 100.0,
    };
    let wins =
        study.wild_floors().map(|(floor, wild)| share(floor.as_f64(), wild.win_rate, wild_wins(floor)));
    let rounds = study.wild_floors().map(|(floor, wild)| Dot {
        x: floor.as_f64(),
        y: wild.median_rounds.into(),
        band: WILD_ROUNDS,
    });
    let costs = study.wild_floors().map(|(floor, wild)| Dot {
        x: floor.as_f64(),
        y: wild.cost as f64,
        band: 0.0..=2.0 * expected_battles(codex, floor),
    });
    let chances =
        study.bosses(None).map(|(floor, boss)| share(floor.as_f64(), boss.first_chance, BOSS_CHANCE));
    let lengths = study.bosses(None).map(|(floor, boss)| Dot {
        x: floor.as_f64(),
        y: boss.median_rounds.into(),
        band: boss_rounds(codex, floor),
    });
    let mut gaps = study.even_gaps();
    gaps.sort_by(|one, other| one.1.cmp(&other.1).then(one.2.total_cmp(&other.2)));
    let gaps = (1_u32..).zip(gaps).map(|(place, (.., gap))| share(place.into(), gap, LINE_GAP));
    [
        ("wild-wins.svg", chart("Wild battles won on progression, in percent", "Floor", 1.0, wins)),
        ("wild-rounds.svg", chart("Median rounds of a wild battle", "Floor", 1.0, rounds)),
        ("floor-cost.svg", chart("Median battles to clear a floor", "Floor", 1.0, costs)),
        ("boss-chance.svg", chart("Chance at a boss's first attempt, in percent", "Floor", 1.0, chances)),
        ("boss-rounds.svg", chart("Median rounds of a won boss fight", "Floor", 1.0, lengths)),
        (
            "lines.svg",
            chart(
                "Points from the rarity's median win rate, in even fights",
                "Lines, from the commonest rarity to the rarest",
                1.0,
                gaps,
            ),
        ),
    ]
}

pub fn check_table(study: &Study) -> String {
    let rows = checks(study).into_iter().map(|check| {
        let named = check.misses[..check.misses.len().min(MISSES_NAMED)].join("; ");
        let verdict = match check.misses.len().saturating_sub(MISSES_NAMED) {
            _ if check.met => "Met".to_owned(),
            0 => format!("**Missed** {named}"),
            more => format!("**Missed** {named}; {more} more"),
        };
        [check.band.to_owned(), check.measured, verdict]
    });
    table(["Band", "Measured", "Verdict"], rows)
}

fn zone_table(study: &Study) -> String {
    let rows = study.codex.floors.zones().iter().filter_map(|zone| {
        let wild = study.zone(None, zone.number)?;
        Some([
            zone.name.clone(),
            percent(wild.win_rate),
            by_starter(study, |class| Some(study.zone(Some(class), zone.number)?.median_rounds)),
            wild.cost.to_string(),
        ])
    });
    table(["Zone", "Won", &rounds_heading(study), "Battles to clear its wild floors"], rows)
}

fn boss_table(study: &Study) -> String {
    let rows = study.bosses(None).map(|(floor, boss)| {
        [
            floor.to_string(),
            percent(boss.first_chance),
            boss.median_attempts.to_string(),
            by_starter(study, |class| {
                Some(BossFigures::of(&study.climbs_of(Some(class)), floor)?.median_rounds)
            }),
            percent(boss.planned),
            percent(boss.thoughtless),
        ]
    });
    table(
        [
            "Floor",
            "First attempt",
            "Median attempts",
            &rounds_heading(study),
            "With good orders",
            "With the first ready move",
        ],
        rows,
    )
}

fn rounds_heading(study: &Study) -> String {
    format!("Median rounds: {}", by_starter(study, Some))
}

fn by_starter<T: Display>(study: &Study, figure: impl Fn(ClassId) -> Option<T>) -> String {
    let figures =
        study.starters().map(|class| figure(class).map_or("-".to_owned(), |figure| figure.to_string()));
    figures.collect::<Vec<_>>().join(", ")
}

fn class_table(study: &Study) -> String {
    let rows = study.codex.classes.iter().map(|class| {
        let climbs = || study.climbs_of(Some(class.id)).into_iter();
        let middle = |figure: fn(&ClimbResult) -> Option<usize>| {
            median(climbs().filter_map(figure)).map_or("-".to_owned(), |middle| middle.to_string())
        };
        let finished = climbs().filter(|result| result.account.climb.open == Spot::Abyss).count();
        [
            class.stages[0].name.clone(),
            format!("{finished} of {}", study.sample.seeds),
            middle(|result| Some(result.log.battles.len())),
            middle(|result| {
                Some(result.log.battles.iter().filter(|battle| battle.reason == Reason::Keys).count())
            }),
            middle(ClimbResult::battles_to_top_level),
            middle(|result| Some(result.log.hours().round() as usize)),
        ]
    });
    table(["Class", "Beat floor 120", "Battles", "Of those, for keys", "To level 100", "Hours"], rows)
}

fn matchup_table(study: &Study) -> String {
    let rows = study.matchups.iter().map(|matchup| {
        let [one, other] = matchup.classes.map(|class| class.stages[0].name.clone());
        let [early, middle, late] = std::array::from_fn(|stage| {
            matchup.shares.get(stage).map_or("-".to_owned(), |&(_, share)| percent(share))
        });
        [one, other, early, middle, late]
    });
    table(["Class", "Against", "Duels won at stage 1", "At stage 2", "At stage 3"], rows)
}
