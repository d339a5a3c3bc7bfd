//! One fighter: its figure, plate, chips and floating numbers.

use engine::battle::{Chip, Fighter, Figure, Seat};
use engine::codex::Codex;
use leptos::prelude::*;

use super::BattleState;
use super::board::{Float, Pose};
use crate::ui::{Bar, Corners, Icon, Puppet, art, format, lineage, type_medals};

/// The point between each seat's feet, the player's side first.
const FEET: [[(u16, u16); 3]; 2] =
    [[(775, 644), (474, 606), (190, 720)], [(1145, 644), (1446, 606), (1730, 720)]];
const FULL_HEIGHT: f64 = 440.0;
/// In characters: the width of the row of chips, and of a chip apart from its name.
const ROW_LETTERS: usize = 32;
const COMPACT_ROW_LETTERS: usize = 18;
const CHIP_LETTERS: usize = 6;

#[component]
pub(super) fn Unit(scene: BattleState, seat: Seat) -> impl IntoView {
    let shown = scene.board.unit(seat);
    let fighter = scene.battle.read_untracked().lineup().fighter(seat).clone();
    let max_hp = fighter.max_hp;
    let targetable = Memo::new(move |_| {
        scene.is_choosing() && scene.plan.with(|plan| plan.targets(&scene.battle.read()).contains(&seat))
    });
    let active = move || match *scene.board.caption.read() {
        Some((user, _)) => user == seat,
        None => scene.is_choosing() && scene.plan.read().active == seat,
    };
    let press = move |_| {
        scene.edit_plan(
            |plan, battle| if plan.aiming.is_some() { plan.aim(battle, seat) } else { plan.select(seat) },
        );
    };
    let forecast = move || {
        let (user, action) = scene.plan.with(|plan| Some((plan.active, plan.aiming?)))?;
        let damage = scene.battle.read().expected_damage(user, action, seat);
        (targetable.get() && damage > 0)
            .then(|| view! { <b class="unit-forecast">{format!("≈ {}", format::stat(damage))}</b> })
    };

    let pose_class = move || match shown.pose.get() {
        Some((count, Pose { stance, .. })) => format!("unit-body pose-{stance} beat-{}", count % 2),
        None => "unit-body".to_owned(),
    };
    let stride = move || {
        shown
            .pose
            .get()
            .map(|(_, Pose { stride: (x, y), .. })| format!("--stride-x:{x:.0}px;--stride-y:{y:.0}px"))
    };
    let jolt = move || Some(shown.wounds.get().0).filter(|&count| count > 0).map(|count| count % 2);
    let tint = move || shown.wounds.get().1.map(|colour| format!("--tint:{colour}"));

    let ((x, y), size) = (scene.feet(seat), height(&fighter));
    let is_foe = scene.is_foe(seat);
    let name = format!("{}, level {}{}", fighter.name, fighter.level, if is_foe { ", foe" } else { "" });
    let label = move || {
        let statuses: String = shown.chips.read().iter().map(|chip| format!(", {}", chip.label)).collect();
        format!("{name}, {} of {max_hp} HP{statuses}", shown.hp.get())
    };
    view! {
        <div
            class="unit repeats"
            class:away=is_foe
            class:active=active
            class:targetable=targetable
            class:pointed=move || scene.pointed.get() == Some(seat)
            class:down=move || shown.hp.get() == 0
            style=format!("left:{x}px;top:{y}px;--size:{size:.0}px")
        >
            <i class="unit-ring" />
            <span class=pose_class style=stride>
                <span class="unit-flesh" data-jolt=jolt style=tint>
                    <span class="unit-figure"><Puppet figure=fighter.figure.clone() /></span>
                </span>
            </span>
            <button
                type="button"
                class="unit-press"
                data-anchor=move || if targetable.get() { "bt-target" } else { "bt-unit" }
                data-next=move || scene.aimed_at.get() == Some(seat) && targetable.get()
                aria-label=label
                on:click=press
                on:pointerenter=move |_| scene.pointed.set(Some(seat))
                on:focus=move |_| scene.pointed.set(Some(seat))
            >
                <span class="plate unit-plate" data-tip=sheet(&fighter)>
                    <Corners size=38 />
                    <span class="unit-name"><b>{fighter.name.clone()}</b>{type_medals(fighter.types)}</span>
                    <span class="unit-line"><span>{kind(scene.codex, &fighter.figure)}</span>{format!("Lv {}", fighter.level)}</span>
                    <Bar kind=if is_foe { "foe" } else { "ally" } share=Signal::derive(move || f64::from(shown.hp.get()) / f64::from(max_hp))>
                        {move || format!("{} / {}", format::count(shown.hp.get()), format::count(max_hp))}
                    </Bar>
                </span>
            </button>
            <span class="chips unit-chips tips-on-top">{move || shown.chips.with(|chips| chips_view(chips, scene.shell.is_compact.get()))}</span>
            {forecast}
            <span class="floats">
                <For each=move || shown.floats.get() key=|(id, _)| *id let((_, Float { text, tag, class }))>
                    <b class=format!("float float-{class}")>{text}{tag.map(|tag| view! { <small>{tag}</small> })}</b>
                </For>
            </span>
        </div>
    }
}

