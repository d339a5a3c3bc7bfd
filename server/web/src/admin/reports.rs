//! Triage of bug reports.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::Uri;
use axum::response::{Redirect, Response};
use engine::units::word_enum;
use leptos::prelude::*;
use service::{Admin, Game};
use store::{MarkReport, ReportFilter, StoredReport};
use telemetry::dates::date_and_time;

use super::forms::post;
use super::players::account_link;
use super::{badge, older, sheets};
use crate::kit::cards::{cluster, written};
use crate::kit::parts::{any_or, filters, hidden, link, note, options, panel, select, submit, text};
use crate::kit::{Page, PageResult, Params};

pub const PATH: &str = "/admin/reports";
const PAGE: usize = 25;

word_enum! {
    Status { New = "new", Processed = "processed", Fixed = "fixed", WontFix = "won't fix" }
}

pub async fn page(State(game): State<Arc<Game>>, query: Params) -> PageResult {
    let filter = ReportFilter { status: query.get("status"), below: query.choice("below") };
    let reports = game.store().bug_reports(filter, PAGE as i64).await?;
    let counts = game.store().bug_report_counts().await?;
    let counted = Status::ALL.iter().map(|status| {
        let count = counts.iter().find(|(word, _)| word == status.word()).map_or(0, |&(_, count)| count);
        (status.to_string(), format!("{status} ({count})"))
    });
    let head = vec![
        filters(vec![select("Status", "status", any_or(counted.collect()), query.get("status"))]),
        link("/admin/reports.csv", "Download as CSV"),
    ];
    let mut parts = vec![panel("", head.into_any())];
    parts.extend(reports.iter().map(|report| card(report, &query)));
    parts.extend(reports.is_empty().then(|| panel("", note("There are no such reports."))));
    parts.push(older(&query, reports.get(PAGE - 1).map(|report| report.id)));
    Ok(super::page(PATH, "Reports", parts))
}

fn card(report: &StoredReport, query: &Params) -> AnyView {
    let status = report.status.parse().unwrap_or(Status::New);
    let sender = report.account.map_or_else(|| text("an erased account"), account_link);
    let mark = vec![
        hidden("report", report.id),
        select("Mark as", "mark", options(Status::ALL), status.word()),
        submit("Mark"),
    ];
    let body = view! {
        {cluster([badge(status.word()), text(format_args!("{}, {} UTC, from", report.kind, date_and_time(report.at))), sender])}
        {written(&report.text)}
        <details><summary>"Game state, notices, errors and build"</summary><pre>{report.attached.clone()}</pre></details>
        {post(&format!("{PATH}{}", query.keeping(&["status", "below"])), mark)}
    };
    panel(&format!("{}. {}", report.id, report.title), body.into_any())
}

pub async fn mark(
    State(game): State<Arc<Game>>,
    Extension(admin): Extension<Admin>,
    uri: Uri,
    fields: Params,
) -> PageResult<Redirect> {
    let (id, status): (i64, Status) = (fields.required("report")?, fields.required("mark")?);
    let found =
        game.store().bug_reports(ReportFilter { below: id.checked_add(1), ..Default::default() }, 1).await?;
    let report = found.first().filter(|report| report.id == id).ok_or_else(|| Page::not_found("report"))?;
    let entry = game.admin_log.entry(
        &admin,
        "mark report",
        None,
        format!("Report {id}: {} → {status}", report.status),
    );
    game.admin_log.write(entry, MarkReport(id, status.word())).await?;
    Ok(Redirect::to(&format!("{PATH}{}", Params::of(&uri).keeping(&["status", "below"]))))
}

pub async fn sheet(State(game): State<Arc<Game>>) -> PageResult<Response> {
    let rows = game.store().bug_reports(ReportFilter::default(), i64::MAX).await?.into_iter().map(|report| {
        let account = report.account.map(|account| account.to_string()).unwrap_or_default();
        [
            report.id.to_string(),
            date_and_time(report.at),
            account,
            report.kind,
            report.status,
            report.title,
            report.text,
        ]
    });
    sheets::csv("reports.csv", ["Report", "When", "Account", "Kind", "Status", "Title", "Text"], rows)
}
