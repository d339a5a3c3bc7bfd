//! Finding an account.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::State;
use engine::account::Account;
use leptos::prelude::*;
use service::Game;
use service::audit::audit;
use store::{AccountId, StoreError};
use telemetry::dates::date;

use super::badge;
use crate::cells;
use crate::kit::cards::cluster;
use crate::kit::parts::{filters, input, link, note, panel, table, text};
use crate::kit::{PageResult, Params};

pub const PATH: &str = "/admin/players";
const MOST_SHOWN: usize = 50;

pub fn account_path(id: AccountId) -> String {
    format!("{PATH}/{id}")
}

pub fn account_link(id: AccountId) -> AnyView {
    link(account_path(id), format_args!("#{id}"))
}

pub async fn page(State(game): State<Arc<Game>>, query: Params) -> PageResult {
    let moderation_state = game.moderation.state();
    let (mut found, mut flags): (_, BTreeMap<_, _>) = match (query.get("show"), query.get("q")) {
        ("sanctioned", _) => {
            (Vec::new(), moderation_state.sanctions.keys().map(|&id| (id, String::new())).collect())
        }
        ("unbalanced", _) => (Vec::new(), audit(game.store()).await?.differences.into_iter().collect()),
        (_, sought) => {
            let found = game.store().find_accounts(sought, MOST_SHOWN as i64).await?;
            let former = if sought.is_empty() {
                BTreeMap::new()
            } else {
                game.store().find_former_names(sought).await?
            };
            let former = former.into_iter().filter(|(id, _)| found.iter().all(|(other, _)| other != id));
            let flags = former.take(MOST_SHOWN).map(|(id, name)| (id, format!("Was {name}"))).collect();
            (found, flags)
        }
    };
    for &id in flags.keys() {
        found.extend(game.store().made_at(id).await?.map(|made| (id, made)));
    }
    let mut accounts = Vec::new();
    for (id, made) in found {
        let loaded = game.store().load(id).await;
        if let Err(StoreError::Damaged(_)) = loaded {
            flags.entry(id).or_insert_with(|| "Damaged".to_owned());
        }
        accounts.push((id, made, loaded.ok().and_then(|stored| stored.account)));
    }

    let codex = game.codex();
    let rows = accounts.iter().map(|(id, made, account)| {
        let figure = |figure: &dyn Fn(&Account) -> String| account.as_ref().map_or("–".into(), figure);
        cells![
            account_link(*id),
            link(account_path(*id), figure(&|account| account.hero.name.as_str().to_owned())),
            figure(&|account| account.hero.class.to_string()),
            figure(&|account| codex.account_progress(account.hero.xp).level.to_string()),
            figure(&|account| account.climb.best.to_string()),
            text(date(*made)),
            moderation_state.sanctions.get(id).map(|(sanction, _)| badge(sanction.word())),
            flags.get(id).cloned(),
        ]
    });
    let body = vec![
        filters(vec![input("Name or number", "q", 40, query.get("q"))]),
        cluster([
            link(format!("{PATH}?show=sanctioned"), "Accounts under a sanction"),
            link(format!("{PATH}?show=unbalanced"), "Accounts that differ from their ledgers"),
        ]),
        table(["Account", "Name", "Class", "Level", "Best floor", "Since", "Standing", "Flag"], rows),
        note(format!(
            "A search shows up to {MOST_SHOWN} accounts, the newest first, and then those whose copies have the name."
        )),
    ];
    Ok(super::page(PATH, "Players", vec![panel("", body.into_any())]))
}
