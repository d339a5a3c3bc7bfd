//! The tiles of either bag.

use std::collections::BTreeSet;

use engine::account::{Account, Kind, Thing};
use engine::bags::{BagTab, Listing, Occupant};
use engine::codex::{Bag, Codex};
use engine::gear::upgrades;
use engine::tower::Earner;
use engine::units::{ClassId, Grade};
use leptos::prelude::*;
use web_sys::Element;

use super::{BagState, Side};
use crate::advancement::AdvanceArrow;
use crate::ui::art::{self, Size};
use crate::ui::{Icon, Looks, Tile, upgrade_mark};

const COLUMNS: usize = 7;
const ROWS_IN_VIEW: usize = 5;
/// Tiles are made only as the scrolling nears them, so a full bag opens as fast as a new one.
const ROWS_AHEAD: usize = 7;

/// All that a tile shows. It is also the tile's key, so only the tiles that change are drawn again.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Face {
    pub occupant: Occupant,
    pub new: bool,
    name: String,
    picture: String,
    grade: Option<Grade>,
    /// A level, tier or count.
    figure: String,
    icons: Vec<&'static str>,
    anchor: &'static str,
    /// A weapon of the hero's own class.
    wieldable: bool,
    /// It beats what is worn.
    better: bool,
}

impl Face {
    pub fn list(codex: &Codex, account: &Account, bag: Bag, listing: &Listing) -> Vec<Self> {
        let occupants = listing.list(codex, account, bag, |codex, thing| Looks::of_thing(codex, thing).name);
        let better = if bag == Bag::Inventory { upgrades(codex, account) } else { BTreeSet::new() };
        let faces = occupants.into_iter().filter_map(|occupant| match occupant {
            Occupant::Class(class) => Self::of_class(codex, account, class),
            Occupant::Thing(uid) => Some(Self {
                better: better.contains(&uid),
                ..Self::of_thing(codex, account, account.things.get(&uid)?)
            }),
        });
        faces.collect()
    }

    fn of_class(codex: &Codex, account: &Account, class: ClassId) -> Option<Self> {
        let soul = account.hero.classes.get(&class)?;
        Some(Self {
            occupant: Occupant::Class(class),
            new: false,
            name: format!("{} Soul", codex.class(class)?.stages[soul.stage.index()].name),
            picture: art::class(class, soul.stage, Size::Tile),
            grade: Some(soul.grade),
            figure: codex.level(soul.xp).to_string(),
            icons: (account.hero.class == class).then_some("party").into_iter().collect(),
            anchor: "bag-class",
            wieldable: false,
            better: false,
        })
    }

    pub fn of_thing(codex: &Codex, account: &Account, thing: &Thing) -> Self {
        let Looks { name, tile, grade } = Looks::of_thing(codex, thing);
        let creature = thing.kind.creature();
        let base = thing.kind.item().and_then(|item| codex.catalog.base(item.base));
        let figure = match &thing.kind {
            Kind::Creature(creature) => codex.level(creature.xp).to_string(),
            Kind::Item(_) => base.map(|base| format!("T{}", base.tier)).unwrap_or_default(),
            Kind::Egg(_) => String::new(),
            stack => format!("×{}", stack.count()),
        };
        let icons = [
            creature.map(|creature| creature.gender.word()),
            creature.filter(|creature| creature.mutant).map(|_| "mutant"),
            base.and_then(|_| account.soul_in(thing.uid)).map(|_| "soul-bag"),
            thing.locked.then_some("lock"),
        ];
        Self {
            occupant: Occupant::Thing(thing.uid),
            new: thing.new,
            name,
            picture: tile,
            grade,
            figure,
            icons: icons.into_iter().flatten().collect(),
            anchor: BagTab::of(codex, &thing.kind).map_or("bag-other", anchor),
            wieldable: base.is_some_and(|base| base.class == Some(account.hero.class)),
            better: false,
        }
    }
}

