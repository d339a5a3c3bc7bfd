//! The wild creatures. They roam by CSS alone, so an idle floor runs no script per frame.

use engine::account::Spawn;
use engine::battle::Figure;
use engine::door::{Engage, Look};
use engine::tower::next_spawn;
use engine::units::{Floor, Grade};
use leptos::prelude::*;

use crate::autoplay::AutoplayState;
use crate::session::Game;
use crate::shop::EmptyFloorOffer;
use crate::ui::{Camera, Corners, NamePlate, Puppet, art, format, rarity_class, seconds_tick, wanted_mark};

/// Where creatures make their homes, as the point between their feet. Each roams sideways from there.
const HOMES: [(u16, u16); 11] = [
    (760, 905),
    (1420, 625),
    (420, 660),
    (1190, 895),
    (900, 610),
    (400, 860),
    (1540, 900),
    (650, 720),
    (1130, 710),
    (1560, 750),
    (960, 800),
];

#[component]
pub fn Field(floor: Floor) -> impl IntoView {
    let game = Game::get();
    let spawns =
        game.select(move |account| settle(account.pools.get(&floor).map_or(&[], |pool| &pool.spawns)));
    let due = game.select(move |account| next_spawn(game.codex, account, floor));

    let (camera, target) = (Camera::get(), AutoplayState::get().target);
    Effect::new(move || {
        let home = spawns
            .read()
            .iter()
            .find(|(spawn, _)| Some(spawn.id) == target.get())
            .map(|&(_, home)| HOMES[home]);
        camera.focus.set(home);
    });
    on_cleanup(move || camera.focus.set(None));

    let tick = seconds_tick();
    let wait = Memo::new(move |_| {
        let due = due.get()?;
        tick.track();
        Some(due.millis_since(game.connection.now()))
    });
    Effect::new(move || {
        tick.track();
        if wait.get() == Some(0) && !game.connection.is_offline() {
            game.act(Look {});
        }
    });

    view! {
        <div class="field">
            <For each=move || spawns.get() key=|(spawn, home)| (spawn.id, *home) let((spawn, home))>
                <Roamer spawn home />
            </For>
        </div>
        <Show when=move || spawns.read().is_empty()>
            <section class="plate field-empty">
                <Corners size=64 />
                <h2>"The floor lies still"</h2>
                <p>"Something stirs in "<b>{move || wait.get().map(format::countdown)}</b></p>
                <EmptyFloorOffer />
            </section>
        </Show>
    }
}

/// Gives each creature a home of its own. Older ones choose first, so a newcomer moves nobody.
fn settle(spawns: &[Spawn]) -> Vec<(Spawn, usize)> {
    let mut settled: Vec<(Spawn, usize)> = Vec::new();
    for &spawn in spawns {
        let wish = spawn.id as usize % HOMES.len();
        let mut homes = (wish..HOMES.len()).chain(0..wish);
        let home = homes.find(|&home| settled.iter().all(|&(_, taken)| taken != home));
        settled.push((spawn, home.unwrap_or(wish)));
    }
    settled
}

#[component]
fn Roamer(spawn: Spawn, home: usize) -> impl IntoView {
    let game = Game::get();
    let line = game.codex.roster.line(spawn.form.line)?;
    let form = &line.forms[spawn.form.stage.index()];
    let target = AutoplayState::get().target;
    let is_wanted = game.select(move |account| account.wants(spawn.form.line));
    let (x, y) = HOMES[home];
    let size = (f64::from(y) - 250.0) * 0.6 * art::stage_scale(form.stage);
    // Periods that share no rhythm, so that the creatures never fall into step.
    let (period, lead) = (22 + spawn.id * 7 % 13, spawn.id * 11 % 23);
    let style =
        format!("left:{x}px;top:{y}px;--depth:{y};--size:{size:.0}px;--period:{period}s;--lead:-{lead}s");
    Some(view! {
        <i class="roamer-range" style=style.clone() data-keep-clear="" />
        <div class=format!("roamer has-name-plate {}", rarity_class(form.rarity)) class:target=move || target.get() == Some(spawn.id) style=style>
            <button
                type="button"
                data-anchor="field-mob"
                data-next=""
                aria-label=format!("Fight {}, level {}, rarity {}", form.name, spawn.level, form.rarity)
                on:click=move |_| game.act(Engage { spawn: spawn.id })
            />
            <span class="roamer-body"><Puppet figure=Figure::Creature { form: spawn.form, grade: Grade::Worn, mutant: spawn.mutant } /></span>
            {move || is_wanted.get().then(wanted_mark)}
            <NamePlate line stage=form.stage level=spawn.level mutant=spawn.mutant />
        </div>
    })
}
