//! C1 to C7: creatures, their kits and the PvP meta.

use std::collections::{BTreeMap, BTreeSet};

use doors::display::format::percent;
use engine::units::{Floor, LineId, Rarity, Stage, Time};
use store::PlayerId;

use super::kits::{Kits, Meta, TurnCounts};
use super::tally::{day, figure};
use super::{
    Hypothesis, Mean, Page, Player, PlayerStudy, Reading, ReportContext, Study, Trend, player_study, study,
};
use crate::event::{Battle, Hatch};
use crate::figures::{plain, points};

pub const REGISTER: &[Hypothesis] = &[
    Hypothesis {
        id: "C1",
        claim: "Lines of one rarity and stage win about as often in one zone.",
        metric: "Level-matched win rate, beside the cohort's median",
        unit: points,
        trigger: "5 points off, on 500 battles",
        lever: "Grades in creatures.csv; Power, effects, Synergy and Anti in moves.csv",
        trend: ("Level-matched win rate", percent),
        study: study::<Outliers>,
    },
    Hypothesis {
        id: "C2",
        claim: "No line is both everyone's pick and the best one.",
        metric: "Share of a zone's parties that field it",
        unit: percent,
        trigger: "Over 40%, while winning 5 points more than parties without it, on 500 battles each way",
        lever: "Its Synergy and Anti in moves.csv, so that it has bad match-ups",
        trend: ("Lines that a player fields in a day", plain),
        study: player_study::<Dominance>,
    },
    Hypothesis {
        id: "C3",
        claim: "Every move earns its share of its kit.",
        metric: "A move's share of its owner's manual actions; a line's share of its party's damage",
        unit: percent,
        trigger: "Under 5% with a quarter of the kit's Power, on 200 actions; under half or over twice its rarity's median, on 200 battles",
        lever: "Its Power or effect in moves.csv",
        trend: ("The party's damage in a battle", plain),
        study: study::<Kits>,
    },
    Hypothesis {
        id: "C4",
        claim: "Battles last as many rounds as they are meant to.",
        metric: "Median rounds of a win",
        unit: plain,
        trigger: "Wild: over 6, or 60% in one round above floor 40, on 100 wins. Bosses: out of band, on 20",
        lever: "Power in moves.csv and the Core curve; HP in bosses.csv",
        trend: ("Rounds of a wild win", plain),
        study: study::<TurnCounts>,
    },
    Hypothesis {
        id: "C5",
        claim: "Players field the lines that they hatch.",
        metric: "Share of its hatchers who have fielded it",
        unit: percent,
        trigger: "Under 5%, on 20 hatchers",
        lever: "Its feedback first, since the kit may be unclear rather than weak",
        trend: ("Hatches of a line that the player fields", percent),
        study: player_study::<Unused>,
    },
    Hypothesis {
        id: "C6",
        claim: "What players say of a line agrees with how it fares.",
        metric: "Stars, with a vote counting thrice after 50 battles with the line",
        unit: plain,
        trigger: "Under 2.5 and winning, or 4 and losing by 5 points, on 5 votes and 100 battles",
        lever: "Effects and card text if it feels bad; Power and grades if it is fun but weak",
        trend: ("Stars given", plain),
        study: player_study::<LineRatings>,
    },
    Hypothesis {
        id: "C7",
        claim: "Rarity shapes the top of PvP without gating it.",
        metric: "Share of the top players' matches",
        unit: percent,
        trigger: "SSR in over 80% of slots, or one team in over 40% of matches, on 100 matches of 10 players",
        lever: "Synergy and Anti in moves.csv, and grades",
        trend: ("Mirror matches", percent),
        study: player_study::<Meta>,
    },
];

/// A party within this many levels of its foes is matched to them.
const LEVEL_MATCH: f64 = 5.0;

/// Whether it was in the party, its zone, its rarity and its stage.
type Cohort = (bool, u8, Rarity, Stage);

/// Floors differ more than lines do, so each battle is held against its floor's median line. The
/// floor's mean would not do: one strong line would make its neighbours look weak.
#[derive(Default)]
struct Outliers(BTreeMap<Cohort, BTreeMap<LineId, BTreeMap<Floor, Mean>>>);

/// Each mean weighs as many as it counts.
fn median(mut means: Vec<Mean>) -> f64 {
    means.sort_by(|one, other| one.value().total_cmp(&other.value()));
    let (total, mut seen) = (means.iter().map(|mean| mean.count).sum::<u64>(), 0);
    let middle = means.into_iter().find(|mean| {
        seen += mean.count;
        2 * seen >= total
    });
    middle.map_or(0.0, Mean::value)
}

