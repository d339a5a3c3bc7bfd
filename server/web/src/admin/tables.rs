//! The codex's tables and editions: download, upload and roll back.

use std::sync::Arc;

use axum::Extension;
use axum::extract::multipart::{MultipartError, MultipartRejection};
use axum::extract::{Multipart, Path, State};
use axum::http::StatusCode;
use axum::response::{Redirect, Response};
use engine::codex::Codex;
use leptos::prelude::*;
use service::editions::Edition;
use service::{Admin, Game};
use store::{Draft, Overrides, Publication};
use telemetry::dates::date_and_time;

use super::forms::{Refused, action, or_again, post};
use super::{badge, drafts, notice, sheets};
use crate::cells;
use crate::kit::cards::{cluster, written};
use crate::kit::parts::{facts, link, note, options, panel, select, submit, table, text};
use crate::kit::{FormResult, Page, PageResult, Params, unusable};

pub const PATH: &str = "/admin/tables";

pub async fn page(State(game): State<Arc<Game>>) -> PageResult {
    show(&game, Refused::default()).await
}

async fn show(game: &Game, refused: Refused<'_>) -> PageResult {
    let (publications, live) = (game.store().publications().await?, game.core.editions.live());
    let mut files = live.codex.files.clone();
    files.sort_by_key(|file| file.to_lowercase());
    let downloads = files.iter().map(|file| {
        let edited = live.overrides.contains_key(*file).then(|| badge("edited"));
        view! { <li>{link(format!("{PATH}/{file}"), file)}" "{edited}</li> }
    });
    let by_name = std::iter::once((String::new(), "By the file's name".to_owned())).chain(options(&files));
    let upload = view! {
        {refused.notice()}
        <form class="fields" method="post" action=action(PATH) enctype="multipart/form-data">
            {select("Table", "table", by_name.collect(), "")}
            <label>"Edited CSV"<input type="file" name="file" accept=".csv,.tsv,.txt" multiple required /></label>
            {submit("Check it")}
        </form>
        {note("Nothing goes live yet: the next page shows faults, changed cells and simulated win rates. Tables that must change together go up together.")}
    };
    let editions = publications.iter().map(|Publication { number, at, admin, note, levers }| {
        let page = link(format!("/admin/editions/{number}"), format_args!("Edition {number}"));
        cells![
            page,
            date_and_time(*at),
            text(admin),
            written(note),
            text(levers.len()),
            state(&live, *number)
        ]
    });
    let own = cells!["Edition 0", "–", "–", "The server's own tables", "–", state(&live, 0)];
    let parts = vec![
        set_aside(&live),
        panel("Upload", upload.into_any()),
        panel(
            "Editions",
            table(["Edition", "When (UTC)", "Admin", "Why", "Cells", "State"], editions.chain([own])),
        ),
        panel("Download", view! { <ul class="files">{downloads.collect_view()}</ul> }.into_any()),
    ];
    Ok(super::page(PATH, "Tables", parts))
}

fn state(live: &Edition, number: u32) -> AnyView {
    match live.set_aside {
        _ if number != live.number => {
            post(&format!("/admin/editions/{number}"), vec![submit("Roll back to it")])
        }
        Some(_) => badge("does not load"),
        None => badge("live"),
    }
}

pub fn set_aside(live: &Edition) -> AnyView {
    let words = |faults| {
        format!(
            "The game is read-only, because this server cannot load edition {}. Under Tables, upload a mended \
             table or roll back to an edition that loads. Its faults:\n{faults}",
            live.number
        )
    };
    live.set_aside.as_ref().map(|faults| notice("bad", words(faults))).into_any()
}

/// The live table, or with `?edition=` one that the edition replaced.
pub async fn download(
    State(game): State<Arc<Game>>,
    Path(file): Path<String>,
    query: Params,
) -> PageResult<Response> {
    let text = match query.choice("edition") {
        Some(number) => {
            game.store().overrides(number).await?.and_then(|mut overrides| overrides.remove(&file))
        }
        None => game.core.editions.live().published().text(&file).map(str::to_owned),
    };
    Ok(sheets::attachment(&file, &text.ok_or_else(|| Page::not_found("table"))?))
}

async fn overrides(game: &Game, number: &str) -> PageResult<(u32, Overrides)> {
    let number = number.parse().map_err(|_| Page::not_found("edition"))?;
    Ok((number, game.store().overrides(number).await?.ok_or_else(|| Page::not_found("edition"))?))
}

