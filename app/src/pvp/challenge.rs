//! Challenge codes: the player's own, and the field for somebody else's.

use doors::pvp::ChallengePreview;
use engine::pvp::{Code, Command, Mode};
use engine::units::System;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::PvpState;
use crate::ui::{Button, Question, format};

#[component]
pub(super) fn Challenge(pvp: PvpState) -> impl IntoView {
    let own = Memo::new(move |_| pvp.lobby.read().code.clone().filter(|code| !code.drafted));
    let is_waiting = move || own.read().as_ref().is_some_and(|code| code.waiting);
    let lock = Signal::derive(move || pvp.game.lock_on(System::CompetitivePvp));
    let offer =
        move || pvp.command(Command::Code { wait: untrack(|| own.read().is_some() && !is_waiting()) });
    let note = move || match &*own.read() {
        None => "Give a friend your code, and they can fight you.".to_owned(),
        Some(code) if code.waiting => "Whoever enters it now meets you live.".to_owned(),
        Some(code) => format!(
            "Good for {}. Unless you wait on it, your defence fights for you.",
            format::span(code.millis)
        ),
    };
    let typed = RwSignal::new(String::new());
    let unreadable =
        Signal::derive(move || typed.read().parse::<Code>().err().map(|error| error.to_string()));
    let previewed = RwSignal::new(None);
    let challenge = move || {
        let code = typed.get_untracked();
        spawn_local(async move {
            match doors::pvp::pvp_preview(code.clone()).await {
                Ok(preview) => drop(previewed.try_set(Some((code, preview)))),
                Err(error) => pvp.game.shell.notify(error.to_string()),
            }
        });
    };
    // Asked from here, the question closes with the window.
    Effect::new(move || {
        if let Some((code, preview)) = previewed.get() {
            confirm(pvp, code, preview);
        }
    });
    view! {
        <section class="arena-codes" data-pane="1" aria-label="Challenge code">
            <h3 class="eyebrow">"Challenge code"</h3>
            <output data-anchor="pvp-own-code">{move || own.get().map_or_else(|| "······".to_owned(), |code| code.code)}</output>
            <Button anchor="pvp-code" objection=lock on_press=offer>
                {move || if is_waiting() { "Stop waiting" } else if own.read().is_some() { "Wait on it" } else { "Make a code" }}
            </Button>
            <small>{note}</small>
            <input
                data-anchor="pvp-code-input" aria-label="Another player's code" placeholder="Their code" maxlength="16" autocomplete="off"
                on:input=move |event| typed.set(event_target_value(&event))
                on:keydown=move |event| if event.key() == "Enter" { challenge() }
            />
            <Button anchor="pvp-challenge" objection=unreadable on_press=challenge>"Challenge"</Button>
        </section>
    }
}

/// The server begins no other kind of match than the one that is agreed to here.
fn confirm(pvp: PvpState, code: String, ChallengePreview { owner, mode }: ChallengePreview) {
    let (title, verb, terms) = match mode {
        Mode::Live => (
            format!("Fight {owner} live?"),
            "Fight",
            format!("{owner} is waiting. This is a live Competitive match, and moves both your ratings."),
        ),
        Mode::Auto => (
            format!("Attack {owner}'s defence?"),
            "Attack",
            format!(
                "{owner} is not waiting on the code. This is a rated Auto PvP attack, and uses one of today's."
            ),
        ),
    };
    let agree =
        Callback::new(move |()| pvp.command(Command::Challenge { code: code.clone(), mode: Some(mode) }));
    pvp.game.shell.ask(Question { title, body: ViewFn::from(move || terms.clone()), verb, agree });
}
