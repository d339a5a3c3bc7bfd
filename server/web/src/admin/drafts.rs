//! A change to the tables, before it is live.

use std::collections::BTreeMap;

use axum::Extension;
use axum::extract::{Path, State};
use axum::http::{StatusCode, Uri};
use axum::response::Redirect;
use doors::display::format::{percent, plural};
use engine::codex::{CellChange, Codex, Fault, Faults};
use engine::units::Stage;
use leptos::prelude::*;
use service::admin::simulation::{FLOOR_BATTLES, LINE_BATTLES, TRIAL_DAYS, WinRates};
use service::admin::{Proposal, PublishFault};
use service::{Admin, Game};
use store::Draft;
use telemetry::figures::points;

use super::forms::{Refused, post};
use super::tables::PATH;
use super::{AdminState, impact, notice};
use crate::cells;
use crate::kit::cards::{boss_link, form_link, written};
use crate::kit::parts::{columns, link, note, panel, table, text, textarea};
use crate::kit::{Page, PageResult, Params};

const MOST_ROWS: usize = 2000;
const LONGEST_NOTE: usize = 300;

async fn find(game: &Game, id: &str) -> PageResult<Draft> {
    let id = id.parse().map_err(|_| Page::not_found("draft"))?;
    game.store().draft(id).await?.ok_or_else(|| Page::not_found("draft"))
}

pub async fn page(State(state): State<AdminState>, Path(id): Path<String>, query: Params) -> PageResult {
    show(&state, &id, &query, Refused::default()).await
}

async fn show(
    AdminState { game, simulator, .. }: &AdminState,
    id: &str,
    query: &Params,
    refused: Refused<'_>,
) -> PageResult {
    let Draft { based_on, overrides } = find(game, id).await?;
    let Proposal { live, next, changes: cells } = game.publishing.propose_overrides(overrides).await?;
    let stopped = |fault: PublishFault| {
        let parts = vec![
            notice("bad", fault.to_string()),
            panel("Changed cells", changes(&cells)),
            link(PATH, "Back to the tables"),
        ];
        Ok(super::page(PATH, "This cannot be published", parts))
    };
    let next = match next {
        _ if live.number != based_on => return stopped(PublishFault::Outdated),
        Err(faults) => return Ok(faulty(&faults, &cells)),
        Ok(_) if cells.is_empty() && live.set_aside.is_none() => return stopped(PublishFault::Unchanged),
        Ok(next) => next,
    };
    let impact = game.publishing.impact(&live, &next.codex).await?;
    if !impact.orphans.is_empty() {
        return stopped(PublishFault::Orphans(impact.orphans));
    }
    // A rollback is meant to undo.
    let back_to = query.choice::<u32>("back_to");
    let undoable = if back_to.is_none() { game.store().publications().await? } else { Vec::new() };
    let rates = async { anyhow::Ok((simulator.run(&live.codex).await?, simulator.run(&next.codex).await?)) };
    let effect = match rates.await {
        Ok((before, after)) => effect(&next.codex, &before, &after),
        Err(error) => notice("bad", format!("The simulation could not be run: {error}")),
    };

    let why = back_to.map(|number| format!("Back to edition {number}.")).unwrap_or_default();
    let form = vec![
        textarea(
            "Why, and which hypothesis it serves",
            "note",
            LONGEST_NOTE,
            refused.typed("note").unwrap_or(&why),
        ),
        impact::consent(&impact),
        view! { <button class="plate button primary">"Publish"</button> }.into_any(),
    ];
    let publish = vec![
        refused.notice(),
        post(&format!("/admin/drafts/{id}{}", query.keeping(&["back_to"])), form),
        note(
            "Battles under way end on the tables that they began with. Each open game reloads between battles.",
        ),
    ];
    let parts = vec![
        impact::verdict(&impact, cells.len()),
        impact::reversals(&cells, &undoable),
        panel("Changed cells", changes(&cells)),
        effect,
        panel(&format!("Publish as edition {}", next.number), publish.into_any()),
    ];
    Ok(super::page(PATH, "Before it goes live", parts))
}

