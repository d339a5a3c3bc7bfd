//! What a draft's page warns of: what players would lose, and what it would undo.

use std::collections::HashMap;

use doors::display::format::plural;
use engine::codex::CellChange;
use leptos::prelude::*;
use service::admin::{Impact, Losers};
use store::Publication;

use super::drafts::capped;
use super::notice;
use super::players::account_link;
use crate::cells;
use crate::kit::parts::{link, panel, table, text};

/// The field in which an admin agrees to the risks, which it lists with this between them.
pub const ACCEPT: &str = "accept";
pub const BETWEEN_RISKS: &str = ";";
const CELLS_NAMED: usize = 3;

pub fn verdict(impact: &Impact, cells: usize) -> AnyView {
    let changed = format!("{} would change.", plural(cells, "cell"));
    let losers = match impact.players {
        0 => None,
        players => Some(format!("{} would lose something.", plural(players, "player"))),
    };
    let unknown =
        "The live edition does not load, so what players had under it cannot be compared with this.";
    let warnings: Vec<_> =
        losers.as_deref().into_iter().chain(impact.is_uncertain.then_some(unknown)).collect();
    if warnings.is_empty() {
        let safe = "No faults, and no player loses a level, a move, a slot or the use of what they wear.";
        return notice("good", format!("{safe} {changed}"));
    }
    let rows = impact.losses.iter().map(|(loss, Losers { count, example: (account, instance) })| {
        cells![text(loss), text(count), cells![account_link(*account), format!(": {instance}")]]
    });
    let losses = (impact.players > 0)
        .then(|| panel("What players would lose", table(["They lose", "Players", "For one"], rows)));
    cells![notice("bad", format!("{} {changed}", warnings.join(" "))), losses].into_any()
}

/// The box to tick, if there is anything to agree to.
pub fn consent(impact: &Impact) -> AnyView {
    let risks: Vec<_> = impact.risks().collect();
    let words = match impact.players {
        0 => "Publish it, although what players lose cannot be told".to_owned(),
        players => format!("Publish it, although it takes from {}", plural(players, "player")),
    };
    let consent = (!risks.is_empty()).then(|| {
        view! {
            <label class="wide consent">
                <input type="checkbox" name=ACCEPT value=risks.join(BETWEEN_RISKS) required />{words}
            </label>
        }
    });
    consent.into_any()
}

/// An edit of a download from before an edition puts that edition's cells back, unasked.
pub fn reversals(cells: &[CellChange], publications: &[Publication]) -> AnyView {
    let place = |cell: &CellChange| (cell.file.clone(), cell.row.clone(), cell.column.clone());
    let mut undone = HashMap::new();
    // The newest come first, and are the ones named.
    for published in publications.iter().rev() {
        undone.extend(published.levers.iter().map(|lever| ((place(lever), &lever.old), published.number)));
    }
    let reversals: Vec<_> =
        cells.iter().filter_map(|cell| Some((cell, *undone.get(&(place(cell), &cell.new))?))).collect();
    if reversals.is_empty() {
        return ().into_any();
    }
    let named = reversals.iter().take(CELLS_NAMED).map(|(CellChange { file, row, column, .. }, edition)| {
        format!("{file}, {row}, {column} (edition {edition})")
    });
    let more = if reversals.len() > CELLS_NAMED { ", and more below" } else { "" };
    let warning = format!(
        "This undoes earlier changes to {}: {}{more}. If you edited an older download, download the table again.",
        plural(reversals.len(), "cell"),
        named.collect::<Vec<_>>().join("; ")
    );
    let rows =
        capped(["File", "Row", "Column", "Live", "Back to", "Changed in"], &reversals, |(cell, edition)| {
            let edition = link(format!("/admin/editions/{edition}"), format_args!("Edition {edition}"));
            cells![
                text(&cell.file),
                text(&cell.row),
                text(&cell.column),
                text(&cell.old),
                text(&cell.new),
                edition
            ]
        });
    vec![notice("bad", warning), panel("Cells that would go back", rows)].into_any()
}
