//! The types. There is no type chart: a type matters through the moves that name it.

use std::sync::Arc;

use axum::extract::{Path, State};
use engine::codex::{Codex, Form, Line};
use engine::effect::Move;
use engine::units::{Stage, Type};
use leptos::prelude::*;
use service::Game;

use crate::cells;
use crate::kit::cards::{form_link, prose, type_link};
use crate::kit::parts::{columns, note, panel, table, text};
use crate::kit::sorting::{Cell, sortable};
use crate::kit::{Page, PageResult, Params};

const PATH: &str = "/codex/types";

pub async fn list(State(game): State<Arc<Game>>, query: Params) -> Page {
    let codex = game.codex();
    let row = |kind: Type| {
        let moves =
            |names: fn(&Move, Type) -> bool| mastered(&codex).filter(|(_, known)| names(known, kind)).count();
        [
            Cell::named(kind.word(), type_link(kind)),
            Cell::number(forms_of(&codex, kind).len() as f64),
            Cell::number(moves(helps) as f64),
            Cell::number(moves(hunts) as f64),
        ]
    };
    let body = vec![
        note(
            "No type is strong or weak in itself. A move's Synergy rewards allies of a type, and its Anti punishes foes of one.",
        ),
        sortable(["Type", "Creatures", "Synergy moves", "Anti moves"], Type::ALL.map(row).into(), &query),
    ];
    super::page(PATH, "Types", vec![panel("", body.into_any())])
}

pub async fn page(State(game): State<Arc<Game>>, Path(name): Path<String>, query: Params) -> PageResult {
    let kind: Type = name.parse().map_err(|_| Page::not_found("type"))?;
    let codex = game.codex();
    let moves = |names: fn(&Move, Type) -> bool, words: fn(&Move, f64) -> Option<String>| {
        let rows = mastered(&codex).filter(|(_, known)| names(known, kind)).map(|(line, known)| {
            let form = &line.forms[Stage::MAX.index()];
            let effect = words(known, codex.physics.potency(form.utility)).unwrap_or_default();
            cells![form_link(form), text(&known.name), prose(effect)]
        });
        table(["Creature", "Move", "Effect"], rows)
    };
    let parts = vec![
        panel("Creatures", super::creatures::table(forms_of(&codex, kind), &query)),
        columns(vec![
            panel("Synergy with it", moves(helps, Move::describe_synergy)),
            panel("Anti against it", moves(hunts, |known, _| known.describe_anti())),
        ]),
    ];
    Ok(super::page(PATH, kind.word(), parts))
}

fn forms_of(codex: &Codex, kind: Type) -> Vec<&Form> {
    codex
        .roster
        .lines()
        .iter()
        .flat_map(|line| &line.forms)
        .filter(|form| form.types().contains(kind))
        .collect()
}

fn mastered(codex: &Codex) -> impl Iterator<Item = (&Line, &Move)> {
    let lines = codex.roster.lines().iter();
    lines.flat_map(|line| line.kit.iter().map(move |slot| (line, &*slot.versions[Stage::MAX.index()])))
}

fn helps(known: &Move, kind: Type) -> bool {
    known.synergy.is_some_and(|synergy| synergy.types().contains(kind))
}

fn hunts(known: &Move, kind: Type) -> bool {
    known.anti.is_some_and(|anti| anti.types().contains(kind))
}