pub async fn edition(State(game): State<Arc<Game>>, Path(number): Path<String>) -> PageResult {
    let (number, overrides) = overrides(&game, &number).await?;
    let published =
        game.store().publications().await?.into_iter().find(|published| published.number == number);
    let published = published.ok_or_else(|| Page::not_found("edition"))?;
    let files = overrides.keys().map(|file| link(format!("{PATH}/{file}?edition={number}"), file));
    let summary = facts([
        ("State", state(&game.core.editions.live(), number)),
        ("Published", text(format_args!("{} UTC, by {}", date_and_time(published.at), published.admin))),
        ("Why", written(&published.note)),
        ("Edited tables", if overrides.is_empty() { text("None") } else { cluster(files) }),
    ]);
    let parts = vec![panel("", summary), panel("Levers moved", drafts::changes(&published.levers))];
    Ok(super::page(PATH, format!("Edition {number}"), parts))
}

/// An old edition passes the same checks as an upload, since players may own what it lacks.
pub async fn roll_back(
    State(game): State<Arc<Game>>,
    Extension(admin): Extension<Admin>,
    Path(number): Path<String>,
) -> PageResult<Redirect> {
    let (number, overrides) = overrides(&game, &number).await?;
    let draft = Draft { based_on: game.store().edition_number().await?, overrides };
    let id = game.publishing.keep_draft(&admin, draft, &format!("Back to edition {number}")).await?;
    Ok(Redirect::to(&format!("/admin/drafts/{id}?back_to={number}")))
}

pub async fn upload(
    State(game): State<Arc<Game>>,
    Extension(admin): Extension<Admin>,
    form: Result<Multipart, MultipartRejection>,
) -> PageResult<Redirect> {
    let form = form.map_err(|refusal| Page::refusal(refusal.status(), refusal.body_text()))?;
    let files = read_files(&game.codex(), form).await;
    let files = or_again(files, &Params::default(), async |refused| show(&game, refused).await).await?;
    let names: Vec<_> = files.iter().map(|(name, _)| *name).collect();
    let proposal = game.publishing.propose_upload(files).await?;
    match &proposal.next {
        Ok(next) => {
            let draft = Draft { based_on: proposal.live.number, overrides: next.overrides.clone() };
            Ok(Redirect::to(&format!(
                "/admin/drafts/{}",
                game.publishing.keep_draft(&admin, draft, &names.join(", ")).await?
            )))
        }
        Err(faults) => {
            Err(drafts::faulty(faults, &proposal.changes).with_status(StatusCode::UNPROCESSABLE_ENTITY))
        }
    }
}

async fn read_files(codex: &Codex, mut form: Multipart) -> FormResult<Vec<(&'static str, Vec<u8>)>> {
    let unreadable = |error: MultipartError| {
        Page::refusal(error.status(), format_args!("The upload was not read: {}.", error.body_text()))
    };
    let (mut chosen, mut uploads) = (String::new(), Vec::new());
    while let Some(field) = form.next_field().await.map_err(unreadable)? {
        match (field.name(), field.file_name().map(str::to_owned)) {
            (Some("table"), _) => chosen = field.text().await.map_err(unreadable)?,
            (_, Some(name)) if !name.is_empty() => {
                uploads.push((name, field.bytes().await.map_err(unreadable)?.to_vec()));
            }
            _ => {}
        }
    }
    let mut files = Vec::new();
    for (name, bytes) in uploads {
        let name = if chosen.is_empty() { &name } else { &chosen };
        let table = table_named(codex, name).ok_or_else(|| {
            unusable(format_args!("No table is called {name}. Choose its table beside the file."))
        })?;
        if files.iter().any(|(other, _)| *other == table) {
            return Err(unusable(format_args!("Two of the files are for {table}.")));
        }
        files.push((table, bytes));
    }
    if files.is_empty() { Err(unusable("Choose a file to upload.")) } else { Ok(files) }
}

/// Browsers and spreadsheets add to a file's name: `moves (1).csv`, `Copy of moves - Sheet1.csv`.
fn table_named(codex: &Codex, name: &str) -> Option<&'static str> {
    let name = name.to_lowercase();
    let named = codex
        .files
        .iter()
        .copied()
        .filter(|file| name.contains(file.to_lowercase().trim_end_matches(".csv")));
    named.max_by_key(|file| file.len())
}