impl Study for Outliers {
    fn see(&mut self, page: &Page, context: &ReportContext, trend: &mut Trend) {
        for (event, battle) in page.wild().filter(|(_, battle)| battle.level_lead().abs() <= LEVEL_MATCH) {
            trend.add(event.at, battle.won());
            for (fielded, units) in [(true, battle.party()), (false, battle.foes())] {
                let forms: BTreeSet<_> = units.iter().filter_map(|unit| unit.form()).collect();
                for form in forms.into_iter().filter_map(|id| context.codex.roster.form(id)) {
                    let cohort = self.0.entry((fielded, context.zone(battle.floor), form.rarity, form.stage));
                    let floors = cohort.or_default().entry(form.id.line).or_default();
                    floors.entry(battle.floor).or_default().add(battle.won() == fielded);
                }
            }
        }
    }

    fn readings(&self, context: &ReportContext) -> Vec<Reading> {
        let mut readings = Vec::new();
        let usual = self.usual();
        for (&(fielded, zone, rarity, stage), lines) in &self.0 {
            let edge = |floors: &BTreeMap<Floor, Mean>| {
                floors.iter().fold(Mean::default(), |edge, (&floor, wins)| Mean {
                    sum: edge.sum + wins.sum - usual[&(fielded, floor)] * wins.count as f64,
                    count: edge.count + wins.count,
                })
            };
            let edges: Vec<_> = lines.iter().map(|(&line, floors)| (line, edge(floors))).collect();
            let peers: Vec<_> =
                edges.iter().map(|&(_, edge)| edge).filter(|edge| edge.count >= 100).collect();
            let least = if peers.len() >= 3 { 500 } else { u64::MAX };
            // Each line counts once, or one that is never beaten off its floor would be the median.
            let median = median(peers.iter().map(|edge| Mean { sum: edge.value(), count: 1 }).collect());
            readings.extend(edges.into_iter().map(|(line, edge)| {
                let (gap, side) = (edge.value() - median, if fielded { "fielded" } else { "wild" });
                Reading::new(
                    format_args!("{}, {side}", context.name(line)),
                    gap,
                    (edge.count, least),
                    gap.abs() > 0.05,
                )
                .with(format!("zone {zone}, among {} {rarity} lines at stage {stage}", lines.len()))
            }));
        }
        readings.sort_by(|one, other| other.value.abs().total_cmp(&one.value.abs()));
        readings
    }
}

impl Outliers {
    /// The median line's win rate, for each side of each floor.
    fn usual(&self) -> BTreeMap<(bool, Floor), f64> {
        let mut sides: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (&(fielded, ..), lines) in &self.0 {
            for (&floor, &wins) in lines.values().flatten() {
                sides.entry((fielded, floor)).or_default().push(wins);
            }
        }
        sides.into_iter().map(|(side, lines)| (side, median(lines))).collect()
    }
}

#[derive(Default)]
struct Dominance {
    zones: BTreeMap<u8, Mean>,
    lines: BTreeMap<(u8, LineId), Mean>,
}

impl PlayerStudy for Dominance {
    /// The lines fielded on each day, with the time of its first battle.
    type Notes = BTreeMap<u64, (Time, BTreeSet<LineId>)>;

    fn see(&mut self, days: &mut Self::Notes, page: &Page, context: &ReportContext, _: &mut Trend) {
        for (event, battle) in page.wild() {
            let zone = context.zone(battle.floor);
            self.zones.entry(zone).or_default().add(battle.won());
            let (_, fielded) =
                days.entry(context.days_since(event.at)).or_insert((event.at, BTreeSet::new()));
            for line in context.lines_of(battle.party()) {
                self.lines.entry((zone, line.id)).or_default().add(battle.won());
                fielded.insert(line.id);
            }
        }
    }

    fn conclude(&mut self, days: Self::Notes, _: &Player, _: &ReportContext, trend: &mut Trend) {
        days.into_values().for_each(|(at, fielded)| trend.add(at, fielded.len() as f64));
    }

    fn readings(&self, context: &ReportContext) -> Vec<Reading> {
        let reading = |(&(zone, line), with): (&(u8, LineId), &Mean)| {
            let all = self.zones.get(&zone).copied().unwrap_or_default();
            let without = Mean { sum: all.sum - with.sum, count: all.count - with.count };
            let (picked, lead) = (with.count as f64 / all.count as f64, with.value() - without.value());
            let subject = format!("{}, zone {zone}", context.name(line));
            Reading::new(subject, picked, (with.count.min(without.count), 500), picked > 0.4 && lead > 0.05)
                .with(format!("{} won with it, {} without", with.shown(percent), without.shown(percent)))
        };
        let mut readings: Vec<_> = self.lines.iter().map(reading).collect();
        readings.sort_by(|one, other| other.value.total_cmp(&one.value));
        readings
    }
}

