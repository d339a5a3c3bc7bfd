//! The state of the game, and the switches that cover all of it.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::response::Redirect;
use doors::display::format::plural;
use leptos::prelude::*;
use service::{Admin, Game, address_prefix};
use store::{Mode, ModerationChange};

use super::forms::{Question, Refused, or_again, post};
use super::{badge, players, reports, tables};
use crate::kit::parts::{columns, facts, hidden, input, link, note, options, panel, select, submit, text};
use crate::kit::{FormResult, PageResult, Params};

pub async fn page(State(game): State<Arc<Game>>, Extension(admin): Extension<Admin>) -> PageResult {
    show(&game, &admin, Refused::default()).await
}

async fn show(game: &Game, admin: &Admin, refused: Refused<'_>) -> PageResult {
    let (characters, reports) =
        (game.store().character_count().await?, game.store().bug_report_counts().await?);
    let unread = reports.iter().find(|(status, _)| status == "new").map_or(0, |&(_, count)| count);
    let (edition, moderation_state) = (game.core.editions.live(), game.moderation.state());
    let is_held = edition.set_aside.is_some() && !moderation_state.is_closed();
    let state = facts([
        ("The game is", badge(if is_held { Mode::ReadOnly } else { moderation_state.mode }.word())),
        ("Characters", link(players::PATH, characters)),
        (
            "Under a sanction",
            link(format!("{}?show=sanctioned", players::PATH), moderation_state.sanctions.len()),
        ),
        ("New reports", link(format!("{}?status=new", reports::PATH), unread)),
        ("Codex", link(tables::PATH, format_args!("Edition {}, {}", edition.number, edition.codex.digest()))),
        ("Version", text(env!("CARGO_PKG_VERSION"))),
    ]);
    let mode = vec![
        post(
            "/admin/mode",
            vec![
                select("Mode", "mode", options(Mode::ALL), moderation_state.mode.word()),
                submit("Set mode"),
            ],
        ),
        note(
            "Slow holds each change back for a second. Read-only lets players look, and closed does not. Open pages wait, and carry on by themselves.",
        ),
    ];
    let sent = |field| refused.when(|fields| fields.all(field).next().is_some());
    let (days, address) = (sent("days"), sent("address"));
    let retention = vec![
        days.notice(),
        post(
            "/admin/retention",
            vec![
                input(
                    "Days",
                    "days",
                    5,
                    days.typed("days").unwrap_or(&moderation_state.telemetry_days.to_string()),
                ),
                submit("Set retention"),
            ],
        ),
        note("Older telemetry is erased within moments. 0 erases it all, and keeps no more."),
    ];
    let blocks = moderation_state.blocks.iter().map(|address| {
        let lift =
            post("/admin/blocks", vec![hidden("address", address), hidden("lift", "yes"), submit("Lift")]);
        (address, lift)
    });
    let blocks = vec![
        address.notice(),
        post(
            "/admin/blocks",
            vec![
                input("IP address", "address", 45, address.typed("address").unwrap_or_default()),
                submit("Block"),
            ],
        ),
        note("Every door refuses a blocked address. For IPv6 that is its whole /64."),
        facts(blocks),
    ];
    let session = vec![
        note(format!("The log names you {}. A session lasts {} hours.", admin.name, Admin::SESSION_HOURS)),
        post("/admin/sign-out", vec![submit("Sign out")]),
        post("/admin/sign-out", vec![hidden("who", "everyone"), submit("Sign every admin out")]),
    ];
    let parts = vec![
        tables::set_aside(&edition),
        columns(vec![panel("The game", state), panel("Mode", mode.into_any())]),
        columns(vec![
            panel("Telemetry retention", retention.into_any()),
            panel("Your session", session.into_any()),
        ]),
        panel("Traffic blocks", blocks.into_any()),
    ];
    Ok(super::page("", "Admin", parts))
}

pub async fn set_mode(
    State(game): State<Arc<Game>>,
    Extension(admin): Extension<Admin>,
    fields: Params,
) -> PageResult<Redirect> {
    let mode: Mode = fields.required("mode")?;
    let entry =
        game.admin_log.entry(&admin, "set mode", None, format!("{} → {mode}", game.moderation.state().mode));
    game.moderation.change(ModerationChange::Mode(mode), entry).await?;
    Ok(Redirect::to("/admin"))
}

pub async fn set_retention(
    State(game): State<Arc<Game>>,
    Extension(admin): Extension<Admin>,
    fields: Params,
) -> PageResult<Redirect> {
    or_again(retain(&game, &admin, &fields).await, &fields, async |refused| {
        show(&game, &admin, refused).await
    })
    .await
}

async fn retain(game: &Game, admin: &Admin, fields: &Params) -> FormResult<Redirect> {
    let days: u16 = fields.typed("days", "Write the days in digits alone, from 0 to 65535.")?;
    let before = game.moderation.state().telemetry_days;
    if days < before {
        game.analytics.flush(true).await?;
        let players =
            game.store().count_recorded_before(game.core.days_ago(days.into()).plus_millis(1)).await?;
        let (title, erased) = match days {
            0 => ("Keep no telemetry?".to_owned(), "All of it".to_owned()),
            _ => (format!("Keep only {}?", plural(days, "day")), "What is older".to_owned()),
        };
        let words = format!(
            "{erased} is erased for good: now that is records of {}. To keep a copy, run `herumon export` first.",
            plural(players, "player")
        );
        Question { title, words, verb: "Erase it", path: "/admin/retention" }.ask(fields)?;
    }
    let entry = game.admin_log.entry(admin, "set retention", None, format!("{before} → {days} days"));
    game.moderation.change(ModerationChange::TelemetryDays(days), entry).await?;
    Ok(Redirect::to("/admin"))
}

pub async fn set_block(
    State(game): State<Arc<Game>>,
    Extension(admin): Extension<Admin>,
    fields: Params,
) -> PageResult<Redirect> {
    or_again(block(&game, &admin, &fields).await, &fields, async |refused| show(&game, &admin, refused).await)
        .await
}

async fn block(game: &Game, admin: &Admin, fields: &Params) -> FormResult<Redirect> {
    let address: IpAddr =
        fields.typed("address", "Write one IP address, such as 203.0.113.7 or 2001:db8::1.")?;
    let address = address_prefix(address.to_canonical());
    let (entry, change) = match fields.get("lift") {
        "" => ("block", ModerationChange::Block(address)),
        _ => ("lift block", ModerationChange::Unblock(address)),
    };
    game.moderation.change(change, game.admin_log.entry(admin, entry, None, address)).await?;
    Ok(Redirect::to("/admin"))
}
