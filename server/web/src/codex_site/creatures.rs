//! The list of creatures.

use std::sync::Arc;

use axum::extract::State;
use doors::display::format::plural;
use doors::display::looks::rarity_class;
use engine::codex::{Codex, Form};
use engine::units::{Rarity, Stage, Type};
use leptos::prelude::*;
use service::Game;

use crate::kit::cards::{cluster, coloured, form_link, grade_cells, type_link};
use crate::kit::parts::{any_or, filters, hidden, input, note, options, panel, select};
use crate::kit::sorting::{Cell, sortable};
use crate::kit::{Page, Params};

pub const PATH: &str = "/codex/creatures";

pub async fn list(State(game): State<Arc<Game>>, query: Params) -> Page {
    let codex = game.codex();
    let forms = codex.roster.lines().iter().flat_map(|line| &line.forms);
    let forms: Vec<_> = forms.filter(|form| is_wanted(form, &query)).collect();
    let body =
        vec![fields(&codex, &query), note(plural(forms.len() as u64, "creature")), table(forms, &query)];
    super::page(PATH, "Creatures", vec![panel("", body.into_any())])
}

fn is_wanted(form: &Form, query: &Params) -> bool {
    query.finds([form.name.as_str(), &form.line_key, &form.id.to_string()])
        && query.choice("type").is_none_or(|kind| form.types().contains(kind))
        && query.choice("rarity").is_none_or(|rarity: Rarity| form.rarity == rarity)
        && query.choice("stage").is_none_or(|stage: Stage| form.stage == stage)
        && query.choice("zone").is_none_or(|zone: u8| form.home_zone == zone)
}

fn fields(codex: &Codex, query: &Params) -> AnyView {
    let zones = codex.floors.zones().iter().map(|zone| (zone.number.to_string(), zone.name.clone()));
    filters(vec![
        input("Name", "q", 40, query.get("q")),
        select("Type", "type", any_or(options(Type::ALL)), query.get("type")),
        select("Rarity", "rarity", any_or(options(Rarity::ALL)), query.get("rarity")),
        select("Stage", "stage", any_or(options(Stage::all())), query.get("stage")),
        select("Home", "zone", any_or(zones.collect()), query.get("zone")),
        hidden("sort", query.get("sort")),
    ])
}

pub fn table(forms: Vec<&Form>, query: &Params) -> AnyView {
    let row = |form: &Form| {
        let [attack, defense, utility, speed, sum] = grade_cells(form);
        [
            Cell::named(&form.name, form_link(form)),
            Cell::word(form.id),
            Cell::named(form.primary.word(), cluster(form.type_list().map(type_link))),
            Cell::ranked(form.rarity.index() as f64, coloured(rarity_class(form.rarity), form.rarity)),
            Cell::number(form.stage.get()),
            Cell::number(form.home_zone),
            attack,
            defense,
            utility,
            speed,
            sum,
        ]
    };
    let headings =
        ["Name", "ID", "Types", "Rarity", "Stage", "Zone", "Attack", "Defense", "Utility", "Speed", "Sum"];
    sortable(headings, forms.into_iter().map(row).collect(), query)
}
