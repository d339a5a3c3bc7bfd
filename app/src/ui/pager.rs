//! Turns the pages of a list that must never scroll.

use leptos::prelude::*;

use super::Button;

#[derive(Clone, Copy)]
pub struct Pages {
    wanted: RwSignal<usize>,
    items: Signal<usize>,
    size: usize,
}

impl Pages {
    pub fn new(items: Signal<usize>, size: usize) -> Self {
        Self { wanted: RwSignal::new(0), items, size }
    }

    fn last(self) -> usize {
        self.items.get().saturating_sub(1) / self.size
    }

    /// A list that has shrunk shows its last page rather than an empty one.
    fn current(self) -> usize {
        self.wanted.get().min(self.last())
    }

    pub fn turn_to(self, item: usize) {
        self.wanted.set(item / self.size);
    }

    pub fn of<T>(self, items: &[T]) -> &[T] {
        items.chunks(self.size).nth(self.current()).unwrap_or_default()
    }
}

#[component]
pub fn Pager(pages: Pages) -> impl IntoView {
    let on_first =
        Signal::derive(move || (pages.current() == 0).then(|| "This is the first page.".to_owned()));
    let on_last = Signal::derive(move || {
        (pages.current() == pages.last()).then(|| "This is the last page.".to_owned())
    });
    let turn = move |by| pages.wanted.set(untrack(|| pages.current()).saturating_add_signed(by));
    view! {
        <nav class="pager repeats">
            <Button anchor="page-back" label="Previous page" objection=on_first on_press=move || turn(-1)>"‹"</Button>
            <span>{move || format!("{} / {}", pages.current() + 1, pages.last() + 1)}</span>
            <Button anchor="page-next" label="Next page" objection=on_last on_press=move || turn(1)>"›"</Button>
        </nav>
    }
}
