//! Move effects, the ultimate's banner and the shake. Each is laid out once, and CSS plays it.

use std::collections::BTreeSet;

use engine::battle::{Lineup, Seat};
use engine::codex::{Codex, Flourish, Layer, Visual};
use engine::units::Stage;
use leptos::prelude::*;

use super::BattleState;
use super::unit::height;
use crate::browser::random;
use crate::ui::art::{self, Size};

/// How far up a figure its heart is.
const HEART: f64 = 0.42;

/// One effect on one unit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MoveEffect {
    pub visual: Visual,
    pub version: Stage,
    pub from: Seat,
    pub on: Seat,
    pub ultimate: bool,
}

#[component]
pub(super) fn Effects(scene: BattleState) -> impl IntoView {
    let (codex, board) = (scene.codex, scene.board);
    let banner = move || {
        let user = board.ultimate.get()?;
        let battle = scene.battle.read_untracked();
        let fighter = battle.lineup().fighter(user);
        let used = fighter.ultimate.as_ref()?;
        let style = format!("--colour:{}", codex.archetype(used.vfx).colour);
        Some(view! {
            <div class="cut-in" class:away=scene.is_foe(user) style=style>
                <i class="cut-in-band" />
                <img src=art::figure(&fighter.figure, Size::Full) alt="" />
                <p><small>{format!("{} unleashes", fighter.name)}</small><b>{used.name.clone()}</b></p>
            </div>
        })
    };
    let tremor = move || Some(board.tremors.get()).filter(|&count| count > 0).map(|count| count % 2);
    view! {
        <div class="effects" aria-hidden="true" data-tremor=tremor>
            <i class="effects-preload" style=preload(codex, scene.battle.read_untracked().lineup()) />
            <For each=move || board.flares.get() key=|(id, _)| *id let((_, flare))>
                {flare_view(scene, scene.battle.read_untracked().lineup(), flare)}
            </For>
        </div>
        {banner}
    }
}

/// Has the browser fetch the sprites that this battle can show, so that none arrives late.
fn preload(codex: &Codex, lineup: &Lineup) -> String {
    let fighters = lineup.teams.as_flattened().iter();
    let moves = fighters.flat_map(|fighter| fighter.moves.iter().chain(&fighter.ultimate));
    let visuals = moves.map(|known| Visual::Move(known.vfx)).chain(Flourish::ALL.map(Visual::Flourish));
    let sprites: BTreeSet<_> = visuals.flat_map(|visual| codex.layers(visual)).map(sprite_url).collect();
    format!("--sprite:{}", Vec::from_iter(sprites).join(","))
}

fn sprite_url(layer: &Layer) -> String {
    format!("url({})", art::sprite(&layer.sprite))
}

/// Effects are drawn as if coming from the left, and mirrored when they do not.
fn flare_view(scene: BattleState, lineup: &Lineup, flare: MoveEffect) -> AnyView {
    let MoveEffect { visual, version, from, on, ultimate } = flare;
    let heart = |seat| {
        let (x, y) = scene.feet(seat);
        (x, y - HEART * height(lineup.fighter(seat)))
    };
    let ((from_x, from_y), (x, y)) = (heart(from), heart(on));
    let (across, down) = ((x - from_x).abs(), y - from_y);
    let style = format!(
        "left:{x:.0}px;top:{y:.0}px;--ground:{:.0}px;--user-x:{:.0}px;--user-y:{:.0}px;--reach:{:.0}px;--aim:{:.3}rad",
        scene.feet(on).1 - y,
        -across,
        -down,
        across.hypot(down),
        down.atan2(across),
    );
    let mirrored = if from == on { scene.is_foe(on) } else { from_x > x };
    let layers = scene.codex.layers(visual).filter(|layer| from != on || !layer.motion.travels());
    // An ultimate holds nothing back, whatever its version.
    let tier = if ultimate { Stage::MAX } else { version };
    view! {
        <div class=format!("flare version-{version}") class:mirrored=mirrored class:grand=ultimate data-effect=visual.to_string() style=style>
            {layers.filter_map(|layer| layer_view(layer, layer.counts[tier.index()])).collect_view()}
        </div>
    }
    .into_any()
}

fn layer_view(layer: &Layer, count: u8) -> Option<AnyView> {
    let Layer { motion, width, height, spread, start, length, stagger, tint, .. } = *layer;
    let style = format!(
        "--sprite:{};--width:{width}px;--height:{height}px;--spread:{spread}px;--start:{start}ms;\
         --length:{length}ms;--stagger:{stagger}ms;--count:{count}{}",
        sprite_url(layer),
        tint.map(|tint| format!(";--tint:{tint}")).unwrap_or_default(),
    );
    let copy = |number: u8| {
        view! { <i style=format!("--number:{number};--luck:{:.2};--scatter:{:.2}", random(), random() * 2.0 - 1.0) /> }
    };
    (count > 0).then(|| {
        view! { <div class=format!("layer motion-{motion}") class:tinted=tint.is_some() style=style>{(0..count).map(copy).collect_view()}</div> }
            .into_any()
    })
}
