//! The hypothesis report: each claim about the game, the figure that tests it, and the lever to move.
//!
//! Players are read one at a time, and each hypothesis keeps only its sums, so memory does not grow
//! with the game's history.

mod breeding;
mod creatures;
mod difficulty;
mod economy;
mod kits;
mod segment;
mod spending;
mod tally;
mod visits;

use std::collections::HashMap;

use engine::codex::{Codex, Line};
use engine::units::{Floor, LineId, Time, word_enum};
pub use segment::{LadderTier, Playstyle, Segment, Tenure};
use store::{PlayerId, Rating};
pub use tally::{Mean, Trend};

use crate::History;
use crate::event::{Battle, Event, Record, Unit};
use crate::figures::Unit as Figure;

/// A player who has stayed away so long has left.
const CHURN_DAYS: u64 = 14;
/// Some hypotheses look back this far, however short the report's window.
pub const LOOK_BACK_DAYS: u64 = 2 * CHURN_DAYS;

/// What every hypothesis may read.
pub struct ReportContext<'a> {
    pub codex: &'a Codex,
    /// The same, with its derived tables as its formulas would have them.
    pub authored: &'a Codex,
    pub now: Time,
    /// The start of the report's window.
    pub since: Time,
    /// When the odds last changed. Earlier rolls are not held against today's tables.
    pub odds_since: Time,
    pub ratings: &'a [(PlayerId, Rating)],
    /// Those in the top tenth of a ladder, each with their best tier.
    pub ladder_tiers: &'a HashMap<String, LadderTier>,
    pub segment: Segment,
}

impl ReportContext<'_> {
    fn zone(&self, floor: Floor) -> u8 {
        self.codex.floors.row(floor).zone
    }

    fn lines_of(&self, units: &[Unit]) -> Vec<&Line> {
        let mut lines: Vec<_> =
            units.iter().filter_map(|unit| self.codex.roster.line(unit.form()?.line)).collect();
        lines.sort_by_key(|line| line.id);
        lines.dedup_by_key(|line| line.id);
        lines
    }

    fn name(&self, line: LineId) -> &str {
        self.codex.roster.line(line).map_or("?", Line::name)
    }

    fn days_since(&self, time: Time) -> u64 {
        self.now.millis_since(time) / Time::DAY_MILLIS
    }
}

/// A history, and those of its events that lie in the window and the segment.
struct Player<'a> {
    history: &'a History,
    events: &'a [&'a Event],
    /// The segment's events from before the window.
    earlier: &'a [&'a Event],
}

impl<'a> Player<'a> {
    fn all<R: Record + 'a>(&self) -> impl Iterator<Item = (&'a Event, &'a R)> {
        self.events.iter().filter_map(|&event| Some((event, R::of(&event.fact)?)))
    }

    /// For a trigger that compares weeks, however short the window.
    fn ever<R: Record + 'a>(&self) -> impl Iterator<Item = (&'a Event, &'a R)> {
        self.earlier.iter().chain(self.events).filter_map(|&event| Some((event, R::of(&event.fact)?)))
    }

    fn wild(&self) -> impl Iterator<Item = (&'a Event, &'a Battle)> {
        self.all::<Battle>().filter(|(_, battle)| battle.is_wild())
    }

    /// The wild battles on the highest floor reached, which are the climb and not farming.
    fn climbing(&self) -> impl Iterator<Item = (&'a Event, &'a Battle)> {
        self.wild().filter(|(event, battle)| battle.floor == event.best)
    }
}

pub struct Hypothesis {
    pub id: &'static str,
    pub claim: &'static str,
    pub metric: &'static str,
    pub unit: Figure,
    pub trigger: &'static str,
    pub lever: &'static str,
    /// What its chart follows from day to day.
    pub trend: (&'static str, Figure),
    study: fn() -> Box<dyn Study>,
}

trait Study {
    fn see(&mut self, player: &Player, context: &ReportContext, trend: &mut Trend);
    fn readings(&self, context: &ReportContext) -> Vec<Reading>;
}

fn study<S: Study + Default + 'static>() -> Box<dyn Study> {
    Box::<S>::default()
}

word_enum! {
    State { Firing = "firing", Quiet = "quiet", TooLittleData = "too little data" }
}

/// The metric for one floor, line, gate or the like.
pub struct Reading {
    pub subject: String,
    pub value: f64,
    pub count: u64,
    pub state: State,
    pub detail: String,
}

impl Reading {
    /// It is judged only on at least `least` observations.
    fn new(subject: impl ToString, value: f64, (count, least): (u64, u64), fires: bool) -> Self {
        let state = match (count >= least, fires) {
            (false, _) => State::TooLittleData,
            (true, true) => State::Firing,
            (true, false) => State::Quiet,
        };
        Self { subject: subject.to_string(), value, count, state, detail: String::new() }
    }

    pub fn shown(&self, unit: Figure) -> String {
        tally::figure(self.value, self.count, unit)
    }

    fn with(self, detail: String) -> Self {
        Self { detail, ..self }
    }
}

pub struct Finding {
    pub hypothesis: &'static Hypothesis,
    /// Those that fire come first.
    pub readings: Vec<Reading>,
    pub trend: Trend,
}

impl Finding {
    /// The first few subjects that fire.
    pub fn firing_subjects(&self) -> String {
        let firing = self.readings.iter().take_while(|reading| reading.state == State::Firing);
        firing.take(3).map(|reading| reading.subject.as_str()).collect::<Vec<_>>().join("; ")
    }

    pub fn state(&self) -> State {
        self.readings.first().map_or(State::TooLittleData, |reading| reading.state)
    }
}

pub struct Report<'a> {
    context: ReportContext<'a>,
    studies: Vec<(&'static Hypothesis, Box<dyn Study>, Trend)>,
    pub players: usize,
    pub battles: usize,
}

impl<'a> Report<'a> {
    pub fn new(context: ReportContext<'a>) -> Self {
        let groups = [
            difficulty::REGISTER,
            creatures::REGISTER,
            economy::REGISTER,
            spending::REGISTER,
            breeding::REGISTER,
            visits::REGISTER,
        ];
        let studies = groups.into_iter().flatten().map(|entry| (entry, (entry.study)(), Trend::default()));
        Self { context, studies: studies.collect(), players: 0, battles: 0 }
    }

    pub fn see(&mut self, history: &History) {
        let selected = self.context.segment.select(history, &self.context);
        let (earlier, events) =
            selected.split_at(selected.partition_point(|event| event.at < self.context.since));
        // Those who left from this segment have nothing in the window, and are just whom churn is about.
        if events.is_empty() && earlier.last().copied() != history.events.last() {
            return;
        }
        let player = Player { history, events, earlier };
        self.players += usize::from(!player.events.is_empty());
        self.battles += player.all::<Battle>().count();
        for (_, study, trend) in &mut self.studies {
            study.see(&player, &self.context, trend);
        }
    }

    pub fn findings(self) -> Vec<Finding> {
        let findings = self.studies.into_iter().map(|(hypothesis, study, trend)| {
            let mut readings = study.readings(&self.context);
            readings.sort_by_key(|reading| reading.state);
            Finding { hypothesis, readings, trend }
        });
        findings.collect()
    }
}