fn anchor(tab: BagTab) -> &'static str {
    match tab {
        BagTab::Weapons | BagTab::Armour | BagTab::Accessories | BagTab::Tags => "bag-piece",
        BagTab::Gems | BagTab::Runes => "bag-stone",
        BagTab::Scrolls => "bag-scroll",
        BagTab::Creatures => "bag-creature",
        BagTab::Eggs => "bag-egg",
        _ => "bag-other",
    }
}

#[component]
pub fn Grid(state: BagState) -> impl IntoView {
    let BagState { game, bag, faces, .. } = state;
    let vacancies = game.select(move |account| {
        let shown = faces.read().len();
        let filled_out = shown.next_multiple_of(COLUMNS).max(COLUMNS * ROWS_IN_VIEW);
        account.free_slots(bag).min(filled_out - shown)
    });
    let remark = game.select(move |account| {
        let why = if account.used_slots(bag) == 0 {
            "Nothing here yet. Battles fill it."
        } else {
            "Nothing matches."
        };
        faces.read().is_empty().then_some(why)
    });
    let rows = Memo::new(move |_| (faces.read().len() + vacancies.get()).div_ceil(COLUMNS));
    let reached = RwSignal::new(ROWS_IN_VIEW);
    let made = Memo::new(move |_| (reached.get() + ROWS_AHEAD) * COLUMNS);
    let scrolled = move |event| {
        let grid = event_target::<Element>(&event);
        let share = f64::from(grid.scroll_top() + grid.client_height()) / f64::from(grid.scroll_height());
        reached.update(|reached| *reached = (*reached).max((share * rows.get_untracked() as f64) as usize));
    };
    let tiles = move || faces.read().iter().take(made.get()).cloned().collect::<Vec<_>>();
    view! {
        <div class="bag-grid" style=move || format!("--rows:{}", rows.get()) on:scroll=scrolled>
            <For each=tiles key=Face::clone let(face)><Slot state face /></For>
            {move || (0..vacancies.get()).map(|_| view! { <i class="bag-vacancy" /> }).collect_view()}
            <p class="bag-remark">{remark}</p>
        </div>
    }
}

#[component]
pub fn Slot(state: BagState, face: Face) -> impl IntoView {
    let Face { occupant, new, name, picture, grade, figure, icons, anchor, wieldable, better } = face;
    let uid = occupant.uid();
    let advancer = match occupant {
        Occupant::Class(class) => Some(Earner::Class(class)),
        Occupant::Thing(uid) => {
            state.game.account.read_untracked().creature(uid).map(|_| Earner::Creature(uid))
        }
    };
    let label = grade.map_or(name.clone(), |grade| format!("{grade} {name}"));
    let mark = move || match state.side.get() {
        Side::Sheet(read) if read == occupant => Some("read"),
        Side::Sweep if state.sweeping.takes(occupant) => Some("doomed"),
        _ => None,
    };
    let press = move |_| match state.side.get_untracked() {
        Side::Sweep => state.sweeping.mark(state, occupant),
        _ => state.toggle(Side::Sheet(occupant)),
    };
    view! {
        <button
            type="button"
            class="bag-slot"
            data-anchor=anchor
            data-uid=uid.map(|uid| uid.0)
            data-state=mark
            data-tip=label.clone()
            aria-label=label
            on:click=press
        >
            <Tile src=picture grade>
                <span class="bag-icons" data-anchor=wieldable.then_some("bag-weapon")>
                    {icons.into_iter().map(|name| view! { <Icon name /> }).collect_view()}
                </span>
                {better.then(upgrade_mark)}
                <b class="bag-figure">{figure}</b>
                {new.then(|| view! { <b class="bag-new">"New"</b> })}
                {move || advancer.filter(|_| state.side.get() != Side::Sweep).map(|who| view! { <AdvanceArrow who /> })}
            </Tile>
        </button>
    }
}
