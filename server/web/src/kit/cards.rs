//! How the codex's entries look, wherever a page shows them.

use doors::display::art::{self, Size};
use doors::display::format;
use doors::display::looks::{grade_class, rarity_class};
use engine::codex::{Base, Boss, Class, Codex, Form, Line};
use engine::effect::Move;
use engine::units::{Axis, ByGrade, Floor, Grade, Stage, Type};
use leptos::prelude::*;
use telemetry::figures::plain;

use super::chart::{Bar, bars};
use super::parts::{link, table, text};
use super::sorting::Cell;
use crate::cells;

pub fn thumb(picture: String, colour: String) -> AnyView {
    view! { <img class=format!("thumb {colour}") src=picture alt="" loading="lazy" /> }.into_any()
}

pub fn named(path: String, picture: String, colour: String, name: &str) -> AnyView {
    view! { <a class="named" href=path>{thumb(picture, colour)}{name.to_owned()}</a> }.into_any()
}

pub fn form_link(form: &Form) -> AnyView {
    let picture = art::creature(form.id, false, Size::Tile);
    named(format!("/codex/creatures/{}", form.id), picture, rarity_class(form.rarity), &form.name)
}

pub fn boss_link(codex: &Codex, boss: &Boss) -> AnyView {
    let picture = art::boss(&boss.row.id, codex.is_apex(boss.row.floor), Size::Tile);
    named(format!("/codex/bosses/{}", boss.row.floor), picture, grade_class(boss.row.quality), &boss.row.name)
}

pub fn class_link(class: &Class, stage: Stage) -> AnyView {
    let (picture, name) = (art::class(class.id, stage, Size::Tile), &class.stages[stage.index()].name);
    named(format!("/codex/classes/{}", class.id), picture, String::new(), name)
}

pub fn item_link(base: &Base) -> AnyView {
    named(format!("/codex/items/{}", base.id), art::item(base), String::new(), &base.name)
}

pub fn floor_link(floor: Floor) -> AnyView {
    link(format!("/codex/floors/{floor}"), floor)
}

pub fn icon(name: &str) -> AnyView {
    view! { <i class="icon" style=format!("mask-image:url({})", art::icon(name)) aria-hidden="true"></i> }
        .into_any()
}

pub fn type_link(kind: Type) -> AnyView {
    let word = kind.word().to_lowercase();
    let icon = icon(&format!("type-{word}"));
    view! { <a class="chip" href=format!("/codex/types/{word}")>{icon}{kind.word()}</a> }.into_any()
}

/// Views in a row that wraps.
pub fn cluster(views: impl IntoIterator<Item = AnyView>) -> AnyView {
    view! { <span class="cluster">{views.into_iter().collect_view()}</span> }.into_any()
}

pub fn coloured(colour: String, words: impl ToString) -> AnyView {
    view! { <span class=format!("coloured {colour}")>{words.to_string()}</span> }.into_any()
}

pub fn grade_name(grade: Grade) -> AnyView {
    coloured(grade_class(grade), grade)
}

pub fn flavour(words: &str) -> AnyView {
    view! { <p class="flavour">{words.to_owned()}</p> }.into_any()
}

pub fn prose(words: String) -> AnyView {
    view! { <span class="prose">{words}</span> }.into_any()
}

/// What a player or an admin typed, line breaks and all.
pub fn written(words: &str) -> AnyView {
    view! { <span class="written">{words.to_owned()}</span> }.into_any()
}

/// Figures standing in a scene. Each is a picture and its name.
pub fn portrait(scene: String, figures: Vec<(String, String)>) -> AnyView {
    let figure = |(picture, name): (String, String)| view! { <img src=picture alt=name /> };
    view! {
        <div class="portrait" style=format!("background-image:url({scene})")>
            {figures.into_iter().map(figure).collect_view()}
        </div>
    }
    .into_any()
}

pub fn home_scene(codex: &Codex, form: &Form) -> String {
    let home = codex.floors.rows().iter().find(|row| row.zone == form.home_zone);
    art::scene(codex, home.map_or(Floor::MIN, |row| row.floor))
}

/// A large picture that leads to a page.
pub fn card(path: String, picture: String, title: String, caption: String) -> AnyView {
    view! {
        <a class="plate card" href=path>
            <img src=picture alt="" loading="lazy" /><h3>{title}</h3><small>{caption}</small>
        </a>
    }
    .into_any()
}

pub fn gallery(cards: impl IntoIterator<Item = AnyView>) -> AnyView {
    view! { <div class="gallery">{cards.into_iter().collect_view()}</div> }.into_any()
}

pub fn axis_bars<'a>(grades: impl IntoIterator<Item = (&'a str, Axis)>) -> AnyView {
    bars(Axis::MAX.as_f64(), grades.into_iter().map(|(name, grade)| Bar::new(name, grade.as_f64(), plain)))
}

/// The grades that have any weight, as shares.
pub fn grade_bars<T: Copy + Into<f64>>(weights: &ByGrade<T>) -> AnyView {
    let shares = Grade::ALL.into_iter().map(|grade| (grade, weights[grade].into() / weights.total()));
    let bar =
        |(grade, share): (Grade, f64)| Bar::new(grade, share, format::percent).coloured(grade_class(grade));
    bars(1.0, shares.filter(|&(_, share)| share > 0.0).map(bar))
}

/// Each move comes with the words for when it is known.
pub fn move_table<'a>(potency: f64, moves: impl IntoIterator<Item = (&'a Move, String)>) -> AnyView {
    let row = |(known, when): (&Move, String)| {
        let name = view! { <span class="named">{icon(known.vfx.word())}{known.name.clone()}</span> };
        let effects = [Some(known.describe(potency)), known.describe_synergy(potency), known.describe_anti()];
        let figure = |value: u16| if value == 0 { text("–") } else { text(value) };
        let effects = effects.into_iter().flatten().collect::<Vec<_>>().join(" ");
        cells![name, when, figure(known.power), figure(known.cooldown.into()), prose(effects)]
    };
    table(["Move", "From", "Power", "Cooldown", "Effect"], moves.into_iter().map(row))
}

pub fn kit_table(codex: &Codex, line: &Line, form: &Form) -> AnyView {
    let versions = line.kit.iter().flat_map(|slot| slot.versions.iter().zip(slot.levels));
    move_table(
        codex.physics.potency(form.utility),
        versions.map(|(known, level)| {
            let form = &line.forms[known.version.index()].name;
            (
                &**known,
                if known.version == Stage::MIN {
                    format!("Level {level}")
                } else {
                    format!("Level {level}, as {form}")
                },
            )
        }),
    )
}

pub fn named_grades(form: &Form) -> [(&'static str, Axis); 4] {
    [("Attack", form.attack), ("Defense", form.defense), ("Utility", form.utility), ("Speed", form.speed)]
}

pub fn grade_sum(form: &Form) -> u8 {
    named_grades(form).iter().map(|(_, grade)| grade.get()).sum()
}

/// A form's four grades and their sum.
pub fn grade_cells(form: &Form) -> [Cell; 5] {
    [form.attack.get(), form.defense.get(), form.utility.get(), form.speed.get(), grade_sum(form)]
        .map(Cell::number)
}
