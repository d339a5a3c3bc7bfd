//! The Codex's search and filters. They never give away what the player has not seen.

use engine::account::{Account, Knowledge};
use engine::codex::{Codex, Form, Zone};
use engine::collection::zone_forms;
use engine::search::{Match, Query};
use engine::units::{FormId, Type};
use leptos::prelude::*;

use super::tile::word;
use crate::session::Game;

const STATES: [Knowledge; 4] =
    [Knowledge::Undiscovered, Knowledge::Seen, Knowledge::Acquired, Knowledge::Mutant];

#[derive(Clone, Default)]
pub(super) struct Search {
    query: Query,
    pub wanted_only: bool,
    state: Option<Knowledge>,
    kind: Option<Type>,
    pub zone: Option<&'static Zone>,
}

impl Search {
    /// Each form that passes, with the move or soul through which it answers to the text.
    pub fn run(&self, codex: &'static Codex, account: &Account) -> Vec<(FormId, Match<'static>)> {
        let zone = self.zone.map(|zone| zone_forms(codex, zone));
        let passes = |form: &&Form| {
            let knowledge = account.knowledge(form.id);
            self.kind.is_none_or(|kind| knowledge >= Knowledge::Seen && form.types().contains(kind))
                && self
                    .state
                    .is_none_or(|state| state == knowledge || state == knowledge.min(Knowledge::Acquired))
                && zone.as_ref().is_none_or(|zone| zone.contains(&form.id))
                && (!self.wanted_only || account.wants(form.id.line))
        };
        let forms = codex.roster.lines().iter().flat_map(|line| &line.forms).filter(passes);
        forms.filter_map(|form| Some((form.id, self.query.find(codex, account, form)?))).collect()
    }
}

#[component]
pub(super) fn SearchBar(search: RwSignal<Search>) -> impl IntoView {
    let zones = Game::get().codex.floors.zones();
    let state = Signal::derive(move || STATES.iter().position(|&state| Some(state) == search.read().state));
    let kind = Signal::derive(move || search.read().kind.map(Type::index));
    let zone = Signal::derive(move || search.read().zone.map(|zone| usize::from(zone.number) - 1));
    let set_state = Callback::new(move |at: Option<usize>| {
        search.write().state = at.and_then(|at| STATES.get(at).copied());
    });
    let set_kind = Callback::new(move |at: Option<usize>| {
        search.write().kind = at.and_then(|at| Type::ALL.get(at).copied());
    });
    let set_zone =
        Callback::new(move |at: Option<usize>| search.write().zone = at.and_then(|at| zones.get(at)));
    view! {
        <header class="codex-search">
            <input type="search" placeholder="Name, type, effect or status" aria-label="Search" data-anchor="codex-search" on:input:target=move |event| search.write().query = Query::new(&event.target().value()) />
            <Choice any="Any state" options=STATES.map(word).into() chosen=state choose=set_state />
            <Choice any="Any type" options=Type::ALL.map(Type::word).into() chosen=kind choose=set_kind />
            <Choice any="Any zone" options=zones.iter().map(|zone| zone.name.as_str()).collect() chosen=zone choose=set_zone />
        </header>
    }
}

#[component]
fn Choice(
    any: &'static str,
    options: Vec<&'static str>,
    chosen: Signal<Option<usize>>,
    choose: Callback<Option<usize>>,
) -> impl IntoView {
    let options = options
        .into_iter()
        .enumerate()
        .map(|(at, name)| view! { <option value=at.to_string()>{name}</option> });
    view! {
        <select aria-label=any prop:value=move || chosen.get().map(|at| at.to_string()).unwrap_or_default() on:change=move |event| choose.run(event_target_value(&event).parse().ok())>
            <option value="">{any}</option>
            {options.collect_view()}
        </select>
    }
}
