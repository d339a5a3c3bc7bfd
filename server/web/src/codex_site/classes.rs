//! The hero's classes.

use std::sync::Arc;

use axum::extract::{Path, State};
use doors::display::art::{self, Size};
use doors::display::format::{arena_health, count};
use engine::codex::{Class, ClassStage, Codex};
use engine::stats::Bonuses;
use engine::units::{Floor, Grade, Level, Stage, Tier};
use leptos::prelude::*;
use service::Game;

use crate::kit::cards::{
    axis_bars, card, cluster, flavour, form_link, gallery, item_link, move_table, portrait,
};
use crate::kit::parts::{facts, note, panel, text};
use crate::kit::{Page, PageResult};

const PATH: &str = "/codex/classes";

pub async fn list(State(game): State<Arc<Game>>) -> Page {
    let codex = game.codex();
    let cards = codex.classes.iter().map(|class| {
        let [first, second, third] = class.stages.each_ref().map(|stage| stage.name.clone());
        let picture = art::class(class.id, Stage::MAX, Size::Full);
        card(format!("{PATH}/{}", class.id), picture, first, format!("{second}, then {third}"))
    });
    super::page(PATH, "Classes", vec![gallery(cards)])
}

pub async fn page(State(game): State<Arc<Game>>, Path(id): Path<String>) -> PageResult {
    let codex = game.codex();
    let class = id.parse().ok().and_then(|id| codex.class(id)).ok_or_else(|| Page::not_found("class"))?;
    let stages = class.stages.iter().map(|stage| stage_panel(&codex, class, stage));
    let ultimates =
        class.ultimates.iter().map(|ultimate| (&*ultimate.action, format!("Level {}", ultimate.level)));
    let parts = vec![
        view! { <div class="columns narrow">{stages.collect_view()}</div> }.into_any(),
        panel("Ultimates", move_table(1.0, ultimates)),
        panel("Taking it up", terms(&codex, class)),
    ];
    Ok(super::page(PATH, class.stages[0].name.clone(), parts))
}

fn stage_panel(codex: &Codex, class: &Class, stage: &ClassStage) -> AnyView {
    let from = stage.stage.previous().and_then(|before| class.stages[before.index()].advances_at);
    let level = from.unwrap_or(Level::MIN);
    let stats = codex.rules.hero_stats(stage.into(), level, Grade::Worn, &Bonuses::default());
    let picture = (art::class(class.id, stage.stage, Size::Full), stage.name.clone());
    let body = vec![
        portrait(art::scene(codex, Floor::clamped(level.get().into())), vec![picture]),
        flavour(&stage.description),
        axis_bars([("Attack", stage.attack), ("Defense", stage.defense), ("Speed", stage.speed)]),
        note(format!(
            "From level {level}, with {} HP, {} Attack and {} Defense before any gear.",
            count(stats.hp),
            count(stats.attack),
            count(stats.defense)
        )),
    ];
    panel(&stage.name, body.into_any())
}

fn terms(codex: &Codex, class: &Class) -> AnyView {
    let (currency, price) = class.price;
    let starters = class.starters.map(|starters| {
        ("Starts with", cluster(starters.into_iter().filter_map(|id| codex.roster.form(id)).map(form_link)))
    });
    let weapons = codex.catalog.weapons(class.id, Tier::MIN).into_iter().flatten().map(item_link);
    let always = [
        ("Price", text(format_args!("{} {currency}", count(price)))),
        ("Weapons", cluster(weapons)),
        ("PvP", text(arena_health(codex, class))),
    ];
    facts(always.into_iter().chain(starters))
}
