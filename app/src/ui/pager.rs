//! Turns the pages of a list that must never scroll.

use leptos::prelude::*;

use super::{Button, Shell};

#[derive(Clone, Copy)]
pub struct Pages {
    /// An item of the page that is wanted, so that another arrangement keeps the place.
    wanted: RwSignal<usize>,
    items: Signal<usize>,
    size: Signal<usize>,
}

impl Pages {
    /// A page holds `size` items, or `compact_size` in the compact arrangement.
    pub fn new(items: Signal<usize>, size: usize, compact_size: usize) -> Self {
        let is_compact = Shell::get().is_compact;
        let size = Signal::derive(move || if is_compact.get() { compact_size } else { size });
        Self { wanted: RwSignal::new(0), items, size }
    }

    fn last(self) -> usize {
        self.items.get().saturating_sub(1) / self.size.get()
    }

    /// A list that has shrunk shows its last page rather than an empty one.
    fn current(self) -> usize {
        (self.wanted.get() / self.size.get()).min(self.last())
    }

    pub fn turn_to(self, item: usize) {
        self.wanted.set(item);
    }

    pub fn of<T>(self, items: &[T]) -> &[T] {
        items.chunks(self.size.get()).nth(self.current()).unwrap_or_default()
    }
}

#[component]
pub fn Pager(pages: Pages) -> impl IntoView {
    let on_first =
        Signal::derive(move || (pages.current() == 0).then(|| "This is the first page.".to_owned()));
    let on_last = Signal::derive(move || {
        (pages.current() == pages.last()).then(|| "This is the last page.".to_owned())
    });
    let turn =
        move |by| pages.turn_to(untrack(|| pages.current().saturating_add_signed(by) * pages.size.get()));
    view! {
        <div class="pager repeats">
            <Button anchor="page-back" label="Previous page" objection=on_first on_press=move || turn(-1)>"‹"</Button>
            <span aria-live="polite">{move || format!("{} / {}", pages.current() + 1, pages.last() + 1)}</span>
            <Button anchor="page-next" label="Next page" objection=on_last on_press=move || turn(1)>"›"</Button>
        </div>
    }
}
