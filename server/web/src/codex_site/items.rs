//! Gear and enhancements.

use std::sync::Arc;

use axum::extract::{Path, State};
use doors::display::art;
use doors::display::format::{count, percent, plural};
use engine::account::{Item, Kind};
use engine::codex::{Band, Base, Category, Codex, ItemSlot};
use engine::gear::salvage;
use engine::units::{Floor, Grade, Stage, Tier};
use leptos::prelude::*;
use service::Game;
use telemetry::figures::plain;

use crate::cells;
use crate::kit::cards::{class_link, cluster, flavour, grade_name, item_link, portrait};
use crate::kit::parts::{
    any_or, columns, facts, filters, hidden, input, note, options, panel, select, table, text,
};
use crate::kit::sorting::{Cell, sortable};
use crate::kit::{Page, PageResult, Params};

const PATH: &str = "/codex/items";

pub async fn list(State(game): State<Arc<Game>>, query: Params) -> Page {
    let codex = game.codex();
    let bases = codex.catalog.bases().iter().filter(|base| {
        query.finds([base.name.as_str()])
            && query.choice("category").is_none_or(|category: Category| base.category == category)
            && query.choice("slot").is_none_or(|slot: ItemSlot| base.slot == Some(slot))
            && query.choice("tier").is_none_or(|tier: Tier| base.tier == tier)
    });
    let row = |base: &Base| {
        let rank = |grade| codex.rules.implicit(base, grade).map_or(0.0, |(_, value)| f64::from(value));
        let value = |grade| Cell::ranked(rank(grade), text(gift(&codex, base, grade)));
        [
            Cell::named(&base.name, item_link(base)),
            Cell::word(base.category),
            Cell::word(base.slot.map_or("–", slot_name)),
            Cell::number(base.tier.get()),
            Cell::number(base.level),
            value(Grade::Worn),
            value(Grade::Void),
        ]
    };
    let rows: Vec<_> = bases.map(row).collect();
    let slots = ItemSlot::ALL.map(|slot| (slot.to_string(), slot_name(slot).to_owned()));
    let fields = filters(vec![
        input("Name", "q", 40, query.get("q")),
        select("Category", "category", any_or(options(Category::ALL)), query.get("category")),
        select("Slot", "slot", any_or(slots.into()), query.get("slot")),
        select("Tier", "tier", any_or(options(Tier::all())), query.get("tier")),
        hidden("sort", query.get("sort")),
    ]);
    let body = vec![
        fields,
        note(plural(rows.len() as u64, "item")),
        sortable(["Name", "Category", "Slot", "Tier", "Level", "Worn", "Void"], rows, &query),
    ];
    super::page(PATH, "Items", vec![panel("", body.into_any())])
}

pub async fn page(State(game): State<Arc<Game>>, Path(id): Path<String>) -> PageResult {
    let codex = game.codex();
    let base =
        id.parse().ok().and_then(|id| codex.catalog.base(id)).ok_or_else(|| Page::not_found("item"))?;
    let mut family: Vec<_> = codex.catalog.bases().iter().filter(|kin| kin.family == base.family).collect();
    family.sort_by_key(|kin| kin.tier);
    let source = Floor::all().find(|floor| floor.tier() == base.tier).unwrap_or(Floor::MIN);
    let likeness = vec![
        portrait(art::scene(&codex, source), vec![(art::item(base), base.name.clone())]),
        flavour(&base.flavor),
        cluster(family.into_iter().map(item_link)),
    ];
    let parts = columns(vec![panel("", likeness.into_any()), panel("", figures(&codex, base))]);
    Ok(super::page(PATH, base.name.clone(), vec![parts]))
}

pub fn figures(codex: &Codex, base: &Base) -> AnyView {
    let slot = base.slot.map(|slot| ("Slot", text(slot_name(slot))));
    let class =
        base.class.and_then(|id| codex.class(id)).map(|class| ("Class", class_link(class, Stage::MIN)));
    let always = [("Category", text(base.category)), ("Tier", text(base.tier)), ("Level", text(base.level))];
    let row = |grade: Grade| {
        let paid = salvage(codex, &Kind::Item(Item::new(base.id, grade))).0.into_iter();
        let paid: Vec<_> = paid.map(|(currency, amount)| format!("{} {currency}", count(amount))).collect();
        cells![grade_name(grade), gift(codex, base, grade), paid.join(", ")]
    };
    let ranges = Band::ALL.into_iter().filter(|_| base.category == Category::Scroll).map(|band| {
        let (least, most) = codex.grading.enchant_ranges(base.tier).of(band);
        let unit = if band == Band::Flat { "" } else { "%" };
        (band.word(), text(format_args!("{}{unit} to {}{unit}", plain(least), plain(most))))
    });
    vec![
        facts(always.into_iter().chain(slot).chain(class).chain(ranges)),
        table(["Grade", "Gives", "Dropped so, dismantles for"], Grade::ALL.map(row)),
    ]
    .into_any()
}

/// The codex spells each as one word.
fn slot_name(slot: ItemSlot) -> &'static str {
    match slot {
        ItemSlot::MainHand => "Main hand",
        ItemSlot::OffHand => "Off hand",
        _ => slot.word(),
    }
}

fn gift(codex: &Codex, base: &Base, grade: Grade) -> String {
    match (codex.rules.implicit(base, grade), base.stat) {
        (Some((stat, value)), _) => format!("+{} {stat}", count(value)),
        (None, Some(stat)) => format!("+{} {stat}", percent(codex.rules.rune_share(base.tier, grade))),
        (None, None) => format!("Median roll {}", percent(codex.grade(grade).enchant_lean(0.5))),
    }
}
