//! Categories, search, order and filters.

use std::fmt::Display;

use engine::bags::{Ability, BagTab, Listing, Order};
use engine::codex::Bag;
use engine::units::{Grade, Tier, Type};
use leptos::prelude::*;

use super::{BagState, Side};
use crate::ui::{Button, Icon, Toggle, grade_class};

/// A [`Listing`], a signal to a field.
#[derive(Clone, Copy, Default)]
pub struct Filters {
    pub tab: RwSignal<Option<BagTab>>,
    grades: RwSignal<Vec<Grade>>,
    tiers: RwSignal<Vec<Tier>>,
    types: RwSignal<Vec<Type>>,
    abilities: RwSignal<Vec<Ability>>,
    new_only: RwSignal<bool>,
    search: RwSignal<String>,
    order: RwSignal<Order>,
}

/// Each bag's filters. It is provided above the windows, so that closing one forgets nothing.
#[derive(Clone, Copy, Default)]
pub struct KeptFilters([Filters; Bag::COUNT]);

impl KeptFilters {
    pub(super) fn of(self, bag: Bag) -> Filters {
        self.0[bag.index()]
    }
}

impl Filters {
    pub fn listing(self) -> Listing {
        Listing {
            tab: self.tab.get(),
            grades: self.grades.get(),
            tiers: self.tiers.get(),
            types: self.types.get(),
            abilities: self.abilities.get(),
            new_only: self.new_only.get(),
            search: self.search.get(),
            order: self.order.get(),
        }
    }

    fn clear(self) {
        self.grades.write().clear();
        self.tiers.write().clear();
        self.types.write().clear();
        self.abilities.write().clear();
        self.search.write().clear();
        self.new_only.set(false);
    }
}

#[component]
pub fn Toolbar(state: BagState) -> impl IntoView {
    let BagState { game, bag, filters, .. } = state;
    let bag_tabs = [None].into_iter().chain(BagTab::ALL.into_iter().filter(|tab| tab.bag() == bag).map(Some));
    let tabs = bag_tabs.map(|tab| {
        let on = Signal::derive(move || filters.tab.get() == tab);
        view! { <Toggle class="tab" label=tab.map_or("All", BagTab::word) on press=move || filters.tab.set(tab) /> }
    });
    let next_order =
        move || filters.order.update(|order| *order = Order::ALL[(order.index() + 1) % Order::COUNT]);
    let order = move || match filters.order.get() {
        Order::Level if bag == Bag::Inventory => "Tier",
        order => order.word(),
    };
    let filter_count = move || Some(filters.listing().filter_count()).filter(|&count| count > 0);
    let room = game.select(move |account| {
        (account.used_slots(bag), account.bags.slots(bag), account.held_for(bag).count())
    });
    let room_text = move || match room.get() {
        (used, slots, 0) => format!("{used} / {slots}"),
        (used, slots, held) => format!("{used} / {slots} +{held}"),
    };
    view! {
        <nav class="tabs bag-shelves">{tabs.collect_view()}</nav>
        <div class="bag-tools">
            <label class="bag-search">
                <Icon name="search" />
                <input
                    type="text"
                    placeholder="Search"
                    aria-label="Search"
                    maxlength="40"
                    spellcheck="false"
                    prop:value=filters.search
                    on:input=move |event| filters.search.set(event_target_value(&event))
                />
            </label>
            <Button class="bag-order repeats" anchor="inv-sort" on_press=next_order>"Sort: "{order}</Button>
            <Button anchor="inv-filter" on_press=move || state.toggle(Side::Filters)>"Filter"<b class="bag-count">{filter_count}</b></Button>
            <button
                type="button"
                class="bag-room"
                class:full=move || room.with(|&(used, slots, _)| used >= slots.into())
                data-anchor="inv-room"
                data-tip="Slots used, and things waiting for room"
                on:click=move |_| state.side.set(Side::Overview)
            >
                {room_text}
            </button>
        </div>
    }
}

#[component]
pub fn FilterPanel(state: BagState) -> impl IntoView {
    let filters = state.filters;
    let own = match state.bag {
        Bag::Inventory => vec![choices("Tier", Tier::all(), filters.tiers)],
        Bag::Souls => vec![
            choices("Ability", Ability::ALL, filters.abilities),
            choices("Type", Type::ALL, filters.types),
        ],
    };
    view! {
        <section class="bag-panel">
            <h3>"Filter"</h3>
            {grade_choices(filters.grades)}
            {own}
            <footer>
                <Toggle label="New only" on=filters.new_only press=move || filters.new_only.update(|on| *on = !*on) />
                <Button anchor="filter-clear" on_press=move || filters.clear()>"Clear"</Button>
                <Button class="primary" anchor="filter-done" on_press=move || state.side.set(Side::Overview)>"Done"</Button>
            </footer>
        </section>
    }
}

pub fn grade_choices(chosen: RwSignal<Vec<Grade>>) -> AnyView {
    group("Grade", Grade::ALL.map(|grade| choice(grade, grade_class(grade), chosen)).into())
}

/// A row of options, any number of which may be on.
pub fn choices<T>(
    title: &'static str,
    options: impl IntoIterator<Item = T>,
    chosen: RwSignal<Vec<T>>,
) -> AnyView
where
    T: Copy + PartialEq + Display + Send + Sync + 'static,
{
    group(title, options.into_iter().map(|option| choice(option, String::new(), chosen)).collect())
}

fn choice<T>(option: T, class: String, chosen: RwSignal<Vec<T>>) -> AnyView
where
    T: Copy + PartialEq + Display + Send + Sync + 'static,
{
    let flip = move || {
        chosen.update(|chosen| match chosen.iter().position(|&other| other == option) {
            Some(index) => drop(chosen.remove(index)),
            None => chosen.push(option),
        });
    };
    let on = Signal::derive(move || chosen.read().contains(&option));
    view! { <Toggle class label=option.to_string() on press=flip /> }.into_any()
}

fn group(title: &'static str, toggles: Vec<AnyView>) -> AnyView {
    view! { <div class="bag-choices" role="group" aria-label=title><h4>{title}</h4>{toggles}</div> }
        .into_any()
}
