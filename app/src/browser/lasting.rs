//! A signal or memo that outlives the scenes that read it.
//!
//! In Leptos, either holds on to the memory of every memo and effect that was dropped while reading
//! it. Each battle would leave its readers behind, on a page that autoplay keeps open for days.

use std::ops::Deref;
use std::panic::Location;

use leptos::prelude::*;
use leptos::reactive::graph::{AnySource, AnySubscriber, Observer, Source, ToAnySource};

pub type LastingSignal<T> = Lasting<RwSignal<T>>;
pub type LastingMemo<T> = Lasting<Memo<T>>;

/// Each new reader makes it let go of those that have been dropped.
#[derive(Clone, Copy)]
pub struct Lasting<S> {
    signal: S,
    readers: StoredValue<Readers>,
}

struct Readers {
    source: AnySource,
    known: Vec<AnySubscriber>,
}

impl Readers {
    fn of(source: AnySource) -> StoredValue<Self> {
        StoredValue::new(Self { source, known: Vec::new() })
    }

    fn enrol_observer(&mut self) {
        if let Some(reader) = Observer::get().filter(|reader| !self.known.contains(reader)) {
            for dropped in self.known.extract_if(.., |AnySubscriber(_, known)| known.strong_count() == 0) {
                self.source.remove_subscriber(&dropped);
            }
            self.known.push(reader);
        }
    }
}

impl<T: Send + Sync + 'static> LastingSignal<T> {
    pub fn new(value: T) -> Self {
        let signal = RwSignal::new(value);
        Self { signal, readers: Readers::of(signal.to_any_source()) }
    }
}

impl<T: Send + Sync + 'static> From<Memo<T>> for LastingMemo<T> {
    fn from(memo: Memo<T>) -> Self {
        Self { signal: memo, readers: Readers::of(ArcMemo::from(memo).to_any_source()) }
    }
}

impl<S: Track> Track for Lasting<S> {
    fn track(&self) {
        self.readers.update_value(Readers::enrol_observer);
        self.signal.track();
    }
}

impl<S: ReadUntracked> ReadUntracked for Lasting<S> {
    type Value = S::Value;

    fn try_read_untracked(&self) -> Option<S::Value> {
        self.signal.try_read_untracked()
    }
}

impl<S: DefinedAt> DefinedAt for Lasting<S> {
    fn defined_at(&self) -> Option<&'static Location<'static>> {
        self.signal.defined_at()
    }
}

/// For writing, which needs no care.
impl<T> Deref for LastingSignal<T> {
    type Target = RwSignal<T>;

    fn deref(&self) -> &RwSignal<T> {
        &self.signal
    }
}
