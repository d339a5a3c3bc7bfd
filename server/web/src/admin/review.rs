//! The codex review: a verdict and a note on every entry.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, State};
use axum::http::Uri;
use axum::response::{Redirect, Response};
use engine::codex::Codex;
use engine::units::{Stage, word_enum};
use leptos::prelude::*;
use service::Admin;
use store::Review;
use tokio::task::spawn_blocking;

use super::entries::{Entry, Kind, entries};
use super::forms::post;
use super::{AdminState, badge, feedback, sheets};
use crate::cells;
use crate::codex_site::rating_summary;
use crate::kit::cards::{cluster, written};
use crate::kit::parts::{
    any_or, filters, hidden, input, link, note, options, panel, select, table, text, textarea,
};
use crate::kit::{Page, PageResult, Params};

pub const PATH: &str = "/admin/review";
const FILTERS: [&str; 3] = ["kind", "status", "q"];
const LONGEST_NOTE: usize = 1000;
const PAGE: usize = 100;
const BACK: &str = "back";

word_enum! {
    /// Changed is never stored: it is Approved or Redo, of something that is no longer the same.
    Status { Pending = "pending", Approved = "approved", Redo = "redo", Changed = "changed" }
}

/// Where one of [`entries`] stands.
struct ReviewState {
    key: String,
    kind: Kind,
    name: String,
    status: Status,
    note: String,
}

impl ReviewState {
    fn passes(&self, query: &Params) -> bool {
        query.choice("kind").is_none_or(|kind: Kind| kind == self.kind)
            && query.choice("status").is_none_or(|status: Status| status == self.status)
            && query.finds([self.name.as_str(), &self.key, &self.note])
    }

    fn path(&self, query: &Params) -> String {
        format!("{PATH}/{}{}", self.key, query.keeping(&FILTERS))
    }
}

/// In the order of [`entries`].
async fn standings(state: &AdminState, codex: &Arc<Codex>) -> PageResult<Vec<ReviewState>> {
    let (mut reviews, codex, assets) =
        (state.game.store().reviews().await?, Arc::clone(codex), Arc::clone(&state.assets));
    let standings = spawn_blocking(move || {
        let standing = |entry: Entry| {
            let (key, review) = (entry.key(), reviews.remove(&entry.key()));
            let status = review.as_ref().map_or(Status::Pending, |review| match review.status.parse() {
                Ok(Status::Approved | Status::Redo)
                    if review.fingerprint != entry.fingerprint(&codex, &assets) =>
                {
                    Status::Changed
                }
                stored => stored.unwrap_or(Status::Pending),
            });
            let note = review.map(|review| review.note).unwrap_or_default();
            ReviewState { key, kind: entry.kind(), name: entry.name(&codex), status, note }
        };
        entries(&codex).into_iter().map(standing).collect()
    });
    standings.await.map_err(Page::failure)
}

pub async fn list(State(state): State<AdminState>, query: Params) -> PageResult {
    let codex = state.game.codex();
    let standings = standings(&state, &codex).await?;
    let shown: Vec<_> =
        standings.iter().zip(entries(&codex)).filter(|(standing, _)| standing.passes(&query)).collect();
    let from: usize = query.choice("from").unwrap_or(0);
    let rows = shown.iter().skip(from).take(PAGE).map(|(standing, entry)| {
        let name = view! { <a class="named" href=standing.path(&query)>{entry.thumb(&codex)}{standing.name.clone()}</a> };
        cells![name, text(&standing.key), badge(standing.status.word()), written(&standing.note)]
    });
    let fields = filters(vec![
        select("Kind", "kind", any_or(options(Kind::ALL)), query.get("kind")),
        select("Status", "status", any_or(options(Status::ALL)), query.get("status")),
        input("Name, ID or note", "q", 80, query.get("q")),
    ]);
    let earlier = from.checked_sub(PAGE).map(|from| link(query.with("from", from), "Earlier"));
    let further = from
        .checked_add(PAGE)
        .filter(|&next| next < shown.len())
        .map(|next| link(query.with("from", next), "Further"));
    let body = vec![
        fields,
        note(format!("{} of {} entries", shown.len(), standings.len())),
        table(["Entry", "ID", "Status", "Note"], rows),
        cluster(earlier.into_iter().chain(further).chain([link("/admin/review.csv", "Download as CSV")])),
    ];
    Ok(super::page(
        PATH,
        "Codex review",
        vec![panel("Progress", progress(&standings)), panel("", body.into_any())],
    ))
}

fn progress(standings: &[ReviewState]) -> AnyView {
    let row = |kind: Option<Kind>| {
        let all = || standings.iter().filter(move |standing| kind.is_none_or(|kind| kind == standing.kind));
        let count = |status| all().filter(|standing| standing.status == status).count();
        let word = kind.map_or("", Kind::word);
        let counts = Status::ALL
            .iter()
            .map(|&status| link(format!("{PATH}?kind={word}&status={status}"), count(status)));
        let bar = view! { <progress max=all().count() value=count(Status::Approved) aria-label="Approved"></progress> };
        let name = link(format!("{PATH}?kind={word}"), kind.map_or("all", Kind::word));
        std::iter::once(name).chain(counts).chain([bar.into_any()]).collect()
    };
    let kinds = Kind::ALL.iter().copied().map(Some).chain([None]);
    table(["Kind", "Pending", "Approved", "Redo", "Changed", "Done"], kinds.map(row))
}

