//! The URLs of pictures.

use engine::battle::Figure;
use engine::codex::{Base, Codex, Theme};
use engine::units::{ClassId, Currency, Floor, FormId, Stage, Type};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Size {
    /// 512 px, for sheets and battles.
    Full,
    /// 192 px, for grids.
    Tile,
    /// The sheet of its moving parts.
    Parts,
    /// No picture, but where each of those parts goes.
    Rig,
}

/// The server names a prefix that changes with the files, so that browsers may keep them for good.
#[cfg(target_family = "wasm")]
fn url(path: std::fmt::Arguments) -> String {
    static PREFIX: std::sync::OnceLock<String> = std::sync::OnceLock::new();
    let prefix = PREFIX.get_or_init(|| {
        let meta = leptos::prelude::document().query_selector("meta[name=assets]").ok().flatten();
        meta.and_then(|meta| meta.get_attribute("content")).unwrap_or_default()
    });
    format!("{prefix}/art/{path}")
}

#[cfg(not(target_family = "wasm"))]
fn url(path: std::fmt::Arguments) -> String {
    format!("/art/{path}")
}

fn sized(figure: std::fmt::Arguments, mutant: bool, size: Size) -> String {
    let ending = match size {
        Size::Full => ".webp",
        Size::Tile => "-tile.webp",
        Size::Parts => "-parts.webp",
        Size::Rig => ".rig.json",
    };
    url(format_args!("{figure}{}{ending}", if mutant { "-mutant" } else { "" }))
}

pub fn creature(form: FormId, mutant: bool, size: Size) -> String {
    sized(format_args!("creatures/{form}"), mutant, size)
}

pub fn class(class: ClassId, stage: Stage, size: Size) -> String {
    sized(format_args!("classes/{class}-{stage}"), false, size)
}

pub fn boss(id: &str, mutant: bool, size: Size) -> String {
    sized(format_args!("bosses/{id}"), mutant, size)
}

pub fn figure(figure: &Figure, size: Size) -> String {
    match figure {
        Figure::Creature { form, mutant, .. } => creature(*form, *mutant, size),
        Figure::Hero { class: id, stage, .. } => class(*id, *stage, size),
        Figure::Boss { id, mutant, .. } => boss(id, *mutant, size),
    }
}

/// How large a stage is drawn beside a full-grown one.
pub fn stage_scale(stage: Stage) -> f64 {
    [0.64, 0.83, 1.0][stage.index()]
}

pub fn item(base: &Base) -> String {
    let band = base.tier.get().div_ceil(3).min(3);
    url(format_args!("items/{}-{band}.webp", base.family))
}

/// A picture in the items' folder that has no tiers, such as `key`.
pub fn token(name: &str) -> String {
    url(format_args!("items/{name}.webp"))
}

pub fn currency(currency: Currency) -> String {
    token(&currency.word().to_lowercase())
}

pub fn egg(kind: Type) -> String {
    url(format_args!("eggs/{}.webp", kind.word().to_lowercase()))
}

pub fn icon(name: &str) -> String {
    url(format_args!("icons/{name}.svg"))
}

pub fn sprite(name: &str) -> String {
    url(format_args!("effects/{name}.svg"))
}

pub fn zone(zone: u8, theme: Theme) -> String {
    url(format_args!("scenes/{zone}-{}.webp", theme.word().to_lowercase()))
}

pub fn scene(codex: &Codex, floor: Floor) -> String {
    let row = codex.floors.row(floor);
    zone(row.zone, row.theme)
}
