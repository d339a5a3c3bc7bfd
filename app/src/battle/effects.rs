//! Move effects, the ultimate's banner and the shake. Each is laid out once, and CSS plays it.

use std::collections::BTreeSet;

use engine::battle::{Lineup, Seat, Side};
use engine::codex::{Colour, Flourish, Layer, Look, Tint};
use engine::effect::Move;
use engine::units::Stage;
use leptos::prelude::*;

use super::BattleState;
use super::unit::height;
use crate::browser::random;
use crate::ui::{Puppet, art};

/// How far up a figure its heart is.
const HEART: f64 = 0.42;

/// One effect on one unit.
#[derive(Debug, Clone, Copy)]
pub struct MoveEffect {
    pub name: &'static str,
    pub layers: &'static [Layer],
    pub colour: Option<Colour>,
    pub version: Stage,
    pub from: Seat,
    pub on: Seat,
    pub ultimate: bool,
}

impl MoveEffect {
    pub fn on_itself(Look { archetype, colour }: Look<'static>, seat: Seat) -> Self {
        let (name, layers) = (archetype.name.as_str(), &archetype.layers[..]);
        Self {
            name,
            layers,
            colour: Some(colour),
            version: Stage::MIN,
            from: seat,
            on: seat,
            ultimate: false,
        }
    }
}

impl BattleState {
    pub(super) fn look(self, shown: &Move) -> Look<'static> {
        self.presentation.look(self.codex, shown)
    }

    pub(super) fn signature_look(self, seat: Seat) -> Option<Look<'static>> {
        let boss = self.codex.boss_drawn_as(&self.battle.read_untracked().lineup().fighter(seat).figure)?;
        self.presentation.tables()?.signature_look(self.codex, boss.row.floor)
    }

    pub(super) fn flourish(self, flourish: Flourish, from: Seat, on: Seat) {
        let (name, layers) = (flourish.word(), self.codex.flourish(flourish));
        self.board.flare(MoveEffect {
            name,
            layers,
            colour: None,
            version: Stage::MIN,
            from,
            on,
            ultimate: false,
        });
    }
}

#[component]
pub(super) fn Effects(scene: BattleState) -> impl IntoView {
    let board = scene.board;
    let banner = move || {
        let user = board.ultimate.get()?;
        let battle = scene.battle.read_untracked();
        let fighter = battle.lineup().fighter(user);
        let used = fighter.ultimate.as_ref()?;
        let style = format!("--colour:{}", untrack(|| scene.look(used)).colour);
        Some(view! {
            <div class="cut-in" class:away=scene.is_foe(user) style=style>
                <i class="cut-in-band" />
                <span class="cut-in-figure"><Puppet figure=fighter.figure.clone() /></span>
                <p><small>{format!("{} unleashes", fighter.name)}</small><b>{used.name.clone()}</b></p>
            </div>
        })
    };
    let tremor = move || Some(board.tremors.get()).filter(|&count| count > 0).map(|count| count % 2);
    view! {
        <div class="effects" aria-hidden="true" data-tremor=tremor>
            <i class="effects-preload" style=move || preload(scene, scene.battle.read_untracked().lineup()) />
            <For each=move || board.flares.get() key=|(id, _)| *id let((_, flare))>
                {flare_view(scene, scene.battle.read_untracked().lineup(), flare)}
            </For>
        </div>
        {banner}
    }
}

/// Has the browser fetch the sprites that this battle can show, so that none arrives late.
fn preload(scene: BattleState, lineup: &Lineup) -> String {
    let fighters = lineup.teams.as_flattened().iter();
    let moves = fighters.flat_map(|fighter| fighter.moves.iter().chain(&fighter.ultimate));
    let looks = moves.map(|known| scene.look(known)).chain(scene.signature_look(Side::Away.leader()));
    let flourishes = Flourish::ALL.into_iter().flat_map(|flourish| scene.codex.flourish(flourish));
    let sprites: BTreeSet<_> =
        looks.flat_map(|look| &look.archetype.layers).chain(flourishes).map(sprite_url).collect();
    format!("--sprite:{}", Vec::from_iter(sprites).join(","))
}

fn sprite_url(layer: &Layer) -> String {
    format!("url({})", art::sprite(layer.sprite.as_str()))
}

/// Effects are drawn as if coming from the left, and mirrored when they do not.
fn flare_view(scene: BattleState, lineup: &Lineup, flare: MoveEffect) -> AnyView {
    let MoveEffect { name, layers, colour, version, from, on, ultimate } = flare;
    let heart = |seat| {
        let (x, y) = scene.feet(seat);
        (x, y - HEART * height(lineup.fighter(seat)))
    };
    let ((from_x, from_y), (x, y)) = (heart(from), heart(on));
    let (across, down) = ((x - from_x).abs(), y - from_y);
    let style = format!(
        "left:{x:.0}px;top:{y:.0}px;--ground:{:.0}px;--user-x:{:.0}px;--user-y:{:.0}px;--reach:{:.0}px;--aim:{:.3}rad{}",
        scene.feet(on).1 - y,
        -across,
        -down,
        across.hypot(down),
        down.atan2(across),
        colour.map(|colour| format!(";--own:{colour}")).unwrap_or_default(),
    );
    let mirrored = if from == on { scene.is_foe(on) } else { from_x > x };
    let layers = layers.iter().filter(|layer| from != on || !layer.motion.travels());
    // An ultimate holds nothing back, whatever its version.
    let tier = if ultimate { Stage::MAX } else { version };
    view! {
        <div class=format!("flare version-{version}") class:mirrored=mirrored class:grand=ultimate data-effect=name style=style>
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
        match tint {
            Some(Tint::Fixed(colour)) => format!(";--tint:{colour}"),
            Some(Tint::Deep) => ";--tint:var(--deep)".to_owned(),
            Some(Tint::Own) | None => String::new(),
        },
    );
    let copy = |number: u8| {
        view! { <i style=format!("--number:{number};--luck:{:.2};--scatter:{:.2}", random(), random() * 2.0 - 1.0) /> }
    };
    (count > 0).then(|| {
        view! { <div class=format!("layer motion-{motion}") class:tinted=tint.is_some() style=style>{(0..count).map(copy).collect_view()}</div> }
            .into_any()
    })
}
