//! The admin log.

use std::sync::Arc;

use axum::extract::State;
use axum::response::Response;
use leptos::prelude::*;

use super::players::account_link;
use super::{older, sheets};
use crate::cells;
use crate::game::Game;
use crate::site::cards::{cluster, written};
use crate::site::parts::{date_and_time, link, panel, table, text};
use crate::site::{PageResult, Params};
use crate::store::Deed;

pub const PATH: &str = "/admin/log";
const PAGE: usize = 100;

pub async fn page(State(game): State<Arc<Game>>, query: Params) -> PageResult {
    let deeds = game.store().deeds(None, query.choice("below").unwrap_or(i64::MAX), PAGE as i64).await?;
    let links = cluster([
        older(&query, deeds.get(PAGE - 1).map(|&(id, _)| id)),
        link("/admin/log.csv", "Download as CSV"),
    ]);
    Ok(super::page(PATH, "Admin log", vec![panel("", vec![list(&deeds), links].into_any())]))
}

pub fn list(deeds: &[(i64, Deed)]) -> AnyView {
    let rows = deeds.iter().map(|(_, deed)| {
        cells![
            date_and_time(deed.at),
            text(&deed.admin),
            text(&deed.deed),
            deed.subject.map(account_link),
            written(&deed.detail)
        ]
    });
    table(["When (UTC)", "Admin", "Deed", "Account", "Detail"], rows)
}

pub async fn sheet(State(game): State<Arc<Game>>) -> PageResult<Response> {
    let rows = game.store().deeds(None, i64::MAX, i64::MAX).await?.into_iter().map(|(_, deed)| {
        let account = deed.subject.map(|account| account.to_string()).unwrap_or_default();
        [date_and_time(deed.at), deed.admin, deed.deed, account, deed.detail]
    });
    sheets::csv("admin-log.csv", ["When", "Admin", "Deed", "Account", "Detail"], rows)
}
