//! The state of the game, and the switches that cover all of it.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::response::Redirect;
use leptos::prelude::*;

use super::{badge, players, reports, tables};
use crate::game::{Admin, Game, Mode, household};
use crate::site::parts::{
    columns, facts, hidden, input, link, note, options, panel, post, select, submit, text,
};
use crate::site::{PageResult, Params};
use crate::store::Edict;

pub async fn page(State(game): State<Arc<Game>>, Extension(admin): Extension<Admin>) -> PageResult {
    let (characters, reports) =
        (game.store().character_count().await?, game.store().bug_report_counts().await?);
    let unread = reports.iter().find(|(status, _)| status == "new").map_or(0, |&(_, count)| count);
    let (edition, edicts) = (game.edition(), game.edicts());
    let state = facts([
        ("The game is", badge(edicts.mode.word())),
        ("Characters", link(players::PATH, characters)),
        ("Under a sanction", link(format!("{}?show=sanctioned", players::PATH), edicts.sanctions.len())),
        ("New reports", link(format!("{}?status=new", reports::PATH), unread)),
        ("Codex", link(tables::PATH, format_args!("Edition {}, {}", edition.number, edition.codex.digest()))),
        ("Version", text(env!("CARGO_PKG_VERSION"))),
    ]);
    let mode = vec![
        post(
            "/admin/mode",
            vec![select("Mode", "mode", options(Mode::ALL), edicts.mode.word()), submit("Set mode")],
        ),
        note(
            "Slow holds each change back for a second. Read-only lets players look, and closed does not. Open pages wait, and carry on by themselves.",
        ),
    ];
    let retention = vec![
        post(
            "/admin/retention",
            vec![input("Days", "days", 5, &edicts.telemetry_days.to_string()), submit("Set retention")],
        ),
        note("Older telemetry is erased within moments. 0 erases it all, and keeps no more."),
    ];
    let blocks = edicts.blocks.iter().map(|address| {
        let lift =
            post("/admin/blocks", vec![hidden("address", address), hidden("lift", "yes"), submit("Lift")]);
        (address, lift)
    });
    let blocks = vec![
        post("/admin/blocks", vec![input("IP address", "address", 45, ""), submit("Block")]),
        note("Every door refuses a blocked address. For IPv6 that is its whole /64."),
        facts(blocks),
    ];
    let session = vec![
        note(format!("The log names you {}. A session lasts {} hours.", admin.0, Admin::SESSION_HOURS)),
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
    let deed = game.deed(&admin, "set mode", None, format!("{} → {mode}", game.edicts().mode));
    game.proclaim(Edict::Mode(mode), deed).await?;
    Ok(Redirect::to("/admin"))
}

pub async fn set_retention(
    State(game): State<Arc<Game>>,
    Extension(admin): Extension<Admin>,
    fields: Params,
) -> PageResult<Redirect> {
    let days: u16 = fields.required("days")?;
    let deed =
        game.deed(&admin, "set retention", None, format!("{} → {days} days", game.edicts().telemetry_days));
    game.proclaim(Edict::TelemetryDays(days), deed).await?;
    Ok(Redirect::to("/admin"))
}

pub async fn set_block(
    State(game): State<Arc<Game>>,
    Extension(admin): Extension<Admin>,
    fields: Params,
) -> PageResult<Redirect> {
    let address = household(fields.required::<IpAddr>("address")?.to_canonical());
    let (deed, edict) = match fields.get("lift") {
        "" => ("block", Edict::Block(address)),
        _ => ("lift block", Edict::Unblock(address)),
    };
    game.proclaim(edict, game.deed(&admin, deed, None, address)).await?;
    Ok(Redirect::to("/admin"))
}