fn position(standings: &[ReviewState], key: &str) -> PageResult<usize> {
    standings
        .iter()
        .position(|standing| standing.key.eq_ignore_ascii_case(key))
        .ok_or_else(|| Page::not_found("entry"))
}

/// Past the last entry that the filters let through lies the list.
fn onward<'a>(mut rest: impl Iterator<Item = &'a ReviewState>, query: &Params) -> String {
    let next = rest.find(|standing| standing.passes(query));
    next.map_or_else(|| format!("{PATH}{}", query.keeping(&FILTERS)), |next| next.path(query))
}

pub async fn page(State(state): State<AdminState>, Path(key): Path<String>, query: Params) -> PageResult {
    let codex = state.game.codex();
    let standings = standings(&state, &codex).await?;
    let at = position(&standings, &key)?;
    let (standing, entry) = (&standings[at], entries(&codex)[at]);
    let ratings = match entry {
        Entry::Form(_, form) => state.game.store().ratings(Some(form.id)).await?,
        _ => Vec::new(),
    };
    let (judged, assets) = (Arc::clone(&codex), Arc::clone(&state.assets));
    let fingerprint = spawn_blocking(move || entries(&judged)[at].fingerprint(&judged, &assets))
        .await
        .map_err(Page::failure)?;

    let verdict = |status: Status, key: &'static str, label: &'static str| {
        view! { <button class="plate button" name="verdict" value=status.word() aria-keyshortcuts=key>{label}<kbd>{key}</kbd></button> }
            .into_any()
    };
    let step = |way: &'static str, key: &'static str, label: &'static str| {
        view! { <button class="plate button" name="step" value=way aria-keyshortcuts=key>{label}<kbd>{key}</kbd></button> }
            .into_any()
    };
    let form = vec![
        hidden("fingerprint", fingerprint),
        textarea("Note", "note", LONGEST_NOTE, &standing.note),
        verdict(Status::Approved, "A", "Approve"),
        verdict(Status::Redo, "R", "Redo"),
        verdict(Status::Pending, "U", "Pending"),
        step(BACK, "P", "Previous"),
        step("on", "N", "Next"),
    ];
    let of_kind = || standings.iter().filter(|other| other.kind == standing.kind);
    let approved = of_kind().filter(|other| other.status == Status::Approved).count();
    let count = note(format!("{} · {approved} of {} of its kind approved", standing.key, of_kind().count()));
    let version = query.choice("version").unwrap_or(Stage::MAX);
    let versions = Stage::all()
        .map(|other| if other == version { text(other) } else { link(query.with("version", other), other) });
    let verdicts = vec![cluster([badge(standing.status.word()), count]), post(&standing.path(&query), form)];
    let mut parts = vec![entry.view(&codex, version, cluster(versions), verdicts.into_any())];
    if !ratings.is_empty() {
        parts.push(panel(
            "Players say",
            vec![rating_summary(&ratings), feedback::stream(&codex, &ratings)].into_any(),
        ));
    }
    Ok(super::page(PATH, standing.name.clone(), parts))
}

/// The verdict is of the entry as the page showed it, so one that changed meanwhile shows as changed.
pub async fn judge(
    State(state): State<AdminState>,
    Extension(admin): Extension<Admin>,
    Path(key): Path<String>,
    uri: Uri,
    fields: Params,
) -> PageResult<Redirect> {
    let standings = standings(&state, &state.game.codex()).await?;
    let at = position(&standings, &key)?;
    let (subject, note) = (standings[at].key.clone(), fields.text("note", LONGEST_NOTE)?);
    let review = if fields.get("step").is_empty() {
        let status = fields.required::<Status>("verdict")?.to_string();
        Some(Review { subject, status, note, fingerprint: fields.text("fingerprint", 64)? })
    } else if note != standings[at].note {
        // Stepping on keeps the note, and leaves the verdict as it was given.
        let (status, fingerprint) = match state.game.store().reviews().await?.remove(&subject) {
            Some(given) => (given.status, given.fingerprint),
            None => (Status::Pending.to_string(), String::new()),
        };
        Some(Review { subject, status, note, fingerprint })
    } else {
        None
    };
    if let Some(review) = review {
        let detail = format!("{}: {}. {}", review.subject, review.status, review.note);
        state
            .game
            .admin_log
            .write(state.game.admin_log.entry(&admin, "review", None, detail.trim_end()), review)
            .await?;
    }
    let query = Params::of(&uri);
    Ok(Redirect::to(&match fields.get("step") {
        BACK => onward(standings[..at].iter().rev(), &query),
        _ => onward(standings[at + 1..].iter(), &query),
    }))
}

pub async fn sheet(State(state): State<AdminState>) -> PageResult<Response> {
    let rows = standings(&state, &state.game.codex()).await?.into_iter();
    let rows = rows.map(|ReviewState { key, kind, name, status, note }| {
        [key, kind.to_string(), name, status.to_string(), note]
    });
    sheets::csv("review.csv", ["ID", "Kind", "Name", "Status", "Note"], rows)
}
