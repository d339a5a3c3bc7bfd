//! Why a control cannot be used just now.

use std::fmt;

use engine::refusal::{Refusal, RunError};
use leptos::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Objection {
    text: String,
    /// Whether it names the floor that opens a system.
    pub(super) is_lock: bool,
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl From<Refusal> for Objection {
    fn from(refusal: Refusal) -> Self {
        Self {
            is_lock: matches!(
                refusal,
                Refusal::Locked { .. } | Refusal::Run { reason: RunError::Locked { .. } }
            ),
            text: refusal.to_string(),
        }
    }
}

impl From<String> for Objection {
    fn from(text: String) -> Self {
        Self { text, is_lock: false }
    }
}

impl From<&str> for Objection {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Objection> for String {
    fn from(objection: Objection) -> Self {
        objection.text
    }
}

/// A control's objection, from a signal or a memo of objections or of plain words.
#[derive(Clone, Copy)]
pub struct ObjectionProp(pub(super) Signal<Option<Objection>>);

impl<T: Into<Objection> + Clone + Send + Sync + 'static> From<Signal<Option<T>>> for ObjectionProp {
    fn from(signal: Signal<Option<T>>) -> Self {
        Self(Signal::derive(move || signal.get().map(T::into)))
    }
}

impl<T: Into<Objection> + Clone + Send + Sync + 'static> From<Memo<Option<T>>> for ObjectionProp {
    fn from(memo: Memo<Option<T>>) -> Self {
        Signal::<Option<T>>::from(memo).into()
    }
}
