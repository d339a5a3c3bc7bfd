//! Finding an account.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::State;
use engine::account::Account;
use leptos::prelude::*;

use super::badge;
use crate::audit::audit;
use crate::cells;
use crate::game::Game;
use crate::site::cards::cluster;
use crate::site::parts::{date, filters, input, link, note, panel, table, text};
use crate::site::{PageResult, Params};
use crate::store::AccountId;

pub const PATH: &str = "/admin/players";
const MOST_SHOWN: usize = 50;

pub fn account_link(id: AccountId) -> AnyView {
    link(format!("{PATH}/{id}"), format_args!("#{id}"))
}

pub async fn page(State(game): State<Arc<Game>>, query: Params) -> PageResult {
    let edicts = game.edicts();
    let mut found = Vec::new();
    let flagged = match query.get("show") {
        "sanctioned" => Some(edicts.sanctions.keys().map(|&id| (id, String::new())).collect()),
        "unbalanced" => Some(audit(game.store()).await?.differences),
        _ => None,
    };
    let flagged: Option<BTreeMap<AccountId, String>> =
        flagged.map(|flags: Vec<_>| flags.into_iter().collect());
    match &flagged {
        None => found = game.store().find_accounts(query.get("q"), MOST_SHOWN as i64).await?,
        Some(flagged) => {
            for &id in flagged.keys() {
                found.extend(game.store().made_at(id).await?.map(|made| (id, made)));
            }
        }
    }
    let mut accounts = Vec::new();
    for (id, made) in found {
        // A damaged account is listed too, and its own page says what is wrong.
        accounts.push((id, made, game.store().load(id).await.ok().and_then(|stored| stored.account)));
    }

    let codex = game.codex();
    let rows = accounts.iter().map(|(id, made, account)| {
        let figure = |figure: &dyn Fn(&Account) -> String| account.as_ref().map_or("–".into(), figure);
        cells![
            account_link(*id),
            link(format!("{PATH}/{id}"), figure(&|account| account.hero.name.as_str().to_owned())),
            figure(&|account| account.hero.class.to_string()),
            figure(&|account| codex.account_progress(account.hero.xp).level.to_string()),
            figure(&|account| account.climb.best.to_string()),
            text(date(*made)),
            edicts.sanctions.get(id).map(|(sanction, _)| badge(sanction.word())),
            flagged.as_ref().and_then(|flagged| flagged.get(id)).cloned(),
        ]
    });
    let body = vec![
        filters(vec![input("Name or number", "q", 40, query.get("q"))]),
        cluster([
            link(format!("{PATH}?show=sanctioned"), "Accounts under a sanction"),
            link(format!("{PATH}?show=unbalanced"), "Accounts that differ from their ledgers"),
        ]),
        table(["Account", "Name", "Class", "Level", "Best floor", "Since", "Standing", "Flag"], rows),
        note(format!("A search shows up to {MOST_SHOWN} accounts, the newest first.")),
    ];
    Ok(super::page(PATH, "Players", vec![panel("", body.into_any())]))
}
