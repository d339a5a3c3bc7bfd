//! `/codex`: the public reference. Every figure is the live codex's, or the engine's from it.

mod bosses;
mod classes;
mod creature;
mod creatures;
mod floors;
mod items;
mod rating;
mod runs;
mod tables;
mod types;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::routing::get;
pub(super) use bosses::figures as boss_figures;
pub(super) use creature::figures as form_figures;
use doors::display::art::{self, Size};
use doors::display::format::plural;
use engine::units::{Currency, Floor, Level, LineId, Stage, Type};
pub(super) use items::figures as item_figures;
use leptos::prelude::*;
pub(super) use rating::summary as rating_summary;
pub(super) use runs::{figures as run_figures, relic_name};
use service::Game;

use crate::kit::cards::{card, gallery};
use crate::kit::parts::note;
use crate::kit::{Menu, Page};

pub fn routes() -> Router<Arc<Game>> {
    Router::new()
        .route("/codex", get(index))
        .route("/codex/", get(index))
        .route("/codex/creatures", get(creatures::list))
        .route("/codex/creatures/{id}", get(creature::page))
        .route("/codex/creatures/{id}/rating", get(creature::back_to_rating).post(creature::rate))
        .route("/codex/floors", get(floors::list))
        .route("/codex/floors/{floor}", get(floors::page))
        .route("/codex/types", get(types::list))
        .route("/codex/types/{name}", get(types::page))
        .route("/codex/bosses", get(bosses::list))
        .route("/codex/bosses/{floor}", get(bosses::page))
        .route("/codex/classes", get(classes::list))
        .route("/codex/classes/{id}", get(classes::page))
        .route("/codex/items", get(items::list))
        .route("/codex/items/{id}", get(items::page))
        .route("/codex/runs", get(runs::page))
        .route("/codex/xp", get(tables::xp))
        .route("/codex/drops", get(tables::drops))
        .route("/codex/grading", get(tables::grading))
        .route("/codex/{*unknown}", get(async || Page::not_found("page in the codex")))
}

fn page(section: &'static str, title: impl Into<String>, parts: Vec<AnyView>) -> Page {
    Page::new(title, parts.into_any()).under(&Menu::PUBLIC, section)
}

async fn index(State(game): State<Arc<Game>>) -> Page {
    let codex = game.codex();
    let (lines, bases) = (codex.roster.lines(), codex.catalog.bases());
    let creature = |line: Option<LineId>| {
        art::creature(line.unwrap_or(LineId::FIRST).form(Stage::MAX), false, Size::Full)
    };
    let boss = codex.bosses.first().map(|boss| art::boss(&boss.row.id, false, Size::Full));
    let class = codex.classes.first().map(|class| art::class(class.id, Stage::MAX, Size::Full));
    let count = |count: usize, noun| plural(count as u64, noun);
    let sections = [
        ("creatures", "Creatures", creature(None), count(lines.len() * Stage::COUNT, "form")),
        ("floors", "Floors", art::token("key"), count(Floor::COUNT, "floor")),
        ("types", "Types", creature(lines.last().map(|line| line.id)), count(Type::COUNT, "type")),
        ("bosses", "Bosses", boss.unwrap_or_default(), count(codex.bosses.len(), "den")),
        ("classes", "Classes", class.unwrap_or_default(), count(codex.classes.len(), "calling")),
        ("items", "Items", bases.last().map(art::item).unwrap_or_default(), count(bases.len(), "item")),
        ("runs", "Runs", art::currency(Currency::Essence), count(codex.runs.relics.len(), "relic")),
        ("xp", "XP", art::token("blood-pellet"), format!("Levels 1 to {}", Level::MAX)),
        ("drops", "Drops", art::egg(Type::Beast), "Odds on every floor".to_owned()),
        ("grading", "Grading", art::currency(Currency::Scrap), "Chances and prices".to_owned()),
    ];
    let cards = sections.map(|(path, title, picture, caption)| {
        card(format!("/codex/{path}"), picture, title.to_owned(), caption)
    });
    let source = note(format!(
        "Every figure is read from the tables that this game runs on (digest {}).",
        codex.digest()
    ));
    page("", "The Codex", vec![gallery(cards), source])
}