#[derive(Default)]
struct Unused(BTreeMap<LineId, Mean>);

#[derive(Default)]
struct LinesOwned {
    fielded: BTreeSet<LineId>,
    /// How many of each line hatched on each day.
    hatched: BTreeMap<LineId, BTreeMap<u64, u64>>,
}

impl PlayerStudy for Unused {
    type Notes = LinesOwned;

    fn see(&mut self, owned: &mut LinesOwned, page: &Page, context: &ReportContext, _: &mut Trend) {
        let parties = page.history.all::<Battle>().map(|(_, battle)| battle.party());
        owned.fielded.extend(parties.flat_map(|party| context.lines_of(party)).map(|line| line.id));
        for (event, hatch) in page.all::<Hatch>() {
            *owned.hatched.entry(hatch.form.line).or_default().entry(day(event.at)).or_default() += 1;
        }
    }

    fn conclude(&mut self, owned: LinesOwned, _: &Player, _: &ReportContext, trend: &mut Trend) {
        for (line, days) in owned.hatched {
            let is_fielded = owned.fielded.contains(&line);
            self.0.entry(line).or_default().add(is_fielded);
            for (day, count) in days {
                trend.on(day).merge(Mean { sum: f64::from(is_fielded) * count as f64, count });
            }
        }
    }

    fn readings(&self, context: &ReportContext) -> Vec<Reading> {
        let reading = |(&line, used): (&LineId, &Mean)| {
            Reading::new(context.name(line), used.value(), (used.count, 20), used.value() < 0.05)
        };
        self.0.iter().map(reading).collect()
    }
}

#[derive(Default)]
struct LineRatings {
    wins: Mean,
    lines: BTreeMap<LineId, Mean>,
    veterans: BTreeSet<(PlayerId, LineId)>,
}

impl PlayerStudy for LineRatings {
    /// The battles fought with each line.
    type Notes = BTreeMap<LineId, u32>;

    fn see(&mut self, battles: &mut Self::Notes, page: &Page, context: &ReportContext, _: &mut Trend) {
        for (_, battle) in page.wild() {
            self.wins.add(battle.won());
            for line in context.lines_of(battle.party()) {
                self.lines.entry(line.id).or_default().add(battle.won());
                *battles.entry(line.id).or_default() += 1;
            }
        }
    }

    fn conclude(
        &mut self,
        battles: Self::Notes,
        player: &Player,
        context: &ReportContext,
        trend: &mut Trend,
    ) {
        for (voter, rating) in context.ratings.iter().filter(|(voter, _)| Some(voter) == player.id.as_ref()) {
            if rating.at >= context.since {
                trend.add(rating.at, rating.opinion.stars);
            }
            if battles.get(&rating.form.line).is_some_and(|&battles| battles >= 50) {
                self.veterans.insert((voter.clone(), rating.form.line));
            }
        }
    }

    fn readings(&self, context: &ReportContext) -> Vec<Reading> {
        let mut votes: BTreeMap<LineId, (u64, Mean)> = BTreeMap::new();
        for (voter, rating) in context.ratings {
            let weight = if self.veterans.contains(&(voter.clone(), rating.form.line)) { 3 } else { 1 };
            let (count, stars) = votes.entry(rating.form.line).or_default();
            *count += 1;
            stars.merge(Mean { sum: f64::from(rating.opinion.stars) * weight as f64, count: weight });
        }
        const LEAST_BATTLES: u64 = 100;
        let reading = |(line, (votes, stars)): (LineId, (u64, Mean))| {
            let wins = self.lines.get(&line).copied().unwrap_or_default();
            let lead = wins.value() - self.wins.value();
            let verdict = match stars.value() {
                ..2.5 if lead >= 0.0 => Some("it wins, but feels bad"),
                4.0.. if lead < -0.05 => Some("it is fun, but weak"),
                _ => None,
            };
            let least = if wins.count >= LEAST_BATTLES { 5 } else { u64::MAX };
            Reading::new(context.name(line), stars.value(), (votes, least), verdict.is_some()).with(format!(
                "{} in {} battles: {}",
                figure(lead, wins.count, points),
                wins.count,
                verdict.unwrap_or(if wins.count < LEAST_BATTLES {
                    "too few to compare"
                } else {
                    "they agree"
                })
            ))
        };
        votes.into_iter().map(reading).collect()
    }
}
