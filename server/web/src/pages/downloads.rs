//! `/account/*`: Export My Data and Download My History.

use std::sync::Arc;

use anyhow::Result;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use engine::units::Time;
use futures::future::ready;
use futures::{Stream, StreamExt, TryStreamExt, stream};
use serde::Serialize;
use serde_json::json;
use service::Game;
use service::history::{Event, LedgerReader};
use store::{AccountId, Cursor};
use telemetry::dates::timestamp;

use crate::cookies::session;
use crate::kit::{Page, PageResult};

pub const ROUTE: &str = "/account/{file}";

const JSON: &str = "application/json";

pub async fn serve(
    State(game): State<Arc<Game>>,
    Path(file): Path<String>,
    headers: HeaderMap,
) -> PageResult<Response> {
    let stranger = || Page::refusal(StatusCode::UNAUTHORIZED, "You are not signed in.");
    let id = session(&game, &headers).await?.ok_or_else(stranger)?.account;
    game.limits.admit_download(id).map_err(|error| Page::refusal(StatusCode::TOO_MANY_REQUESTS, error))?;
    let (media_type, body) = match file.as_str() {
        "data.json" => (JSON, everything(game, id).await.map_err(Page::failure)?),
        "history.json" => (JSON, history(game, id, Format::Json)),
        "history.csv" => ("text/csv; charset=utf-8", history(game, id, Format::Csv)),
        _ => return Err(Page::not_found("download")),
    };
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_DISPOSITION, &format!("attachment; filename=\"herumon-{file}\"")),
        (header::CACHE_CONTROL, "no-store"),
    ];
    Ok((headers, body).into_response())
}

/// The telemetry comes last and a page at a time, since months of autoplay are hundreds of megabytes.
async fn everything(game: Arc<Game>, id: AccountId) -> Result<Body> {
    game.analytics.flush(true).await?;
    let save = json!(game.store().load(id).await?.account);
    let held = game.store().owned_rows(game.core.row_owner(id)).await?;
    let tables: String = held.iter().map(|(table, rows)| format!("\"{table}\": {rows:#},\n")).collect();
    let now = json!(timestamp(game.now()));
    let head =
        format!("{{\"exported_at\": {now},\n\"save\": {save:#},\n\"held\": {{\n{tables}\"telemetry\": [");
    let pages = stream::try_unfold(None, move |place: Option<i64>| {
        let game = Arc::clone(&game);
        async move {
            let player = game.analytics.player_id(id);
            let rows = game.store().telemetry_after(&player, place.unwrap_or_default(), Time(0)).await?;
            let Some(last) = rows.last().map(|row| row.id) else { return Ok(None) };
            Ok(Some((json_items(rows.into_iter(), place.is_none())?, Some(last))))
        }
    });
    Ok(between_covers([&head, "\n]}}\n"], pages))
}

/// Part of a JSON list, an item to a line.
fn json_items(items: impl Iterator<Item = impl Serialize>, is_first: bool) -> Result<Vec<u8>> {
    let mut page = Vec::new();
    for (index, item) in items.enumerate() {
        page.extend(if is_first && index == 0 { "\n" } else { ",\n" }.bytes());
        serde_json::to_writer(&mut page, &item)?;
    }
    Ok(page)
}

fn between_covers(covers: [&str; 2], pages: impl Stream<Item = Result<Vec<u8>>> + Send + 'static) -> Body {
    let [head, foot] = covers.map(|cover| stream::once(ready(Ok(Vec::from(cover)))));
    let whole = head.chain(pages).chain(foot);
    Body::from_stream(whole.inspect_err(|error| tracing::error!("a download was cut short: {error}")))
}

#[derive(Clone, Copy)]
enum Format {
    Json,
    Csv,
}

/// Months of autoplay are millions of rows, so they are sent a page at a time.
fn history(game: Arc<Game>, id: AccountId, format: Format) -> Body {
    let start = (LedgerReader::new(game.codex()), Cursor::default(), true);
    let pages = stream::try_unfold(start, move |(mut reader, place, is_first)| {
        let game = Arc::clone(&game);
        async move {
            let movements = game.store().movements_after(id, place).await?;
            let Some(last) = movements.last().map(|movement| movement.place) else { return Ok(None) };
            let page =
                format.page(movements.into_iter().filter_map(|movement| reader.read(movement)), is_first)?;
            let is_first = is_first && page.is_empty();
            anyhow::Ok(Some((page, (reader, last, is_first))))
        }
    });
    between_covers(format.covers(), pages)
}

impl Format {
    fn covers(self) -> [&'static str; 2] {
        match self {
            Self::Json => ["[", "\n]\n"],
            Self::Csv => ["source,time,what,amount,detail\n", ""],
        }
    }

    fn page(self, events: impl Iterator<Item = Event>, is_first: bool) -> Result<Vec<u8>> {
        match self {
            Self::Json => json_items(events, is_first),
            Self::Csv => {
                let mut sheet = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
                for event in events {
                    sheet.serialize(Event { what: inert(event.what), ..event })?;
                }
                Ok(sheet.into_inner()?)
            }
        }
    }
}

/// A spreadsheet would run a name from an edited codex that begins like a formula.
fn inert(cell: String) -> String {
    if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{cell}") } else { cell }
}
