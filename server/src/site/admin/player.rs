//! One account: what it holds, its ledger, and the forms that change it.

use std::sync::Arc;

use app::format::{count, signed};
use app::looks::{Looks, grade_class};
use axum::extract::{Path, State};
use engine::account::{Account, Name, Place, Thing};
use engine::codex::Codex;
use engine::units::{Currency, Grade, Time, Uid};
use leptos::prelude::*;

use super::players::PATH;
use super::{badge, log, notice, older};
use crate::cells;
use crate::game::{Game, Sanction};
use crate::site::cards::{grade_name, thumb, written};
use crate::site::parts::{
    any_or, columns, date, date_and_time, facts, filters, hidden, input, note, options, panel, post, select,
    submit, table, text,
};
use crate::site::{Page, PageResult, Params};
use crate::store::{AccountId, LedgerLine, StoreError};

pub const LONGEST_REASON: usize = 200;
const DOORS_A_PAGE: usize = 40;
const BOOKS: [(&str, &str); 3] = [("currency", "Currencies"), ("xp", "XP"), ("life", "Things")];

pub async fn find(game: &Game, id: &str) -> PageResult<(AccountId, Time)> {
    let id = AccountId(id.trim().parse().map_err(|_| Page::not_found("account"))?);
    Ok((id, game.store().made_at(id).await?.ok_or_else(|| Page::not_found("account"))?))
}