pub fn faulty(faults: &Faults, cells: &[CellChange]) -> Page {
    let row = |Fault { file, row, column, reason }: &Fault| {
        cells![text(file), row.map(text), column.as_ref().map(text), written(reason)]
    };
    let cut = (faults.unlisted > 0).then(|| note(format!("These are the first {}.", faults.listed.len())));
    let mut parts = vec![
        notice(
            "bad",
            format!("The tables would have {}. Nothing has changed.", plural(faults.count(), "fault")),
        ),
        panel(
            "Faults",
            cells![
                table(["File", "Row", "Column", "Fault"], faults.listed.iter().map(row)),
                cut,
                link(PATH, "Upload again")
            ]
            .into_any(),
        ),
    ];
    parts.extend((!cells.is_empty()).then(|| panel("Changed cells", changes(cells))));
    super::page(PATH, "This cannot be published", parts)
}

pub fn changes(changes: &[CellChange]) -> AnyView {
    capped(["File", "Row", "Column", "Old", "New"], changes, |CellChange { file, row, column, old, new }| {
        cells![
            text(file),
            text(row),
            text(column),
            view! { <del>{old.clone()}</del> },
            view! { <ins>{new.clone()}</ins> }
        ]
    })
}

pub fn capped<T, const N: usize>(
    headings: [&str; N],
    items: &[T],
    row: impl Fn(&T) -> Vec<AnyView>,
) -> AnyView {
    let cut = (items.len() > MOST_ROWS)
        .then(|| note(format!("These are the first {MOST_ROWS} of {}.", items.len())));
    cells![table(headings, items.iter().take(MOST_ROWS).map(row)), cut].into_any()
}

fn effect(codex: &Codex, before: &WinRates, after: &WinRates) -> AnyView {
    let lines = moved("Line", &before.lines, &after.lines, |&id| {
        codex.roster.form(id.form(Stage::MAX)).map_or_else(|| text(id), form_link)
    });
    let floors = moved("Floor", &before.floors, &after.floors, |&floor| match codex.boss(floor) {
        Some(boss) => cells![format!("{floor}: "), boss_link(codex, boss)].into_any(),
        None => text(floor),
    });
    let about_lines = note(format!(
        "{LINE_BATTLES} even fights for each line, with the same mates, foes and seeds before and after."
    ));
    let about_floors = note(format!(
        "{FLOOR_BATTLES} battles at each den and below it, by the party with which the bot first got there."
    ));
    let runs = moved("Run", &before.runs, &after.runs, |id| {
        text(codex.run_mode(id).map_or(id, |mode| &mode.row.name))
    });
    let about_runs = note(format!(
        "{TRIAL_DAYS} Daily Trials with random picks, and each gauntlet that the bot has grown into, all on autoplay."
    ));
    columns(vec![
        panel("Simulated win rates of lines", vec![lines, about_lines].into_any()),
        panel("Simulated win rates on floors", vec![floors, about_floors].into_any()),
        panel("Simulated clears of runs", vec![runs, about_runs].into_any()),
    ])
}

/// The rates that differ, the farthest moved first.
fn moved<K: Ord>(
    heading: &str,
    before: &BTreeMap<K, f64>,
    after: &BTreeMap<K, f64>,
    name: impl Fn(&K) -> AnyView,
) -> AnyView {
    let pairs = after.iter().filter_map(|(key, &after)| Some((key, *before.get(key)?, after)));
    let mut pairs: Vec<_> = pairs.filter(|(_, before, after)| before != after).collect();
    if pairs.is_empty() {
        return view! { <p>"None of them moves."</p> }.into_any();
    }
    pairs.sort_by(|one, other| (other.2 - other.1).abs().total_cmp(&(one.2 - one.1).abs()));
    let rows = pairs.into_iter().map(|(key, before, after)| {
        cells![name(key), percent(before), percent(after), points(after - before)]
    });
    table([heading, "Live", "Draft", "Change"], rows)
}

pub async fn publish(
    State(state): State<AdminState>,
    Extension(admin): Extension<Admin>,
    Path(id): Path<String>,
    uri: Uri,
    fields: Params,
) -> PageResult<Redirect> {
    let (draft, note) = (find(&state.game, &id).await?, fields.text("note", LONGEST_NOTE)?);
    let accepted: Vec<_> = fields.get(impact::ACCEPT).split(impact::BETWEEN_RISKS).collect();
    match state.game.publishing.publish(&admin, draft, note, &accepted).await {
        Ok(number) => Ok(Redirect::to(&format!("/admin/editions/{number}"))),
        Err(PublishFault::Store(error)) => Err(error.into()),
        // The draft's page says what stands in its way now.
        Err(fault) => {
            let page =
                show(&state, &id, &Params::of(&uri), Refused::new(&fault.to_string(), &fields)).await?;
            Err(page.with_status(StatusCode::CONFLICT))
        }
    }
}
