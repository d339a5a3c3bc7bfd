//! What is open on stage. Any window can open another through this, and so imports none.

mod menu;

use engine::codex::Bag;
use engine::gear::Gradable;
use engine::units::{FormId, Uid};
use leptos::prelude::*;
pub use menu::{MENU, opened_by};

use crate::browser::LastingSignal;

#[derive(Clone, Copy)]
pub struct Navigation {
    pub window: LastingSignal<Option<WindowId>>,
    /// What is being graded, in a window that opens over any other.
    pub grading: LastingSignal<Option<Gradable>>,
    /// The consumer, while the Devour window is open.
    pub devouring: LastingSignal<Option<Uid>>,
    /// Whether a match is on stage, in place of the floor or the fight.
    pub in_match: LastingSignal<bool>,
}

impl Navigation {
    pub fn provide() {
        provide_context(Self {
            window: LastingSignal::new(None),
            grading: LastingSignal::new(None),
            devouring: LastingSignal::new(None),
            in_match: LastingSignal::new(false),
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
    }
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
    Rankings,
    Trophies,
    Shop,
    Report,
    Settings(Section),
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
