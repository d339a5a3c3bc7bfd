//! The queue, which runs behind whatever else is on stage, and its ready check.

use engine::pvp::{Command, Mode, Setback};
use leptos::prelude::*;

use super::PvpState;
use crate::navigation::Navigation;
use crate::sound::{self, Cue};
use crate::ui::{Bar, Button, Corners, Crest, Icon, focused_on_load, format, seconds_tick};

#[derive(Clone, Copy, PartialEq)]
enum Wait {
    /// A ticket in the queue, or one that has missed its ready check.
    Searching(Option<Setback>),
    /// The same, while an attack keeps it from being paired.
    Held,
    OnCode,
    /// An attack is ready, and a fight is still on stage.
    Attack,
    Found,
}

#[component]
pub fn QueuePlate() -> impl IntoView {
    let pvp = PvpState::get();
    let wait = Memo::new(move |_| {
        let lobby = pvp.lobby.read();
        match lobby.queue {
            Some(queued) if queued.join_millis.is_some() => Some(Wait::Found),
            _ if pvp.game.shell.is_covered() => None,
            _ if lobby.current_match.is_some() && pvp.staged.read().is_none() => Some(Wait::Attack),
            Some(_) if lobby.current_match.as_ref().is_some_and(|view| view.ending.is_none()) => {
                Some(Wait::Held)
            }
            _ if lobby.current_match.is_some() => None,
            Some(_) => Some(Wait::Searching(lobby.setback)),
            None if lobby.setback.is_some() => Some(Wait::Searching(lobby.setback)),
            None => lobby.code.as_ref().is_some_and(|code| code.waiting).then_some(Wait::OnCode),
        }
    });
    move || {
        let words = match wait.get()? {
            Wait::Found => return Some(view! { <ReadyCheck pvp /> }.into_any()),
            Wait::Searching(setback) => setback.map_or("Seeking a rival", setback_words),
            Wait::Held => "Your place in the queue is held until this attack ends",
            Wait::OnCode => "Waiting on your code",
            Wait::Attack => "Your attack follows this fight",
        };
        let tick = seconds_tick();
        let waited = move || {
            tick.track();
            let queued = pvp.lobby.read().queue.filter(|_| matches!(wait.get(), Some(Wait::Searching(_))));
            queued.map(|queued| format::countdown(queued.waited_millis + pvp.elapsed()))
        };
        let label =
            if wait.get() == Some(Wait::Searching(Some(Setback::Missed))) { "Close" } else { "Stop waiting" };
        let leave = (wait.get() != Some(Wait::Attack)).then(|| {
            view! { <Button anchor="pvp-leave" label on_press=move || pvp.command(Command::Leave {})>"×"</Button> }
        });
        Some(view! { <p class="plate queue" data-anchor="pvp-queue"><Icon name="party" />{words}<b>{waited}</b>{leave}</p> }.into_any())
    }
}

pub(super) fn setback_words(setback: Setback) -> &'static str {
    match setback {
        Setback::Missed => "You missed the ready check, and are out of the queue",
        Setback::RivalMissed => "Your rival did not join. Seeking another",
        Setback::RivalDeclined => "Your rival declined. Seeking another",
    }
}

/// It is no layer, so it can be answered over any window and interrupts nothing until it is.
#[component]
fn ReadyCheck(pvp: PvpState) -> impl IntoView {
    sound::play(Cue::Portal);
    let (game, tick) = (pvp.game, seconds_tick());
    // The strip would hide it until it had lapsed.
    Navigation::get().in_strip.set(false);
    let left = move || {
        tick.track();
        pvp.lobby
            .read()
            .queue
            .and_then(|queued| queued.join_millis)
            .unwrap_or(0)
            .saturating_sub(pvp.elapsed())
    };
    let share = Signal::derive(move || left() as f64 / (f64::from(game.codex.rules.ready_seconds) * 1000.0));
    let joined = move || pvp.lobby.read().queue.is_some_and(|queued| queued.joined);
    let objection = Signal::derive(move || {
        if joined() {
            Some("Waiting for your rival to join.".into())
        } else {
            super::arena::objection(game, Mode::Live)
        }
    });
    let dialog = focused_on_load::<leptos::html::Section>();
    view! {
        <section class="plate ready-check" role="alertdialog" aria-label="Match found" data-keep-clear="" tabindex="-1" node_ref=dialog>
            <Corners size=84 />
            <Crest width=260 />
            <h2>"Match found"</h2>
            <p>{move || objection.get().map(String::from).unwrap_or_else(|| "Best of three. A fight in the tower will wait for you.".to_owned())}</p>
            <Bar kind="foe" share>{move || format::countdown(left())}</Bar>
            <Button anchor="pvp-decline" spends="the ticket" on_press=move || pvp.command(Command::Leave {})>"Decline"</Button>
            <Button class="primary" anchor="pvp-join" spends="the ticket" objection on_press=move || pvp.command(Command::Join {})>"Join match"</Button>
        </section>
    }
}
