//! What a study is shown: each page of a player's history, and then the player as a whole.

use engine::units::Time;
use store::PlayerId;

use super::{CHURN_DAYS, Mean, Playstyle, ReportContext};
use crate::HistoryPage;
use crate::event::{Battle, Event, Mode, Record};

/// A page of a history, seen through the report's window and segment.
pub(super) struct Page<'a> {
    pub history: &'a HistoryPage,
    pub context: &'a ReportContext<'a>,
    /// Those of its events that are in the segment, from before the window too.
    selected: Vec<&'a Event>,
}

impl<'a> Page<'a> {
    pub fn new(history: &'a HistoryPage, context: &'a ReportContext<'a>) -> Self {
        let selected =
            history.events.iter().filter(|event| context.segment.includes(history, event, context));
        Self { history, context, selected: selected.collect() }
    }

    pub fn is_in_segment(&self, event: &Event) -> bool {
        self.context.segment.includes(self.history, event, self.context)
    }

    /// Whether the event is in the window too.
    pub fn counts(&self, event: &Event) -> bool {
        event.at >= self.context.since && self.is_in_segment(event)
    }

    /// Those in the window and the segment.
    pub fn all<R: Record + 'a>(&self) -> impl Iterator<Item = (&'a Event, &'a R)> {
        self.ever().filter(|(event, _)| event.at >= self.context.since)
    }

    /// For a trigger that compares weeks, however short the window.
    pub fn ever<R: Record + 'a>(&self) -> impl Iterator<Item = (&'a Event, &'a R)> {
        self.selected.iter().filter_map(|&event| Some((event, R::of(&event.fact)?)))
    }

    pub fn wild(&self) -> impl Iterator<Item = (&'a Event, &'a Battle)> {
        self.all::<Battle>().filter(|(_, battle)| battle.is_wild())
    }

    /// The wild battles on the highest floor reached, which are the climb and not farming.
    pub fn climbing(&self) -> impl Iterator<Item = (&'a Event, &'a Battle)> {
        self.wild().filter(|(event, battle)| battle.floor == event.best)
    }
}

/// What all of a player's pages add up to.
#[derive(Default)]
pub(super) struct Player {
    pub id: Option<PlayerId>,
    pub events: usize,
    /// Whether any event lies in the window and the segment.
    pub is_in_window: bool,
    pub last_seen: Time,
    was_last_seen_in_segment: bool,
    /// Whether each battle was autoplay's: before the window, and in it.
    autoplayed: [Mean; 2],
}

impl Player {
    pub fn add(&mut self, page: &Page) {
        let (history, since) = (page.history, page.context.since);
        self.id.get_or_insert_with(|| history.player.clone());
        self.events += history.events.len();
        self.is_in_window |= page.selected.iter().any(|event| event.at >= since);
        if let Some(last) = history.events.last() {
            (self.last_seen, self.was_last_seen_in_segment) = (last.at, page.is_in_segment(last));
        }
        for (event, battle) in history.all::<Battle>() {
            self.autoplayed[usize::from(event.at >= since)].add(battle.mode == Mode::Auto);
        }
    }

    /// Those who left from the segment have nothing in the window, and are just whom churn is about.
    pub fn is_studied(&self) -> bool {
        self.is_in_window || self.was_last_seen_in_segment
    }

    pub fn has_left(&self, context: &ReportContext) -> bool {
        context.days_since(self.last_seen) >= CHURN_DAYS
    }

    /// By the window's battles, or without any, by the earlier ones.
    pub fn playstyle(&self) -> Option<Playstyle> {
        self.autoplayed.into_iter().rfind(|battles| battles.count > 0).map(|auto| Playstyle::of(auto.value()))
    }
}
