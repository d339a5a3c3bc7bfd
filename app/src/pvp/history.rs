//! The latest matches, with the report of the defences that the player has yet to see.

use doors::pvp::{BattleRef, PastMatch, Summary};
use engine::pvp::Command;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{PvpState, defence_report, fetch_into, rating_change, share, team_tiles};
use crate::session::Game;
use crate::ui::{Button, format};

#[component]
pub(super) fn History(pvp: PvpState) -> impl IntoView {
    let matches = RwSignal::new(None::<Vec<PastMatch>>);
    let news = Memo::new(move |_| {
        pvp.lobby.with(|lobby| (lobby.defences, lobby.current_match.as_ref().map(|view| view.ending)))
    });
    Effect::new(move || {
        news.with(|_| ());
        fetch_into(matches, doors::pvp::pvp_history());
    });
    let defences = move || Some(pvp.lobby.read().defences).filter(|&(fought, _)| fought > 0);
    // The report has been read once its window closes.
    on_cleanup(move || {
        if untrack(defences).is_some() {
            spawn_local(pvp.send(Command::Dismiss { defences: true }));
        }
    });
    let rows = move || {
        match matches.read().as_deref() {
        Some([]) => vec![view! { <li class="arena-empty">"Your attacks, defences and live matches will be listed here."</li> }.into_any()],
        matches => matches.unwrap_or_default().iter().map(|past| row(pvp.game, past)).collect(),
    }
    };
    view! {
        <section class="arena-history" data-pane="1" aria-label="Latest matches">
            <h3 class="eyebrow">"Latest matches"<em data-anchor="pvp-defences">{move || defences().map(defence_report)}</em></h3>
            <ol tabindex="0">{rows}</ol>
        </section>
    }
}

fn row(game: Game, past: &PastMatch) -> AnyView {
    let (id, Summary { defended, rival, won, ratings, .. }) = (past.id, &past.summary);
    let (class, verdict) = match (won, defended) {
        (None, _) => ("", "Void"),
        (Some(true), true) => ("gain", "Held"),
        (Some(false), true) => ("loss", "Fell"),
        (Some(true), false) => ("gain", "Won"),
        (Some(false), false) => ("loss", "Lost"),
    };
    let kind = past.summary.kind();
    view! {
        <li class="arena-row" class:fresh={*defended && !past.seen}>
            <b class=class>{verdict}</b>
            {team_tiles(rival)}
            <p>{rival[0].name.clone()}<small>{format!("{kind} · {} ago", format::span(past.ago_millis))}</small></p>
            {ratings.map(rating_change)}
            <Button anchor="pvp-replay" on_press=move || share(game, BattleRef::Match(id))>"Replay"</Button>
        </li>
    }
    .into_any()
}
