//! Draws the shell: the question being asked, the notices, and what a screen reader is to say.

use leptos::ev;
use leptos::prelude::*;

use super::tooltip::Tooltip;
use super::{Button, Corners, Question, Shell, focused_on_load, listen, return_focus};
use crate::browser::dom;

#[component]
pub fn Overlays() -> impl IntoView {
    let shell = Shell::get();
    listen(ev::keydown, move |event| {
        if event.key() != "Escape" || event.repeat() {
            return;
        }
        if dom::focus_is("input, textarea") {
            dom::blur();
        } else if shell.close_layer() {
            event.prevent_default();
        }
    });
    view! {
        {move || shell.question.get().map(|question| view! { <Confirm question /> })}
        <div class="notices" role="status" aria-atomic="false">
            <For each=move || shell.notices.get() key=|(id, _)| *id let((_, text))>
                <p class="plate notice" translate="yes">{text}</p>
            </For>
        </div>
        <div class="unseen" role="log" aria-live="polite" aria-label="Announcements">
            <For each=move || shell.announcements.get() key=|(id, _)| *id let((_, text))><div>{text}</div></For>
        </div>
        <Tooltip />
    }
}

#[component]
fn Confirm(question: Question) -> impl IntoView {
    let shell = Shell::get();
    let Question { title, body, verb, agree } = question;
    let close = Callback::new(move |()| shell.question.set(None));
    return_focus();
    shell.layer(close);
    let agree = move || {
        // A second click can land before the dialog is gone, and its asker may have closed meanwhile.
        let was_open = shell.question.write().take().is_some();
        if was_open && agree.try_run(()).is_none() {
            shell.notify("That has changed meanwhile, so nothing was done.");
        }
    };
    let dialog = focused_on_load::<leptos::html::Section>();
    view! {
        <div class="scrim confirm-scrim">
            <section class="plate confirm" role="alertdialog" aria-label=title.clone() aria-describedby="question" tabindex="-1" node_ref=dialog>
                <Corners size=84 />
                <h2>{title.clone()}</h2>
                <div class="confirm-body" id="question">{body.run()}</div>
                <div class="confirm-buttons">
                    <Button anchor="confirm-no" on_press=close>"Cancel"</Button>
                    <Button anchor="confirm-yes" class="primary" spends=verb on_press=agree>{verb}</Button>
                </div>
            </section>
        </div>
    }
}
