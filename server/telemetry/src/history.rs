//! One player's events in order, with the floor clears and visits that they add up to.

use std::collections::BTreeMap;

use engine::units::{Floor, Time};
use store::PlayerId;

use crate::event::{Battle, Event, FloorClear, Presence, Record, Visit};

/// A longer silence ends a visit. An open page is heard from about once a minute.
const VISIT_GAP_MILLIS: u64 = 10 * 60_000;

pub struct History {
    pub player: PlayerId,
    /// When the account was made.
    pub born: Time,
    pub events: Vec<Event>,
}

impl History {
    pub fn new(player: PlayerId, born: Time, mut events: Vec<Event>, now: Time) -> Self {
        events.sort_by_key(|event| event.at);
        let visits = events.chunk_by(|one, next| next.at.millis_since(one.at) <= VISIT_GAP_MILLIS);
        let visits: Vec<_> = visits.filter_map(|events| visit(events, now)).collect();
        events.extend(floor_clears(&events));
        events.extend(visits);
        events.sort_by_key(|event| event.at);
        Self { player, born, events }
    }

    pub fn all<'a, R: Record + 'a>(&'a self) -> impl DoubleEndedIterator<Item = (&'a Event, &'a R)> {
        records(&self.events)
    }

    /// The age of the account at an event, in whole days.
    pub fn tenure(&self, event: &Event) -> u64 {
        event.at.millis_since(self.born) / Time::DAY_MILLIS
    }
}

fn records<'a, R: Record + 'a>(events: &'a [Event]) -> impl DoubleEndedIterator<Item = (&'a Event, &'a R)> {
    events.iter().filter_map(|event| Some((event, R::of(&event.fact)?)))
}

fn seconds(later: Time, earlier: Time) -> f64 {
    later.millis_since(earlier) as f64 / 1000.0
}

/// A clear counts every battle on its floor since the streak was last filled there.
fn floor_clears(events: &[Event]) -> Vec<Event> {
    let mut attempts: BTreeMap<Floor, (Time, FloorClear)> = BTreeMap::new();
    let towards_a_clear = records::<Battle>(events).filter(|(_, battle)| !battle.abyss);
    let clears =
        towards_a_clear.filter(|(_, battle)| battle.streak_before < battle.streak_goal || battle.first_clear);
    let clears = clears.filter_map(|(event, battle)| {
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
    });
    clears.collect()
}

fn visit(events: &[Event], now: Time) -> Option<Event> {
    let (first, last) = (events.first()?, events.last()?);
    let (presence, battle) = (records::<Presence>(events).next_back(), records::<Battle>(events).next_back());
    let floor = presence.map(|(_, presence)| presence.floor).or(battle.map(|(_, battle)| battle.floor));
    let visit = Visit {
        seconds: seconds(last.at, first.at),
        ended: now.millis_since(last.at) > VISIT_GAP_MILLIS,
        battles: records::<Battle>(events).count() as u32,
        screen: presence.map(|(_, presence)| presence.screen.clone()),
        // Someone whose defence was only attacked has paid no visit.
        floor: floor?,
        last_result: battle.map(|(_, battle)| battle.result),
        seconds_since_battle: battle.map(|(event, _)| seconds(last.at, event.at)),
        loss_streak: records::<Battle>(events).rev().take_while(|(_, battle)| !battle.won()).count() as u32,
    };
    Some(Event { fact: visit.into(), ..*last })
}
