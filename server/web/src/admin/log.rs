//! The admin log.

use std::sync::Arc;

use axum::extract::State;
use axum::response::Response;
use leptos::prelude::*;
use service::Game;
use store::AdminLogEntry;
use telemetry::dates::date_and_time;

use super::players::account_link;
use super::{older, sheets};
use crate::cells;
use crate::kit::cards::{cluster, written};
use crate::kit::parts::{link, panel, table, text};
use crate::kit::{PageResult, Params};

pub const PATH: &str = "/admin/log";
const PAGE: usize = 100;

pub async fn page(State(game): State<Arc<Game>>, query: Params) -> PageResult {
    let log_entries =
        game.store().log_entries(None, query.choice("below").unwrap_or(i64::MAX), PAGE as i64).await?;
    let links = cluster([
        older(&query, log_entries.get(PAGE - 1).map(|&(id, _)| id)),
        link("/admin/log.csv", "Download as CSV"),
    ]);
    Ok(super::page(PATH, "Admin log", vec![panel("", vec![list(&log_entries), links].into_any())]))
}

pub fn list(log_entries: &[(i64, AdminLogEntry)]) -> AnyView {
    let rows = log_entries.iter().map(|(_, entry)| {
        cells![
            date_and_time(entry.at),
            text(&entry.admin),
            text(&entry.action),
            entry.subject.map(account_link),
            written(&entry.detail)
        ]
    });
    table(["When (UTC)", "Admin", "Deed", "Account", "Detail"], rows)
}

pub async fn sheet(State(game): State<Arc<Game>>) -> PageResult<Response> {
    let rows = game.store().log_entries(None, i64::MAX, i64::MAX).await?.into_iter().map(|(_, entry)| {
        let account = entry.subject.map(|account| account.to_string()).unwrap_or_default();
        [date_and_time(entry.at), entry.admin, entry.action, account, entry.detail]
    });
    sheets::csv("admin-log.csv", ["When", "Admin", "Deed", "Account", "Detail"], rows)
}
