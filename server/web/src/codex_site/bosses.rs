//! The bosses, as the engine fields them.

use std::sync::Arc;

use axum::extract::{Path, State};
use doors::display::art::{self, Size};
use doors::display::format::{count, percent};
use doors::display::looks::rarity_class;
use engine::codex::{Boss, Codex};
use engine::tower::boss_team;
use engine::units::{Floor, Rarity};
use leptos::prelude::*;
use service::Game;

use crate::cells;
use crate::kit::cards::{
    axis_bars, card, cluster, flavour, floor_link, form_link, gallery, grade_bars, grade_name, move_table,
    portrait, type_link,
};
use crate::kit::chart::{Bar, bars};
use crate::kit::parts::{columns, facts, panel, table, text};
use crate::kit::{Page, PageResult};

const PATH: &str = "/codex/bosses";

pub async fn list(State(game): State<Arc<Game>>) -> Page {
    let codex = game.codex();
    let cards = codex.bosses.iter().map(|Boss { row, .. }| {
        let picture = art::boss(&row.id, codex.is_apex(row.floor), Size::Full);
        card(
            format!("{PATH}/{}", row.floor),
            picture,
            row.name.clone(),
            format!("Floor {} · {}", row.floor, row.title),
        )
    });
    super::page(PATH, "Bosses", vec![gallery(cards)])
}

pub async fn page(State(game): State<Arc<Game>>, Path(floor): Path<String>) -> PageResult {
    let codex = game.codex();
    let boss = floor
        .parse()
        .ok()
        .and_then(|floor: Floor| codex.boss(floor))
        .ok_or_else(|| Page::not_found("boss"))?;
    let row = &boss.row;
    let picture = (art::boss(&row.id, codex.is_apex(row.floor), Size::Full), row.name.clone());
    let likeness = vec![portrait(art::scene(&codex, row.floor), vec![picture]), flavour(&row.description)];
    let moves = boss.moves.iter().map(|known| (&**known, "The start".to_owned()));
    let egg = |rarity: Rarity| {
        let share = boss.loot.egg[rarity].0 / boss.loot.egg.total();
        Bar::new(rarity, share, percent).coloured(rarity_class(rarity))
    };
    let parts = vec![
        columns(vec![panel("", likeness.into_any()), panel("", figures(&codex, boss))]),
        panel("Moves", move_table(codex.physics.potency(row.utility), moves)),
        columns(vec![
            panel("Grade of its piece", grade_bars(&codex.floors.drop_band(boss.loot.grade_floor).grades)),
            panel("Rarity of its egg", bars(1.0, Rarity::ALL.map(egg))),
        ]),
    ];
    Ok(super::page(PATH, format!("{}, {}", row.name, row.title), parts))
}

pub fn figures(codex: &Codex, boss: &Boss) -> AnyView {
    let row = &boss.row;
    let team = boss_team(codex, boss).into_iter().flat_map(|team| team.fighters.into_iter().zip(team.foes));
    let team = team.map(|(fighter, foe)| {
        let name =
            foe.form.and_then(|id| codex.roster.form(id)).map_or_else(|| text(&fighter.name), form_link);
        cells![
            name,
            text(fighter.level),
            count(fighter.max_hp),
            count(fighter.attack),
            count(fighter.defense)
        ]
    });
    let signature = row.signature_name.clone().zip(row.signature).map(|(name, signature)| {
        view! { <p><b>{format!("{name}. ")}</b>{signature.describe()}</p> }
    });
    cells![
        facts([
            ("Floor", floor_link(row.floor)),
            ("Types", cluster([Some(row.primary), row.secondary].into_iter().flatten().map(type_link))),
            ("Grade", grade_name(row.quality)),
        ]),
        axis_bars([
            ("Attack", row.attack),
            ("Defense", row.defense),
            ("Utility", row.utility),
            ("Speed", row.speed)
        ]),
        table(["Fighter", "Level", "HP", "Attack", "Defense"], team),
        signature,
    ]
    .into_any()
}
