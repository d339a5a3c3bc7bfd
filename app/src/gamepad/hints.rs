//! The line that says what each button would do.

use std::time::Duration;

use leptos::portal::Portal;
use leptos::prelude::*;

use super::Pad;
use super::buttons::PadButton;
use crate::browser::dom;

/// The hints depend on what the page shows, which changes without a word.
const GLANCE: Duration = Duration::from_millis(250);

#[component]
pub(super) fn Hints(pad: Pad) -> impl IntoView {
    let glance = Trigger::new();
    if let Ok(timer) = set_interval_with_handle(move || glance.notify(), GLANCE) {
        on_cleanup(move || timer.clear());
    }
    let hints = Memo::new(move |_| {
        glance.track();
        let word = |button| match button {
            PadButton::A if dom::focus_is(dom::TEXT_FIELD) => Some("Type"),
            PadButton::A => Some("Choose"),
            _ => pad.command(button).map(|(_, word)| word),
        };
        PadButton::LABELLED
            .into_iter()
            .filter_map(|(button, label)| Some((label, word(button)?)))
            .collect::<Vec<_>>()
    });
    let hint = |(label, word): (&'static str, &'static str)| view! { <span><kbd data-button=label>{label}</kbd>{word}</span> };
    // Beside the stage, so that on a taller screen it lies under it and covers nothing.
    view! {
        <Portal>
            <aside id="pad-hints" translate="no" aria-label="Gamepad buttons">{move || hints.get().into_iter().map(hint).collect_view()}</aside>
        </Portal>
    }
}
