//! A list of candidates, each with what it would change.

use std::sync::Arc;

use engine::door::Intent;
use engine::effect::Move;
use engine::gear::Fitting;
use engine::refusal::Refusal;
use engine::search::Query;
use engine::units::Uid;
use leptos::prelude::*;

use super::gear_view::GearView;
use crate::odds::OddsShift;
use crate::ui::{Button, Looks, Tile, changes, changes_view, grade_class, move_chip};

const PAGE: usize = 30;

#[derive(Clone, PartialEq)]
pub struct Choice {
    pub uid: Uid,
    pub looks: Looks,
    /// What it is, or gives.
    pub note: String,
    /// The moves that it would fight with, and its potency.
    pub moves: (Vec<Arc<Move>>, f64),
    /// What else the search reads.
    pub keywords: String,
    pub warning: Option<&'static str>,
    pub verdict: Result<Fitting, Refusal>,
    /// The list shows the highest first.
    pub merit: i64,
    /// For a pick that cannot be undone: the verb of the question that comes first, and its warning.
    pub loss: Option<(&'static str, String)>,
    pub intent: Intent,
}

/// `done` runs once the server has agreed to a pick.
#[component]
pub fn Picker(
    gear: GearView,
    #[prop(into)] title: String,
    choices: Memo<Vec<Choice>>,
    anchor: &'static str,
    /// Said when there is no candidate.
    nothing: &'static str,
    #[prop(optional, into)] done: Option<Callback<()>>,
) -> impl IntoView {
    let (search, most) = (RwSignal::new(String::new()), RwSignal::new(PAGE));
    let found = Memo::new(move |_| {
        let query = Query::new(&search.read());
        let matches = |choice: &&Choice| {
            query.is_in(&format!("{} {} {}", choice.looks.name, choice.note, choice.keywords))
        };
        choices.with(|choices| choices.iter().filter(matches).cloned().collect::<Vec<_>>())
    });
    let regarded = RwSignal::new(None);
    let candidate = Memo::new(move |_| {
        let uid = regarded.get()?;
        found.read().iter().find(|choice| choice.uid == uid)?.verdict.clone().ok()
    });
    let rows = move || {
        found.with(|found| {
            found
                .iter()
                .take(most.get())
                .map(|choice| row(gear, choice.clone(), anchor, done, regarded))
                .collect_view()
        })
    };
    let remark = move || {
        found.read().is_empty().then(|| if choices.read().is_empty() { nothing } else { "Nothing matches." })
    };
    let more = move || {
        (found.read().len() > most.get()).then(
            || view! { <Button on_press=move || most.update(|most| *most += PAGE)>"Show more"</Button> },
        )
    };
    view! {
        <header class="pick-heading">
            <h3>{title}</h3>
            <input type="search" placeholder="Name, effect or status" aria-label="Search" on:input=move |event| search.set(event_target_value(&event)) />
        </header>
        <div class="pick-list">{rows}{more}<p class="eq-remark">{remark}</p></div>
        <OddsShift candidate />
    }
}

fn row(
    gear: GearView,
    choice: Choice,
    anchor: &'static str,
    done: Option<Callback<()>>,
    regarded: RwSignal<Option<Uid>>,
) -> AnyView {
    let game = gear.game;
    let Choice {
        uid,
        looks: Looks { name, tile, grade },
        note,
        moves: (moves, potency),
        warning,
        verdict,
        loss,
        intent,
        ..
    } = choice;
    let moves = (!moves.is_empty()).then(|| view! { <span class="chips">{moves.iter().map(|known| move_chip(known, potency)).collect_view()}</span> });
    let objection = verdict.as_ref().err().map(Refusal::to_string);
    let is_refused = verdict.is_err();
    let outcome = match verdict {
        Ok(fitting) => changes_view(&changes(fitting)),
        Err(refusal) => view! { <b class="loss">{refusal.to_string()}</b> }.into_any(),
    };
    let title = format!("Use {name}?");
    let take = move |intent: Intent| {
        game.act_then(intent, move |_| {
            if let Some(done) = done {
                done.try_run(());
            }
        });
    };
    let press = move |_| match (&objection, loss.clone(), intent.clone()) {
        (Some(reason), ..) => game.shell.notify(reason),
        (None, None, intent) => take(intent),
        (None, Some((verb, loss)), intent) => {
            gear.confirm(title.clone(), move || loss.clone(), verb, move || take(intent.clone()));
        }
    };
    view! {
        <button
            type="button"
            class=format!("pick {}", grade.map(grade_class).unwrap_or_default())
            data-anchor=anchor
            data-uid=uid.0
            data-explains=""
            aria-disabled=is_refused.then_some("true")
            on:click=press
            on:pointerenter=move |_| regarded.set(Some(uid))
            on:focus=move |_| regarded.set(Some(uid))
        >
            <Tile src=tile grade />
            <span class="pick-about"><strong class="graded haloed">{name}</strong><span>{note}</span>{moves}<em>{warning}</em></span>
            {outcome}
        </button>
    }
    .into_any()
}