pub async fn page(State(game): State<Arc<Game>>, Path(id): Path<String>, query: Params) -> PageResult {
    let (id, made) = find(&game, &id).await?;
    let (account, damage) = match game.store().load(id).await {
        Err(StoreError::Damaged(damage)) => (None, Some(damage)),
        loaded => (loaded?.account, None),
    };
    let books = BOOKS.iter().find(|(book, _)| *book == query.get("book")).map_or("", |(book, _)| book);
    let below = query.choice("below").unwrap_or(i64::MAX);
    let lines = game.store().ledger_page(id, books, below, DOORS_A_PAGE as i64).await?;
    let kept = game.store().copies(id).await?;
    let deeds = game.store().deeds(Some(id), i64::MAX, 50).await?;

    let (codex, path) = (game.codex(), format!("{PATH}/{id}"));
    let sanction = game.edicts().sanctions.get(&id).cloned();
    let mut parts: Vec<_> = damage
        .map(|damage| notice("bad", format!("This account is damaged: {damage}.")))
        .into_iter()
        .collect();
    let known = [("Account", text(format_args!("#{id}"))), ("Since", text(date(made)))];
    let summary = facts(known.into_iter().chain(account.iter().flat_map(|account| summary(&codex, account))));
    parts.push(columns(vec![
        panel("Character", summary),
        panel("Standing", standing(&path, sanction, account.as_ref())),
    ]));
    if let Some(account) = &account {
        parts.push(panel("Grant or revoke", grants(&path)));
        parts.push(panel("Things", things(&codex, &path, account)));
    }
    parts.push(panel("Ledger", ledger(&codex, account.as_ref(), &lines, &query)));
    parts.push(panel("Copies", copies(&path, &kept, account.is_some())));
    parts.push(panel("What admins have done", log::list(&deeds)));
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

fn standing(path: &str, sanction: Option<(Sanction, String)>, account: Option<&Account>) -> AnyView {
    let current = sanction.map(|(sanction, reason)| {
        cells![
            badge(sanction.word()),
            written(&reason),
            post(path, vec![hidden("order", "pardon"), submit("Lift it")])
        ]
    });
    let sanction = vec![
        hidden("order", "sanction"),
        select("Make it", "sanction", options(Sanction::ALL), ""),
        input("Reason, shown to the player", "reason", LONGEST_REASON, ""),
        submit("Apply"),
    ];
    let rename = account.map(|account| {
        let name = input("Name", "name", *Name::LENGTH.end(), account.hero.name.as_str());
        post(path, vec![hidden("order", "rename"), name, submit("Rename")])
    });
    cells![
        current,
        post(path, sanction),
        note("All three leave the boards. A locked account can look and not play, and a banned one cannot look."),
        rename
    ]
    .into_any()
}

fn grants(path: &str) -> AnyView {
    let reason = || input("Why", "reason", LONGEST_REASON, "");
    let pay = vec![
        hidden("order", "pay"),
        select("Currency", "currency", options(Currency::ALL), ""),
        input("Amount; below 0 revokes", "amount", 17, ""),
        reason(),
        submit("Pay"),
    ];
    let give = vec![
        hidden("order", "give"),
        select("Kind", "kind", options(super::orders::Gift::ALL), ""),
        input("Name, ID or boss's floor", "what", 60, ""),
        select("Grade", "grade", options(Grade::ALL), ""),
        reason(),
        submit("Give"),
    ];
    vec![post(path, pay), post(path, give)].into_any()
}

fn copies(path: &str, kept: &[(i64, Time, String)], has_character: bool) -> AnyView {
    let rows = kept.iter().map(|(number, at, reason)| {
        let restore = post(path, vec![hidden("order", "restore"), hidden("copy", number), submit("Restore")]);
        cells![text(number), date_and_time(*at), written(reason), restore]
    });
    let forms = has_character.then(|| {
        let why = || input("Why", "reason", LONGEST_REASON, "");
        let confirm = input("Type WIPE", "confirm", super::orders::WIPE_WORD.len(), "");
        vec![
            post(path, vec![hidden("order", "copy"), why(), submit("Keep a copy")]),
            post(path, vec![hidden("order", "wipe"), why(), confirm, submit("Wipe")]),
        ]
    });
    let about = note("A wipe or a restore first keeps a copy. The latest ten are kept.");
    cells![table(["Copy", "Taken (UTC)", "Why", "Restore"], rows), forms, about].into_any()
}

fn things(codex: &Codex, path: &str, account: &Account) -> AnyView {
    let row = |thing: &Thing| {
        let Looks { name, tile, grade } = Looks::of(codex, &thing.kind);
        let name = view! { <span class="named">{thumb(tile, grade.map(grade_class).unwrap_or_default())}{name}</span> };
        let revoke = (!matches!(thing.place, Place::Party(_)))
            .then(|| post(path, vec![hidden("order", "take"), hidden("uid", thing.uid), submit("Revoke")]));
        cells![
            text(thing.uid),
            name,
            grade.map(grade_name),
            text(thing.kind.count()),
            place(thing.place),
            revoke
        ]
    };
    table(["Uid", "Thing", "Grade", "Count", "Place", "Revoke"], account.things.values().rev().map(row))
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

fn ledger(codex: &Codex, account: Option<&Account>, lines: &[LedgerLine], query: &Params) -> AnyView {
    let row = |line: &LedgerLine| {
        let uid = line.book.rsplit('/').next().and_then(|uid| uid.parse().ok()).map(Uid);
        let thing =
            uid.and_then(|uid| account?.things.get(&uid)).map(|thing| Looks::of(codex, &thing.kind).name);
        let book = thing.map_or_else(|| line.book.clone(), |name| format!("{} ({name})", line.book));
        cells![text(line.revision), date_and_time(line.at), text(&line.reason), book, signed(line.amount)]
    };
    let is_full = lines.chunk_by(|one, next| one.revision == next.revision).count() == DOORS_A_PAGE;
    let books = BOOKS.map(|(book, name)| (book.to_owned(), name.to_owned()));
    vec![
        filters(vec![select("Books", "book", any_or(books.into()), query.get("book"))]),
        table(["Revision", "When (UTC)", "Door", "Book", "Amount"], lines.iter().map(row)),
        older(query, lines.last().filter(|_| is_full).map(|line| line.revision)),
    ]
    .into_any()
}
