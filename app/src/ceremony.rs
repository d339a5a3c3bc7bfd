//! A boss's entrance and its fall, and the first sight of the zone behind it. A click or a key skips each.

use std::time::Duration;

use engine::codex::{Boss, Codex, Presentation};
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;

use crate::browser::sleep;
use crate::sound::{self, Cue};
use crate::ui::{Icon, Puppet, Shell, Weather, art, listen};

/// Each is long enough to read its line, whatever the battle's speed. The style sheet is cut to it.
const LENGTH: Duration = Duration::from_millis(4200);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ceremony {
    Entrance,
    Fall,
    NextZone,
}

pub fn view(
    ceremony: Ceremony,
    tables: &'static Presentation,
    codex: &'static Codex,
    boss: &'static Boss,
    done: Callback<()>,
) -> AnyView {
    Shell::get().cover();
    spawn_local_scoped_with_cancellation(async move {
        sleep(LENGTH).await;
        done.run(());
    });
    listen(ev::keydown, move |event| {
        if !event.repeat() && !event.default_prevented() {
            // The same key must not also press whatever takes the focus next.
            if matches!(event.key().as_str(), "Enter" | " ") {
                event.prevent_default();
            }
            done.run(());
        }
    });
    let (row, floor) = (&boss.row, boss.row.floor);
    let figure = || {
        let figure = codex.boss_figure(row);
        view! { <i class="ceremony-rays" /><div class="ceremony-boss"><Puppet figure /></div> }
    };
    let quoted = |line: Option<&'static str>| line.map(|line| view! { <q>{line}</q> });
    let (name, floor, body) = match ceremony {
        Ceremony::Entrance => {
            let signature = row
                .signature_name
                .as_deref()
                .map(|name| view! { <small><Icon name="signature" />{name}</small> });
            let words = view! { <h2>{row.name.as_str()}</h2><h3>{row.title.as_str()}</h3>{quoted(tables.speech(floor))}{signature} };
            ("entrance", floor, view! { {figure()}<header>{words}</header> }.into_any())
        }
        Ceremony::Fall => {
            sound::play(Cue::Advance);
            let words =
                view! { <h2>{row.name.as_str()}</h2><h3>"has fallen"</h3>{quoted(tables.last_words(floor))} };
            ("fall", floor, view! { {figure()}<header>{words}</header> }.into_any())
        }
        Ceremony::NextZone => {
            sound::play(Cue::Portal);
            let above = floor.next().unwrap_or(floor);
            let zone = codex.floors.zone(above);
            let words = view! { <h3>"The way opens to"</h3><h2>{zone.name.as_str()}</h2><p>{zone.description.as_str()}</p> };
            ("zone", above, view! { <header>{words}</header> }.into_any())
        }
    };
    view! {
        <section class=format!("ceremony ceremony-{name}") role="status" data-anchor=format!("ceremony-{name}") on:click=move |_| done.run(())>
            <img class="backdrop" src=art::scene(codex, floor) alt="" />
            <Weather codex floor />
            {body}
            <button type="button" class="ceremony-skip" data-anchor="ceremony-skip" data-next="">"Skip"</button>
        </section>
    }
    .into_any()
}
