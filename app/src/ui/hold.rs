//! Pressing and holding.

use std::time::Duration;

use leptos::prelude::*;

pub(super) const HOLD: Duration = Duration::from_millis(450);

/// Times one press. Call [`Self::press`] when the pointer goes down, and [`Self::release`] when it
/// lifts or leaves.
#[derive(Clone, Copy)]
pub struct Hold(StoredValue<Option<TimeoutHandle>>);

impl Hold {
    pub fn new() -> Self {
        let hold = Self(StoredValue::new(None));
        on_cleanup(move || hold.release());
        hold
    }

    pub fn press(self, held: impl FnOnce() + 'static) {
        self.release();
        self.0.set_value(set_timeout_with_handle(held, HOLD).ok());
    }

    pub fn release(self) {
        if let Some(timer) = self.0.try_get_value().flatten() {
            timer.clear();
        }
    }
}
