//! The tower's floors.

use std::sync::Arc;

use axum::extract::{Path, State};
use doors::display::art;
use doors::display::format::{percent, plural};
use doors::display::looks::rarity_class;
use engine::codex::{Codex, FloorRow, Zone};
use engine::units::{Floor, Level, Rarity};
use leptos::prelude::*;
use service::Game;

use crate::cells;
use crate::kit::cards::{
    boss_link, cluster, coloured, flavour, floor_link, form_link, grade_bars, portrait, thumb, type_link,
};
use crate::kit::parts::{columns, facts, link, panel, table, text};
use crate::kit::{Page, PageResult};

const PATH: &str = "/codex/floors";

pub async fn list(State(game): State<Arc<Game>>) -> Page {
    let codex = game.codex();
    super::page(PATH, "Floors", codex.floors.zones().iter().map(|zone| zone_panel(&codex, zone)).collect())
}

fn zone_panel(codex: &Codex, zone: &Zone) -> AnyView {
    let row = |row: &FloorRow| {
        let wild_forms =
            engine::collection::wild_forms(codex, row.floor).filter_map(|id| codex.roster.form(id));
        let tiles = wild_forms.map(|form| {
            let tile = thumb(art::creature(form.id, false, art::Size::Tile), rarity_class(form.rarity));
            let path = format!("/codex/creatures/{}", form.id);
            view! { <a href=path title=form.name.clone() aria-label=form.name.clone()>{tile}</a> }.into_any()
        });
        let met = match codex.boss(row.floor) {
            Some(boss) => boss_link(codex, boss),
            None => view! { <span class="named">{tiles.collect_view()}</span> }.into_any(),
        };
        cells![text(row.floor), link(format!("{PATH}/{}", row.floor), &row.name), text(row.wins), met]
    };
    let rows = codex.floors.rows().iter().filter(|row| row.zone == zone.number).map(row);
    panel(
        &zone.name,
        vec![flavour(&zone.description), table(["Floor", "Name", "Wins", "Met here"], rows)].into_any(),
    )
}

pub async fn page(State(game): State<Arc<Game>>, Path(floor): Path<String>) -> PageResult {
    let floor: Floor = floor.parse().map_err(|_| Page::not_found("floor"))?;
    let codex = game.codex();
    let row = codex.floors.row(floor);
    let scene = vec![portrait(art::scene(&codex, floor), Vec::new()), flavour(&row.description)];
    let mut parts = vec![columns(vec![panel("", scene.into_any()), panel("", figures(&codex, row))])];
    if !row.is_boss {
        parts.push(panel("Creatures", wild_forms(&codex, floor)));
        parts.push(columns(vec![
            panel("Grades of wild creatures", grade_bars(&codex.floors.wild_band(floor).quality)),
            panel("Grades of dropped gear", grade_bars(&codex.floors.drop_band(floor).grades)),
        ]));
    }
    Ok(super::page(PATH, format!("Floor {floor}: {}", row.name), parts))
}

fn figures(codex: &Codex, row: &FloorRow) -> AnyView {
    let floor = row.floor;
    let met = match codex.boss(floor) {
        Some(boss) => ("Boss", boss_link(codex, boss)),
        None => ("Levels", text(levels(codex, floor))),
    };
    facts([
        ("Zone", text(&codex.floors.zone(floor).name)),
        ("Ground", text(row.theme)),
        met,
        ("Cleared by", text(plural(row.wins, "straight win"))),
        ("Drops of tier", text(floor.tier())),
        ("Next den", floor_link(codex.floors.next_boss(floor))),
        ("Neighbours", cluster(floor.previous().into_iter().chain(floor.next()).map(floor_link))),
    ])
}

fn levels(codex: &Codex, floor: Floor) -> String {
    if codex.is_apex(floor) {
        return Level::MAX.to_string();
    }
    let offsets = codex.floors.level_offsets.iter().filter(|row| row.weight > 0.0);
    let levels = offsets.map(|row| Level::clamped(i64::from(floor.get()) + i64::from(row.offset)));
    format!("{} to {}", levels.clone().min().unwrap_or(Level::MIN), levels.max().unwrap_or(Level::MIN))
}

fn wild_forms(codex: &Codex, floor: Floor) -> AnyView {
    let odds = codex.odds(floor);
    let rows = Rarity::ALL.into_iter().flat_map(|rarity| {
        let forms = &odds.wild_forms[rarity];
        forms.iter().filter_map(|&id| codex.roster.form(id)).map(move |form| {
            cells![
                form_link(form),
                cluster(form.type_list().map(type_link)),
                coloured(rarity_class(rarity), rarity),
                percent(odds.mix[rarity] / odds.mix.total() / forms.len() as f64),
                percent(odds.drop[rarity] * codex.rules.drop_scale),
                percent(odds.key[rarity]),
            ]
        })
    });
    table(["Creature", "Types", "Rarity", "Share", "Each drop, a kill", "Key, a kill"], rows)
}