impl BattleState {
    pub(super) fn feet(self, seat: Seat) -> (f64, f64) {
        let (x, y) = FEET[usize::from(self.is_foe(seat))][usize::from(seat.position())];
        (x.into(), y.into())
    }
}

pub(super) fn height(fighter: &Fighter) -> f64 {
    let scale = match fighter.figure {
        Figure::Creature { form, .. } => art::stage_scale(form.stage),
        Figure::Hero { .. } => 1.0,
        Figure::Boss { .. } => 1.12,
    };
    FULL_HEIGHT * scale
}

pub(super) fn kind(codex: &Codex, figure: &Figure) -> Option<String> {
    Some(match *figure {
        Figure::Creature { form, .. } => lineage(codex.roster.line(form.line)?, form.stage),
        Figure::Hero { class, stage, .. } => codex.class(class)?.stages[stage.index()].name.clone(),
        Figure::Boss { .. } => "Boss".to_owned(),
    })
}

fn sheet(fighter: &Fighter) -> String {
    let stats = format!(
        "Attack {} · Defense {} · Speed {}",
        format::stat(fighter.attack),
        format::stat(fighter.defense),
        fighter.speed
    );
    let types = fighter.types.iter().map(|kind| kind.word()).collect::<Vec<_>>().join(", ");
    let moves = fighter.moves.iter().map(|known| known.name.as_str()).collect::<Vec<_>>().join(", ");
    [types, stats, moves].into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// The chips show their names whole if all fit in one row, and otherwise not at all.
fn chips_view(chips: &[Chip], is_compact: bool) -> Vec<AnyView> {
    let width = |chip: &Chip| chip.label.chars().count() + CHIP_LETTERS + if chip.stacks > 1 { 3 } else { 0 };
    let is_named =
        chips.iter().map(width).sum::<usize>() <= if is_compact { COMPACT_ROW_LETTERS } else { ROW_LETTERS };
    chips.iter().map(|chip| chip_view(chip, is_named)).collect()
}

fn chip_view(chip: &Chip, is_named: bool) -> AnyView {
    let stacks = (chip.stacks > 1).then(|| format!("×{}", chip.stacks));
    view! {
        <span class="chip" class:hostile=chip.hostile data-tip=format!("{}\n{}", chip.label, chip.describe())>
            <Icon name=chip.icon.clone() />
            {is_named.then(|| view! { <span>{chip.label.clone()}</span> })}
            {stacks}
            <b>{chip.rounds_left}</b>
        </span>
    }
    .into_any()
}
