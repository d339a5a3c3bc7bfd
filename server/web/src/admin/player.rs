//! One account: what it holds and its ledger.

use std::sync::Arc;

use axum::extract::{Path, State};
use doors::display::format::{count, signed};
use doors::display::looks::{Looks, grade_class};
use engine::account::{Account, Place, Thing};
use engine::codex::Codex;
use engine::units::{Currency, Time, Uid};
use leptos::prelude::*;
use service::Game;
use store::{AccountId, Movement, StoreError};
use telemetry::dates::{date, date_and_time};

use super::action_forms::Forms;
use super::actions::Order;
use super::forms::Refused;
use super::players::{PATH, account_path};
use super::{log, notice, older};
use crate::cells;
use crate::kit::cards::{grade_name, thumb};
use crate::kit::parts::{any_or, columns, facts, filters, panel, select, table, text};
use crate::kit::{Page, PageResult, Params};

const DOORS_A_PAGE: usize = 40;
const BOOKS: [(&str, &str); 3] = [("currency", "Currencies"), ("xp", "XP"), ("life", "Things")];

pub async fn find(game: &Game, id: &str) -> PageResult<(AccountId, Time)> {
    let id = AccountId(id.trim().parse().map_err(|_| Page::not_found("account"))?);
    Ok((id, game.store().made_at(id).await?.ok_or_else(|| Page::not_found("account"))?))
}

pub async fn page(State(game): State<Arc<Game>>, Path(id): Path<String>, query: Params) -> PageResult {
    let (id, made) = find(&game, &id).await?;
    show(&game, id, made, &query, Refused::default()).await
}

pub async fn show(
    game: &Game,
    id: AccountId,
    made: Time,
    query: &Params,
    refused: Refused<'_>,
) -> PageResult {
    let (account, damage) = match game.store().load(id).await {
        Err(StoreError::Damaged(damage)) => (None, Some(damage)),
        loaded => (loaded?.account, None),
    };
    let repairs = game.account_admin.repairs(id).await.map_err(Page::failure)?;
    let books = BOOKS.iter().find(|(book, _)| *book == query.get("book")).map_or("", |(book, _)| book);
    let below = query.choice("below").unwrap_or(i64::MAX);
    let lines = game.store().ledger_page(id, books, below, DOORS_A_PAGE).await?;
    let kept = game.store().copies(id).await?;
    let log_entries = game.store().log_entries(Some(id), i64::MAX, 50).await?;

    let (codex, path) = (game.codex(), account_path(id));
    let forms = Forms { path: &path, refused };
    let has_records = account.is_some() || damage.is_some();
    // A refusal is shown at its form, if the page has that form.
    let is_formless = |fields: &Params| match fields.choice("order") {
        Some(Order::Pay | Order::Give | Order::Take) => account.is_none(),
        Some(Order::Mend) | None => true,
        Some(_) => false,
    };
    let mut parts = vec![refused.when(is_formless).notice()];
    parts.extend(damage.map(|damage| notice("bad", format!("This account is damaged: {damage}."))));
    parts.extend((!repairs.is_empty()).then(|| panel("Mend", forms.mend(&repairs))));
    let known = [("Account", text(format_args!("#{id}"))), ("Since", text(date(made)))];
    let summary = facts(known.into_iter().chain(account.iter().flat_map(|account| summary(&codex, account))));
    parts.push(columns(vec![
        panel("Character", summary),
        panel("Standing", forms.standing(game.moderation.state().sanctions.get(&id), account.as_ref())),
    ]));
    if let Some(account) = &account {
        parts.push(panel("Grant or revoke", forms.grants()));
        parts.push(panel("Things", things(&codex, forms, account)));
    }
    parts.push(panel("Ledger", ledger(&codex, account.as_ref(), &lines, query)));
    parts.push(panel("Copies", forms.copies(&kept, has_records)));
    parts.push(panel("What admins have done", log::list(&log_entries)));
    let title = account.map_or(format!("Account {id}"), |account| account.hero.name.as_str().to_owned());
    Ok(super::page(PATH, title, parts))
}

fn summary(codex: &Codex, account: &Account) -> Vec<(&'static str, AnyView)> {
    let level = codex.account_progress(account.hero.xp).level;
    let climb = [
        ("Class", text(format_args!("{}, account level {level}", account.hero.class))),
        ("Floor", text(format_args!("{}, best {}", account.climb.number(), account.climb.best))),
        ("Battles", text(count(account.climb.battles))),
    ];
    let wallet =
        Currency::ALL.map(|currency| (currency.word(), text(count(account.wallet.balance(currency)))));
    climb.into_iter().chain(wallet).collect()
}

fn things(codex: &Codex, forms: Forms, account: &Account) -> AnyView {
    let row = |thing: &Thing| {
        let Looks { name, tile, grade } = Looks::of(codex, &thing.kind);
        let name = view! { <span class="named">{thumb(tile, grade.map(grade_class).unwrap_or_default())}{name}</span> };
        let revoke = (!matches!(thing.place, Place::Party(_))).then(|| forms.revoke(thing.uid));
        cells![
            text(thing.uid),
            name,
            grade.map(grade_name),
            text(thing.kind.count()),
            place(thing.place),
            revoke
        ]
    };
    let rows = account.things.values().rev().map(row);
    vec![
        forms.refused(&[Order::Take]).notice(),
        table(["Uid", "Thing", "Grade", "Count", "Place", "Revoke"], rows),
    ]
    .into_any()
}

fn place(place: Place) -> String {
    match place {
        Place::Bag => "Bag".to_owned(),
        Place::Held { .. } => "Waiting for room".to_owned(),
        Place::Party(_) => "Party".to_owned(),
        Place::Pen(pen, _) => format!("Pen {pen}"),
        Place::Worn(_) | Place::Tag(_) => "Equipped".to_owned(),
        Place::Socket(host) | Place::Soul(host) => format!("On uid {host}"),
    }
}

fn ledger(codex: &Codex, account: Option<&Account>, lines: &[Movement], query: &Params) -> AnyView {
    let row = |line: &Movement| {
        let uid = line.book.rsplit('/').next().and_then(|uid| uid.parse().ok()).map(Uid);
        let thing =
            uid.and_then(|uid| account?.things.get(&uid)).map(|thing| Looks::of(codex, &thing.kind).name);
        let book = thing.map_or_else(|| line.book.clone(), |name| format!("{} ({name})", line.book));
        cells![
            text(line.place.revision),
            date_and_time(line.time),
            text(&line.reason),
            book,
            signed(line.amount)
        ]
    };
    let is_full =
        lines.chunk_by(|one, next| one.place.revision == next.place.revision).count() == DOORS_A_PAGE;
    let books = BOOKS.map(|(book, name)| (book.to_owned(), name.to_owned()));
    vec![
        filters(vec![select("Books", "book", any_or(books.into()), query.get("book"))]),
        table(["Revision", "When (UTC)", "Door", "Book", "Amount"], lines.iter().map(row)),
        older(query, lines.last().filter(|_| is_full).map(|line| line.place.revision)),
    ]
    .into_any()
}
