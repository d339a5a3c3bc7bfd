//! How full the Codex is, zone by zone, and the bonus that it has earned.

use engine::account::Knowledge;
use engine::codex::Zone;
use engine::collection::{Completion, bonus_zones, mutant_bonus, zone_forms};
use leptos::prelude::*;

use super::Search;
use super::tile::medals;
use crate::session::Game;
use crate::ui::{Bar, Icon, format};

#[component]
pub(super) fn Zones(search: RwSignal<Search>) -> impl IntoView {
    let game = Game::get();
    let codex = game.codex;
    let total: usize = codex.roster.lines().iter().map(|line| line.forms.len()).sum();
    let tallies = [(Knowledge::Seen, "Seen"), (Knowledge::Acquired, "Acquired"), (Knowledge::Mutant, "Mutants")].map(|(least, name)| {
        let count = game.select(move |account| account.collection.values().flat_map(|collection| collection.forms).filter(|&known| known >= least).count());
        view! { <li>{medals(least)}<b>{move || format!("{} / {total}", count.get())}</b><small>{name}</small></li> }
    });
    let row = move |zone: &'static Zone| {
        let forms = zone_forms(codex, zone);
        let done = game.select(move |account| Completion::of(account, &forms));
        let share = Signal::derive(move || done.with(|done| done.acquired as f64 / done.total.max(1) as f64));
        let filtering = move |search: &Search| search.zone.is_some_and(|chosen| chosen.number == zone.number);
        let press = move |_| search.update(|search| search.zone = Some(zone).filter(|_| !filtering(search)));
        view! {
            <button type="button" class="codex-zone" aria-pressed=move || search.with(filtering).to_string() on:click=press>
                <b>{zone.name.as_str()}</b>
                <Bar kind="xp" share />
                <span>{move || done.with(|done| format!("{} / {}", done.acquired, done.total))}</span>
                {move || done.get().is_whole().then(|| view! { <Icon name="tick" /> })}
            </button>
        }
    };
    let bonus = game.select(move |account| mutant_bonus(codex, account));
    let each = format::percent(codex.rules.zone_mutant_bonus);
    view! {
        <ul class="codex-tallies">{tallies}</ul>
        <h3 class="eyebrow">"Acquired by zone"</h3>
        <div>{bonus_zones(codex).map(row).collect_view()}</div>
        <p class="codex-bonus" data-anchor="codex-bonus">
            <b><Icon name="mutant" />{move || format!(" Mutant bonus +{}", format::percent(bonus.get()))}</b>
            <small>{format!("Each complete zone adds {each} to every hatch, for good.")}</small>
        </p>
    }
}
