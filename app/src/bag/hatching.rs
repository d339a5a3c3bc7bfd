//! The reveal of one hatchling, and the summary of many.

use engine::account::{Creature, Egg, Kind};
use engine::bags::Hatchling;
use leptos::prelude::*;

use crate::session::Game;
use crate::sound;
use crate::ui::art::{self, Size};
use crate::ui::{Button, Corners, Icon, Looks, Tile, focused_on_load, format, grade_class, on_key};

/// The plain results all appear within this time, and then each rare one takes its turn.
const PLAIN_SECONDS: f64 = 0.8;
const RARE_SECONDS: f64 = 0.7;

/// A click anywhere skips to the end of the show.
#[component]
pub fn Hatched(hatchlings: Vec<Hatchling>, #[prop(into)] close: Callback<()>) -> impl IntoView {
    Game::get().shell.layer(close);
    on_key(move |key| matches!(key, "enter" | " ").then(|| close.run(())).is_some());
    let dialog = focused_on_load::<leptos::html::Section>();
    let skipped = RwSignal::new(false);
    let skip = move |_| _ = skipped.try_set(true);
    let show = match hatchlings[..] {
        [hatchling] => view! { <Reveal hatchling /> }.into_any(),
        _ => view! { <Summary hatchlings /> }.into_any(),
    };
    view! {
        <div class="scrim hatch-scrim" class:skipped=skipped on:click=skip>
            <section class="plate hatched" role="dialog" aria-label="Hatched" tabindex="-1" node_ref=dialog>
                {show}
                <Corners size=120 />
                <Button class="primary" anchor="hatch-continue" on_press=close>"Continue"</Button>
            </section>
        </div>
    }
}

#[component]
fn Reveal(hatchling: Hatchling) -> impl IntoView {
    let codex = Game::get().codex;
    let Creature { form, grade, gender, mutant, .. } = hatchling.creature;
    let shell = Looks::of(codex, &Kind::Egg(Egg::new(form, hatchling.egg))).tile;
    let name = Looks::of(codex, &Kind::Creature(hatchling.creature)).name;
    view! {
        <div class=format!("reveal {}", grade_class(grade)) class:rare=hatchling.is_rare(codex)>
            <i class="reveal-rays" />
            <img class="reveal-egg" src=shell alt="" />
            <img class="reveal-creature" src=art::creature(form, mutant, Size::Full) alt="" on:animationstart=move |_| sound::cry(form) />
            <i class="reveal-flash" />
            <div class="reveal-words">
                <h2>{name}</h2>
                <p><b>{standing(&hatchling.creature)}</b><Icon name=gender.word() />{gender.word()}</p>
                <small>{format!("Egg: {}", hatchling.egg)}</small>
            </div>
        </div>
    }
}

#[component]
fn Summary(mut hatchlings: Vec<Hatchling>) -> impl IntoView {
    let codex = Game::get().codex;
    let title = format!("{} hatched", format::plural(hatchlings.len() as u64, "egg"));
    hatchlings.sort_unstable_by_key(|Hatchling { uid, creature, .. }| {
        std::cmp::Reverse((creature.mutant, creature.grade, *uid))
    });
    let (rare, plain): (Vec<_>, Vec<_>) =
        hatchlings.into_iter().partition(|hatchling| hatchling.is_rare(codex));
    let card = |hatchling: &Hatchling, delay: f64| {
        let creature = hatchling.creature;
        let Looks { name, tile, grade } = Looks::of(codex, &Kind::Creature(creature));
        view! {
            <li class=grade_class(creature.grade) style=format!("animation-delay:{delay:.2}s")>
                <Tile src=tile grade><span class="bag-icons"><Icon name=creature.gender.word() /></span></Tile>
                {name}
                <b>{standing(&creature)}</b>
            </li>
        }
    };
    // The best stands first and appears last.
    let rare_cards = rare
        .iter()
        .zip((0..rare.len()).rev())
        .map(|(hatchling, turn)| card(hatchling, PLAIN_SECONDS + RARE_SECONDS * turn as f64));
    let plain_cards = plain
        .iter()
        .enumerate()
        .map(|(turn, hatchling)| card(hatchling, PLAIN_SECONDS * turn as f64 / plain.len() as f64));
    view! {
        <h2>{title}</h2>
        <div class="brood" tabindex="0">
            <ul class="brood-rare">{rare_cards.collect_view()}</ul>
            <ul class="brood-plain">{plain_cards.collect_view()}</ul>
        </div>
    }
}

fn standing(creature: &Creature) -> String {
    if creature.mutant { format!("{} Mutant", creature.grade) } else { creature.grade.to_string() }
}
