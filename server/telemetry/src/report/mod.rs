//! The hypothesis report: each claim about the game, the figure that tests it, and the lever to move.
//!
//! Each player's history is read a page at a time, and each hypothesis keeps only its sums, so memory
//! does not grow with the game's past.

mod breeding;
mod creatures;
mod difficulty;
mod economy;
mod kits;
mod page;
mod segment;
mod spending;
mod study;
mod tally;
mod visits;

use std::collections::HashMap;

use engine::codex::{Codex, Line};
use engine::units::{Floor, LineId, Time, word_enum};
use page::{Page, Player};
pub use segment::{LadderTier, Playstyle, Segment, Tenure};
use store::{PlayerId, Rating};
use study::{PlayerStudy, Study, player_study, study};
pub use tally::{Mean, Trend};

use crate::HistoryPage;
use crate::event::{Battle, Unit};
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
    /// How many have been read, in the segment or not.
    pub events: usize,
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
        Self { context, studies: studies.collect(), players: 0, battles: 0, events: 0 }
    }

    /// `pages` reads one player's history from its start.
    pub fn read_player<E, Pages>(&mut self, pages: impl Fn() -> Pages) -> Result<(), E>
    where
        Pages: Iterator<Item = Result<HistoryPage, E>>,
    {
        let context = &self.context;
        // Only the whole of a history tells its playstyle.
        if let Some(wanted) = context.segment.playstyle {
            let mut player = Player::default();
            for history in pages() {
                player.add(&Page::new(&history?, context));
            }
            if player.playstyle() != Some(wanted) {
                self.events += player.events;
                return Ok(());
            }
        }

        let mut player = Player::default();
        for history in pages() {
            let history = history?;
            let page = Page::new(&history, context);
            player.add(&page);
            self.battles += page.all::<Battle>().count();
            self.studies.iter_mut().for_each(|(_, study, trend)| study.see(&page, context, trend));
        }
        self.players += usize::from(player.is_in_window);
        self.events += player.events;
        self.studies.iter_mut().for_each(|(_, study, trend)| study.end_player(&player, context, trend));
        Ok(())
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
