//! `/account/*`: Export My Data and Download My History.

use std::sync::Arc;

use anyhow::Result;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures::future::ready;
use futures::{StreamExt, TryStreamExt, stream};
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
        "data.json" => (JSON, everything(&game, id).await.map_err(Page::failure)?),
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

async fn everything(game: &Game, id: AccountId) -> Result<Body> {
    game.analytics.flush(true).await?;
    let save = game.store().load(id).await?.account;
    let held = game.store().owned_rows(&game.core.row_owner(id)).await?;
    Ok(serde_json::to_vec_pretty(&json!({"exported_at": timestamp(game.now()), "save": save, "held": held}))?
        .into())
}

#[derive(Clone, Copy)]
enum Format {
    Json,
    Csv,
}

/// Months of autoplay are millions of rows, so they are sent a page at a time.
fn history(game: Arc<Game>, id: AccountId, format: Format) -> Body {
    let start = (LedgerReader::new(game.codex()), None::<Cursor>);
    let pages = stream::try_unfold(start, move |(mut reader, place)| {
        let game = Arc::clone(&game);
        async move {
            let movements = game.store().movements_after(id, place.unwrap_or_default()).await?;
            let Some(last) = movements.last().map(|movement| movement.place) else { return Ok(None) };
            let events = movements.into_iter().map(|movement| reader.read(movement));
            let page = format.page(events, place.is_none())?;
            anyhow::Ok(Some((page, (reader, Some(last)))))
        }
    });
    let [head, foot] = format.covers().map(|cover| stream::once(ready(Ok(Vec::from(cover)))));
    let whole = head.chain(pages).chain(foot);
    Body::from_stream(whole.inspect_err(|error| tracing::error!("a history was cut short: {error}")))
}

impl Format {
    fn covers(self) -> [&'static str; 2] {
        match self {
            Self::Json => ["[", "\n]\n"],
            Self::Csv => ["source,time,what,amount,detail\n", ""],
        }
    }

    fn page(self, events: impl Iterator<Item = Event>, is_first: bool) -> Result<Vec<u8>> {
        let mut page = Vec::new();
        match self {
            Self::Json => {
                for (index, event) in events.enumerate() {
                    page.extend(if is_first && index == 0 { "\n" } else { ",\n" }.bytes());
                    serde_json::to_writer(&mut page, &event)?;
                }
            }
            Self::Csv => {
                let mut sheet = csv::WriterBuilder::new().has_headers(false).from_writer(&mut page);
                for event in events {
                    sheet.serialize(Event { what: inert(event.what), ..event })?;
                }
                sheet.flush()?;
            }
        }
        Ok(page)
    }
}

/// A spreadsheet would run a name from an edited codex that begins like a formula.
fn inert(cell: String) -> String {
    if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{cell}") } else { cell }
}
