//! What is open on stage. Any window can open another through this, and so imports none.

mod link;
mod menu;

use engine::account::Spot;
use engine::codex::Bag;
use engine::gear::Gradable;
use engine::units::{Floor, FormId, Uid};
use leptos::prelude::*;
pub use link::{duel_link, trial_link};
pub use menu::{MENU, opened_by};

use crate::browser::LastingSignal;

#[derive(Clone, Copy)]
pub struct Navigation {
    pub window: LastingSignal<Option<WindowId>>,
    /// What is being graded, in a window that opens over any other.
    pub grading: LastingSignal<Option<Gradable>>,
    /// The consumer, while the Devour window is open.
    pub devouring: LastingSignal<Option<Uid>>,
    /// The creature whose nickname is being typed.
    pub naming: LastingSignal<Option<Uid>>,
    pub scouting: LastingSignal<Option<Scouting>>,
    /// The boss that is being practised on, in place of the floor.
    pub practice: LastingSignal<Option<Floor>>,
    /// The code of the draft duel whose link opened the page.
    pub invitation: LastingSignal<Option<String>>,
    /// Whether a result's recap is open.
    pub in_recap: LastingSignal<bool>,
    /// Whether a match is on stage, in place of the floor or the fight.
    pub in_match: LastingSignal<bool>,
    /// Whether the desktop shell has shrunk to its strip.
    pub in_strip: LastingSignal<bool>,
}

impl Navigation {
    pub fn provide() {
        provide_context(Self {
            window: LastingSignal::new(None),
            grading: LastingSignal::new(None),
            devouring: LastingSignal::new(None),
            naming: LastingSignal::new(None),
            scouting: LastingSignal::new(None),
            practice: LastingSignal::new(None),
            invitation: LastingSignal::new(None),
            in_recap: LastingSignal::new(false),
            in_match: LastingSignal::new(false),
            in_strip: LastingSignal::new(false),
        });
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn open(self, window: WindowId) {
        self.window.set(Some(window));
    }

    pub fn close_all(self) {
        self.window.set(None);
        self.grading.set(None);
        self.devouring.set(None);
        self.naming.set(None);
        self.scouting.set(None);
    }

    pub fn scout(self, scouting: Scouting) {
        self.scouting.set(Some(scouting));
    }

    pub fn practise(self, boss: Floor) {
        self.close_all();
        self.practice.set(Some(boss));
    }
}

/// A window that prepares for a fight. It opens over any other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scouting {
    /// Of the boss of that floor.
    Dossier(Floor),
    Advice(Spot),
}

/// A window that fills the stage. One is open at a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WindowId {
    Menu,
    Equipment,
    FloorMap,
    Bag(Bag),
    Breeding,
    /// Opened on an entry, or on the zones.
    Codex(Option<FormId>),
    Arena,
    Runs(RunsPage),
    Rankings,
    Trophies,
    /// Autoplay's report.
    Findings,
    Shop,
    Report,
    Settings(Section),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RunsPage {
    Trial,
    Gauntlets,
    Duel,
    /// The run under way, or the summary of the last.
    Latest,
}

/// A page of the Settings window.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Audio,
    Display,
    Battle,
    Controls,
    Tutorials,
    Notifications,
    Account,
    Accessibility,
    Legal,
    Logs,
    Credits,
}
