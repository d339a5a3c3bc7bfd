//! The tower by zone, and travel to any floor that is open.

use engine::account::{Account, Spot};
use engine::codex::{Codex, FloorRow, Zone};
use engine::collection::wild_forms;
use engine::units::Floor;
use leptos::prelude::*;

use crate::codex::{CodexTile, FloorMark};
use crate::navigation::{Navigation, WindowId};
use crate::odds::Odds;
use crate::session::Game;
use crate::travel::TravelButton;
use crate::ui::art::{self, Size};
use crate::ui::{Tile, Window, format};

const HELP: &str = "Travel to any floor that you have opened. Changing floor resets your streak. \
    A boss's key drops on the floors that lead to it, and the first clear of the last of them always gives one.";

#[component]
pub fn FloorMap(close: Callback<()>) -> impl IntoView {
    let game = Game::get();
    let codex = game.codex;
    let shown =
        RwSignal::new(codex.floors.zone(game.account.read_untracked().climb.spot.floor(codex)).number);
    let floors_of = move |zone: u8| codex.floors.rows().iter().filter(move |row| row.zone == zone);
    let tab = move |zone: &'static Zone| {
        let range = floors_of(zone.number).next().zip(floors_of(zone.number).next_back());
        view! {
            <button type="button" class="map-zone" aria-pressed=move || (shown.get() == zone.number).to_string() on:click=move |_| shown.set(zone.number)>
                {zone.name.as_str()}
                <small>{range.map(|(first, last)| format!("{}–{}", first.floor, last.floor))}</small>
            </button>
        }
    };
    let page = move || {
        let zone = shown.get();
        let beyond = (zone == codex.floors.row(Floor::MAX).zone).then(|| {
            view! { <li class="map-row"><b class="map-number">"∞"</b><p class="map-name">"The Abyss"</p><span class="map-dwellers" /><Way to=Spot::Abyss /></li> }
        });
        view! {
            <p class="map-story">{codex.floors.zones()[usize::from(zone) - 1].description.as_str()}</p>
            <ol class="map-rows">{floors_of(zone).map(|row| view! { <Row row /> }).collect_view()}{beyond}</ol>
        }
    };
    view! {
        <Window title="Floor map" class="map" help=HELP close>
            <nav class="map-zones">{codex.floors.zones().iter().map(tab).collect_view()}</nav>
            <div class="map-page">{page}</div>
        </Window>
    }
}

#[component]
fn Row(row: &'static FloorRow) -> impl IntoView {
    let navigation = Navigation::get();
    let game = Game::get();
    let codex = game.codex;
    let residents = match codex.boss(row.floor) {
        Some(boss) => {
            let keys = game.select(|account| account.key_count(row.floor));
            view! {
                <Tile src=art::boss(&boss.row.id, codex.is_apex(row.floor), Size::Tile) grade=Some(boss.row.quality) />
                <span class="map-boss">{format!("{}, {}", boss.row.name, boss.row.title)}</span>
                <span class="amount"><img src=art::token("key") alt="" />{move || format::plural(keys.get(), "key")}</span>
            }
            .into_any()
        }
        None if codex.is_apex(row.floor) => view! { <i>"Every line hunts here."</i> }.into_any(),
        None => {
            let tiles = wild_forms(codex, row.floor).map(|form| {
                view! { <CodexTile form on_press=move || navigation.open(WindowId::Codex(Some(form))) /> }
            });
            tiles.collect_view().into_any()
        }
    };
    view! {
        <li class="map-row">
            <b class="map-number">{row.floor.get()}</b>
            <p class="map-name" data-tip=row.description.as_str()>
                {row.name.as_str()}
                <small>{format!("{} · {}", row.theme, format::plural(row.wins, "win"))}</small>
            </p>
            <span class="map-dwellers">{residents}</span>
            <FloorMark floor=row.floor />
            <Way to=Spot::Floor(row.floor) />
        </li>
    }
}

#[component]
fn Way(to: Spot) -> impl IntoView {
    let game = Game::get();
    let label = game.select(move |account| way_label(game.codex, account, to));
    view! { <Odds spot=to class="map-odds" /><TravelButton to class="map-way" anchor=format!("map-floor-{}", i64::from(to))>{label}</TravelButton> }
}

fn way_label(codex: &Codex, account: &Account, to: Spot) -> &'static str {
    let is_den = codex.floors.row(to.floor(codex)).is_boss;
    match (to <= account.climb.open, is_den) {
        _ if to == account.climb.spot => "You are here",
        (true, false) => "Travel",
        (true, true) => "Enter den",
        (false, true) => "Boss gate",
        (false, false) => "Locked",
    }
}
