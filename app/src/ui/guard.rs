//! Keeps a click from acting on something that it was not aimed at.
//!
//! Over the whole stage, only the first click of a double or triple click counts. On top of that, a
//! control that spends or destroys has a [`Guard`], since the page also changes by itself.

use std::time::Duration;

use leptos::ev::MouseEvent;
use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;
use web_sys::Element;

use super::Shell;
use crate::browser::sleep;

/// Longer than it takes to see that something else now lies under the pointer.
const SETTLE: Duration = Duration::from_millis(400);

/// For the stage's capturing click listener. Controls within the class `repeats` take every click.
pub fn drop_follow_up_click(event: MouseEvent) {
    let repeats = || event_target::<Element>(&event).closest(".repeats").ok().flatten().is_some();
    if event.detail() > 1 && !repeats() {
        event.stop_immediate_propagation();
        event.prevent_default();
    }
}

/// Lets a control act only once it has stood in view for a moment, on the same terms.
#[derive(Clone, Copy)]
pub struct Guard {
    is_settled: RwSignal<bool>,
    pressed: Trigger,
}

impl Guard {
    /// The wait starts again when `terms` change, when a cover is lifted, and after each press.
    pub fn new(terms: Signal<String>) -> Self {
        let (shell, terms) = (Shell::get(), Memo::new(move |_| terms.get()));
        let guard = Self { is_settled: RwSignal::new(false), pressed: Trigger::new() };
        Effect::new(move || {
            // Read, since a memo that is only tracked is never computed, and so never changes.
            terms.with(|_| ());
            shell.uncovered.track();
            guard.pressed.track();
            guard.is_settled.set(false);
            spawn_local_scoped_with_cancellation(async move {
                sleep(SETTLE).await;
                guard.is_settled.try_set(true);
            });
        });
        guard
    }

    pub fn is_settling(self) -> bool {
        !self.is_settled.get()
    }

    /// Answers whether a press counts.
    pub fn admit(self) -> bool {
        let is_settled = self.is_settled.get_untracked();
        if is_settled {
            self.is_settled.set(false);
            self.pressed.notify();
        }
        is_settled
    }
}
