//! One player's events in order, a page at a time, with the floor clears and visits that they add up to.

use std::collections::BTreeMap;

use engine::units::{Floor, Time};
use store::PlayerId;

use crate::event::{Battle, Ending, Event, Fact, FloorClear, Record, Visit};

/// A longer silence ends a visit. An open page is heard from about once a minute.
const VISIT_GAP_MILLIS: u64 = 10 * 60_000;
/// Events are stored nearly in order: each server writes its own, some seconds late.
const LATEST_MILLIS: u64 = 10 * 60_000;

pub struct HistoryPage {
    pub player: PlayerId,
    /// When the account was made.
    pub born: Time,
    pub events: Vec<Event>,
}

impl HistoryPage {
    pub fn all<'a, R: Record + 'a>(&'a self) -> impl Iterator<Item = (&'a Event, &'a R)> {
        self.events.iter().filter_map(|event| Some((event, R::of(&event.fact)?)))
    }

    /// The age of the account at an event, in whole days.
    pub fn tenure(&self, event: &Event) -> u64 {
        event.at.millis_since(self.born) / Time::DAY_MILLIS
    }
}

/// Makes the pages of one player's history from the events as they are stored.
pub struct HistoryReader {
    player: PlayerId,
    born: Time,
    /// Those before which another may yet come.
    unsettled: Vec<Event>,
    /// By floor, the battles since its streak was last filled, and when the first ended.
    attempts: BTreeMap<Floor, (Time, FloorClear)>,
    visit: Option<OpenVisit>,
}

impl HistoryReader {
    pub fn new(player: PlayerId, born: Time) -> Self {
        Self { player, born, unsettled: Vec::new(), attempts: BTreeMap::new(), visit: None }
    }

    pub fn read(&mut self, stored: impl IntoIterator<Item = Event>) -> HistoryPage {
        self.unsettled.extend(stored);
        self.unsettled.sort_by_key(|event| event.at);
        let latest = self.unsettled.last().map_or(Time(0), |event| event.at);
        self.settle(self.unsettled.partition_point(|event| latest.millis_since(event.at) > LATEST_MILLIS))
    }

    /// The last page.
    pub fn finish(mut self, now: Time) -> HistoryPage {
        let mut page = self.settle(self.unsettled.len());
        page.events.extend(self.visit.and_then(|visit| visit.end(now)));
        page
    }

    fn settle(&mut self, count: usize) -> HistoryPage {
        let mut events = Vec::new();
        for event in self.unsettled.drain(..count) {
            events.extend(
                self.visit.take_if(|visit| visit.is_over(event.at)).and_then(|visit| visit.end(event.at)),
            );
            self.visit.get_or_insert_with(|| OpenVisit::begin(&event)).add(&event);
            let clear = floor_clear(&mut self.attempts, &event);
            events.push(event);
            events.extend(clear);
        }
        HistoryPage { player: self.player.clone(), born: self.born, events }
    }
}

fn seconds(later: Time, earlier: Time) -> f64 {
    later.millis_since(earlier) as f64 / 1000.0
}

/// A clear counts every battle on its floor since the streak was last filled there.
fn floor_clear(attempts: &mut BTreeMap<Floor, (Time, FloorClear)>, event: &Event) -> Option<Event> {
    let counts =
        |battle: &&Battle| !battle.abyss && (battle.streak_before < battle.streak_goal || battle.first_clear);
    let battle = Battle::of(&event.fact).filter(counts)?;
    let &Battle { floor, first_clear, duration_s, .. } = battle;
    let fresh = FloorClear { floor, battles: 0, losses: 0, wall_time_s: duration_s, first_clear: false };
    let (_, attempt) = attempts.entry(floor).or_insert((event.at, fresh));
    attempt.battles += 1;
    attempt.losses += u32::from(!battle.won());
    if battle.streak_after < battle.streak_goal {
        return None;
    }
    let (began, attempt) = attempts.remove(&floor)?;
    let wall_time_s = attempt.wall_time_s + seconds(event.at, began);
    Some(Event { fact: FloorClear { wall_time_s, first_clear, ..attempt }.into(), ..*event })
}

struct OpenVisit {
    began: Time,
    /// The time and the best floor of its latest event.
    latest: (Time, Floor),
    battles: u32,
    loss_streak: u32,
    /// The latest of each.
    presence: Option<(String, Floor)>,
    battle: Option<(Time, Floor, Ending)>,
}

impl OpenVisit {
    fn begin(first: &Event) -> Self {
        let latest = (first.at, first.best);
        Self { began: first.at, latest, battles: 0, loss_streak: 0, presence: None, battle: None }
    }

    fn add(&mut self, event: &Event) {
        self.latest = (event.at.max(self.latest.0), event.best);
        match &event.fact {
            Fact::Presence(presence) => self.presence = Some((presence.screen.clone(), presence.floor)),
            Fact::Battle(battle) => {
                self.battles += 1;
                self.loss_streak = if battle.won() { 0 } else { self.loss_streak + 1 };
                self.battle = Some((event.at, battle.floor, battle.result));
            }
            _ => {}
        }
    }

    fn is_over(&self, now: Time) -> bool {
        now.millis_since(self.latest.0) > VISIT_GAP_MILLIS
    }

    fn end(self, now: Time) -> Option<Event> {
        let ((at, best), ended) = (self.latest, self.is_over(now));
        let (screen, floor) = self.presence.unzip();
        let visit = Visit {
            seconds: seconds(at, self.began),
            ended,
            battles: self.battles,
            screen,
            // Someone whose defence was only attacked has paid no visit.
            floor: floor.or(self.battle.map(|(_, floor, _)| floor))?,
            last_result: self.battle.map(|(.., result)| result),
            seconds_since_battle: self.battle.map(|(fought, ..)| seconds(at, fought)),
            loss_streak: self.loss_streak,
        };
        Some(Event { at, best, fact: visit.into() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::Presence;

    #[test]
    fn a_history_is_the_same_wherever_its_pages_break() {
        let present = |minute: u64| Event {
            at: Time(minute * 60_000),
            best: Floor::MIN,
            fact: Presence { screen: minute.to_string(), floor: Floor::MIN }.into(),
        };
        let stored = [1, 9, 5, 18, 40, 49, 45, 70].map(present);
        let read = |page_size| {
            let mut reader = HistoryReader::new(PlayerId(String::new()), Time(0));
            let pages: Vec<_> = stored.chunks(page_size).map(|page| reader.read(page.to_vec())).collect();
            pages
                .into_iter()
                .chain([reader.finish(Time(75 * 60_000))])
                .flat_map(|page| page.events)
                .collect::<Vec<_>>()
        };
        let whole = read(stored.len());
        let visits = whole.iter().filter_map(|event| Visit::of(&event.fact));
        let visits: Vec<_> = visits.map(|visit| (visit.seconds / 60.0, visit.ended)).collect();
        assert_eq!(visits, [(17.0, true), (9.0, true), (0.0, false)]);
        assert!((1..stored.len()).all(|page_size| read(page_size) == whole));
    }
}
