//! What every scene shares: notices, the question being asked, and the layers that Esc closes.

use std::time::Duration;

use leptos::prelude::*;

use crate::browser::{LastingMemo, LastingSignal};

const NOTICE_TIME: Duration = Duration::from_secs(4);
const MOST_NOTICES: usize = 3;
const NOTICES_REMEMBERED: usize = 20;
/// A screen reader may still be reading a round when the next begins.
const MOST_ANNOUNCEMENTS: usize = 12;

/// What the player last played with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Device {
    Pointer,
    Keys,
    Gamepad,
}

/// Something to confirm before it is done.
#[derive(Clone)]
pub struct Question {
    pub title: String,
    /// Says what will happen, and what will be lost.
    pub body: ViewFn,
    /// The word on the button that agrees.
    pub verb: &'static str,
    pub agree: Callback<()>,
}

#[derive(Clone, Copy)]
pub struct Shell {
    pub device: LastingSignal<Device>,
    /// Whether the stage shows less at once, in larger type.
    pub is_compact: LastingMemo<bool>,
    pub(super) announcements: LastingSignal<Vec<(u32, String)>>,
    pub(super) notices: LastingSignal<Vec<(u32, String)>>,
    pub(super) question: LastingSignal<Option<Question>>,
    /// How to close each open layer, innermost last.
    layers: LastingSignal<Vec<(u32, Callback<()>)>>,
    /// Changes whenever something that covered other controls goes.
    pub(super) uncovered: LastingSignal<()>,
    /// Outcomes on their way that a window must stay open to show.
    awaited: StoredValue<u32>,
    last_id: StoredValue<u32>,
    /// The latest notices, for a bug report.
    history: StoredValue<Vec<String>>,
}

impl Shell {
    pub fn new(is_compact: Memo<bool>) -> Self {
        Self {
            device: LastingSignal::new(Device::Pointer),
            is_compact: is_compact.into(),
            announcements: LastingSignal::new(Vec::new()),
            notices: LastingSignal::new(Vec::new()),
            question: LastingSignal::new(None),
            layers: LastingSignal::new(Vec::new()),
            uncovered: LastingSignal::new(()),
            awaited: StoredValue::default(),
            last_id: StoredValue::default(),
            history: StoredValue::default(),
        }
    }

    pub fn get() -> Self {
        expect_context()
    }

    fn next_id(self) -> u32 {
        self.last_id.update_value(|id| *id += 1);
        self.last_id.get_value()
    }

    /// Shows a line for a few seconds.
    pub fn notify(self, text: impl Into<String>) {
        let (id, text) = (self.next_id(), text.into());
        self.history.update_value(|history| {
            history.push(text.clone());
            history.drain(..history.len().saturating_sub(NOTICES_REMEMBERED));
        });
        self.notices.update(|notices| {
            notices.retain(|(_, shown)| *shown != text);
            notices.push((id, text));
            notices.drain(..notices.len().saturating_sub(MOST_NOTICES));
        });
        set_timeout(
            move || self.notices.update(|notices| notices.retain(|&(shown, _)| shown != id)),
            NOTICE_TIME,
        );
    }

    /// Has a screen reader say a line. Nothing is drawn.
    pub fn announce(self, text: String) {
        let id = self.next_id();
        self.announcements.update(|lines| {
            lines.push((id, text));
            lines.drain(..lines.len().saturating_sub(MOST_ANNOUNCEMENTS));
        });
    }

    pub fn use_device(self, device: Device) {
        self.device.maybe_update(|last| std::mem::replace(last, device) != device);
    }

    pub fn recent_notices(self) -> Vec<String> {
        self.history.get_value()
    }

    /// The question goes by itself if whatever would act on the answer does.
    pub fn ask(self, question: Question) {
        self.question.set(Some(question));
        // By the microtask, a callback that goes with the asker has been disposed of.
        on_cleanup(move || queue_microtask(move || self.withdraw_dead_question()));
    }

    fn withdraw_dead_question(self) {
        // A disposed callback matches nothing, not even itself.
        let is_dead = |question: &Question| !question.agree.matches(&question.agree);
        if self.question.read_untracked().as_ref().is_some_and(is_dead) {
            self.question.set(None);
        }
    }

    /// Says that the calling component hides other controls, so that their guards wait when it goes.
    pub fn cover(self) {
        on_cleanup(move || self.uncovered.set(()));
    }

    /// Makes the calling component a layer for as long as it lives. Answers whether it is the innermost.
    pub fn layer(self, close: Callback<()>) -> Memo<bool> {
        self.cover();
        let id = self.next_id();
        self.layers.update(|layers| layers.push((id, close)));
        on_cleanup(move || self.layers.update(|layers| layers.retain(|&(open, _)| open != id)));
        Memo::new(move |_| self.layers.with(|layers| layers.last().is_some_and(|&(top, _)| top == id)))
    }

    /// Keeps Esc from closing anything until `outcome` has come.
    pub async fn stay_open_for<T>(self, outcome: impl Future<Output = T>) -> T {
        self.awaited.update_value(|awaited| *awaited += 1);
        let outcome = outcome.await;
        self.awaited.update_value(|awaited| *awaited -= 1);
        outcome
    }

    /// Whether any layer lies over the scene.
    pub fn is_covered(self) -> bool {
        !self.layers.read().is_empty()
    }

    /// How many layers lie over the scene.
    pub fn depth(self) -> usize {
        self.layers.read().len()
    }

    /// Closes the innermost layer, unless it awaits an outcome. Answers whether there is one.
    pub fn close_layer(self) -> bool {
        let innermost = self.layers.with_untracked(|layers| layers.last().copied());
        if let Some((_, close)) = innermost.filter(|_| self.awaited.get_value() == 0) {
            close.run(());
        }
        innermost.is_some()
    }
}
