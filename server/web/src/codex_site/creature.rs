//! One creature's page.

use std::sync::Arc;

use axum::extract::{Extension, Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::Redirect;
use doors::display::art::{self, Size};
use doors::display::format::{count, percent};
use doors::display::looks::rarity_class;
use engine::codex::{Codex, Form, Line};
use engine::collection::{bosses_with, egg_grades, stat_range, wild_floors};
use engine::units::FormId;
use leptos::prelude::*;
use service::Game;

use super::rating::{self, Draft};
use crate::cells;
use crate::kit::cards::{
    axis_bars, boss_link, cluster, coloured, flavour, floor_link, form_link, grade_name, home_scene,
    kit_table, named_grades, portrait, prose, type_link,
};
use crate::kit::parts::{columns, facts, note, panel, table, text};
use crate::kit::{Page, PageResult, Params, player, require_own_origin};
use crate::proxy::ClientAddress;

pub async fn page(State(game): State<Arc<Game>>, Path(id): Path<String>, headers: HeaderMap) -> PageResult {
    let form = find(&game.codex(), &id)?;
    let draft = match player(&game, &headers).await? {
        Some(account) => Some(Draft::saved(game.store().rating(account, form).await?)),
        None => None,
    };
    show(&game, form, draft).await
}

/// A refused rating comes back in its form, so that nothing typed is lost.
pub async fn rate(
    State(game): State<Arc<Game>>,
    Path(id): Path<String>,
    Extension(from): Extension<ClientAddress>,
    headers: HeaderMap,
    fields: Params,
) -> PageResult<Redirect> {
    let form = find(&game.codex(), &id)?;
    require_own_origin(&headers)?;
    game.moderation.admit_address(from.0).map_err(|blocked| Page::refusal(StatusCode::FORBIDDEN, blocked))?;
    let no_player =
        || Page::refusal(StatusCode::UNAUTHORIZED, "Only a player can rate. Open the game first.");
    let account = player(&game, &headers).await?.ok_or_else(no_player)?;
    let typed = rating::read(&fields);
    match game.feedback.rate(account, form, &typed).await? {
        Ok(()) => Ok(to_rating(form)),
        Err(fault) => {
            let status = rating::status(&fault);
            Err(show(&game, form, Some(Draft::refused(typed, &fault))).await?.with_status(status))
        }
    }
}

/// A refused rating leaves the form's address in the browser, which may ask for it again.
pub async fn back_to_rating(State(game): State<Arc<Game>>, Path(id): Path<String>) -> PageResult<Redirect> {
    find(&game.codex(), &id).map(to_rating)
}

fn to_rating(form: FormId) -> Redirect {
    Redirect::to(&format!("/codex/creatures/{form}#rating"))
}

/// By its ID or its name.
fn find(codex: &Codex, key: &str) -> PageResult<FormId> {
    let mut forms = codex.roster.lines().iter().flat_map(|line| &line.forms);
    let found = forms.find(|form| key.parse() == Ok(form.id) || form.name.eq_ignore_ascii_case(key));
    found.map(|form| form.id).ok_or_else(|| Page::not_found("creature"))
}

async fn show(game: &Game, id: FormId, draft: Option<Draft>) -> PageResult {
    let are_public = game.moderation.state().public_ratings;
    let ratings = if are_public { Some(game.store().ratings(Some(id)).await?) } else { None };
    let codex = game.codex();
    let line = codex.roster.line(id.line).ok_or_else(|| Page::not_found("creature"))?;
    let form = &line.forms[id.stage.index()];
    let pictures = vec![
        (art::creature(id, false, Size::Full), form.name.clone()),
        (art::creature(id, true, Size::Full), format!("Mutant {}", form.name)),
    ];
    let likeness =
        vec![portrait(home_scene(&codex, form), pictures), flavour(&form.description), stages(line)];
    let parts = vec![
        columns(vec![panel("", likeness.into_any()), panel("", figures(&codex, form))]),
        panel("Moves", kit_table(&codex, line, form)),
        columns(vec![panel("Souls", souls(line)), panel("Where it is met", whereabouts(&codex, form))]),
        rating::panels(id, ratings.as_deref(), draft),
    ];
    Ok(super::page(super::creatures::PATH, form.name.clone(), parts))
}

pub fn figures(codex: &Codex, form: &Form) -> AnyView {
    let home = codex.floors.zones().iter().find(|zone| zone.number == form.home_zone);
    let stats = stat_range(codex, form.id).into_iter().flatten().map(|(level, grade, stats)| {
        cells![text(level), grade_name(grade), count(stats.hp), count(stats.attack), count(stats.defense)]
    });
    vec![
        facts([
            ("ID", text(form.id)),
            ("Types", cluster(form.type_list().map(type_link))),
            ("Rarity", coloured(rarity_class(form.rarity), form.rarity)),
            ("Home", text(home.map_or("–", |zone| &zone.name))),
            (
                "Advances",
                text(form.advances_at.map_or("Final form".to_owned(), |at| format!("At level {at}"))),
            ),
        ]),
        axis_bars(named_grades(form)),
        table(["Level", "Grade", "HP", "Attack", "Defense"], stats),
    ]
    .into_any()
}

fn stages(line: &Line) -> AnyView {
    cluster(line.forms.iter().map(form_link))
}

fn souls(line: &Line) -> AnyView {
    let rows = line.souls.iter().map(|soul| {
        cells![text(soul.slot), text(&soul.name), text(soul.scope), prose(soul.passive.describe())]
    });
    vec![table(["Slot", "Soul", "Scope", "Passive"], rows), note("At stage 1 and Worn. Both raise it.")]
        .into_any()
}

fn whereabouts(codex: &Codex, form: &Form) -> AnyView {
    let floors = wild_floors(codex, form.id).map(|floor| {
        let odds = codex.odds(floor);
        let share = odds.mix[form.rarity] / odds.mix.total() / odds.wild_forms[form.rarity].len() as f64;
        cells![floor_link(floor), text(&codex.floors.row(floor).name), percent(share)]
    });
    let floors: Vec<_> = floors.collect();
    let bosses: Vec<_> = bosses_with(codex, form.id).map(|boss| boss_link(codex, boss)).collect();
    let bosses = (!bosses.is_empty()).then(|| ("Fights beside", cluster(bosses)));
    let eggs = egg_grades(codex, form.id.line)
        .map(|[poorest, best]| ("Eggs", cluster([grade_name(poorest), text("to"), grade_name(best)])));
    let wild = if floors.is_empty() {
        note("This form is not met in the wild.")
    } else {
        table(["Floor", "Name", "Share of creatures"], floors)
    };
    vec![wild, facts(bosses.into_iter().chain(eggs))].into_any()
}
