//! A unit's sheet, and the gestures that open it.

use std::borrow::Cow;

use engine::battle::{Battle, Figure, MoveSlot, Seat, UltimateState};
use engine::effect::Move;
use leptos::ev::MouseEvent;
use leptos::portal::Portal;
use leptos::prelude::*;

use super::BattleState;
use super::moves::full_text;
use super::unit::Unit;
use crate::ui::art::{self, Size};
use crate::ui::{Aura, Bar, Hold, Icon, TypeBadges, Window, format, weaknesses};

const TAPS: u8 = 3;
const TAP_GAP_MILLIS: f64 = 600.0;
const HELP: &str = "A unit as it stood when this round began. Open it by holding a unit, tapping it three \
    times or right-clicking it, or with the menu key or a gamepad's Y.";

/// The six units, each of which opens its sheet.
#[component]
pub(super) fn Units(scene: BattleState) -> impl IntoView {
    let open = RwSignal::new(None);
    let hold = Hold::new();
    // The unit tapped last, when, and how many times running.
    let taps = StoredValue::new((None, 0.0, 0));

    let unit = move |seat| {
        let press = move |_| hold.press(move || open.set(Some(seat)));
        let tap = move |event: MouseEvent| {
            let (last, at, count) = taps.get_value();
            let running = last == Some(seat) && event.time_stamp() - at <= TAP_GAP_MILLIS;
            let count = if running { count + 1 } else { 1 };
            taps.set_value((Some(seat), event.time_stamp(), count % TAPS));
            if count == TAPS {
                open.set(Some(seat));
            }
        };
        let ask = move |event: MouseEvent| {
            event.prevent_default();
            open.set(Some(seat));
        };
        view! {
            <Unit
                scene
                seat
                on:pointerdown=press
                on:pointerup=move |_| hold.release()
                on:pointerleave=move |_| hold.release()
                on:click=tap
                on:contextmenu=ask
            />
        }
    };
    // An aimed order ends a run of taps, since three units may well be sent at one foe.
    Effect::new(move || {
        if scene.plan.read().aiming.is_some() {
            taps.set_value((None, 0.0, 0));
        }
    });
    // The scene is inert under a window, so the sheet is mounted beside it.
    let sheet = move || {
        let (seat, mount) = open.get().zip(document().get_element_by_id("stage"))?;
        Some(
            view! { <Portal mount><UnitSheet scene seat close=Callback::new(move |()| open.set(None)) /></Portal> },
        )
    };
    view! { {Seat::ALL.map(unit)}{sheet} }
}

#[component]
fn UnitSheet(scene: BattleState, seat: Seat, close: Callback<()>) -> impl IntoView {
    let fighter = scene.battle.read_untracked().lineup().fighter(seat).clone();
    let (hp, max_hp) = (Memo::new(move |_| scene.battle.read().hp(seat)), fighter.max_hp);
    let stats = [("Attack", fighter.attack), ("Defense", fighter.defense), ("Speed", fighter.speed)].map(
        |(name, value)| view! { <p><Icon name=name.to_lowercase() />{name}<b>{format::stat(value)}</b></p> },
    );
    let kind = if scene.is_foe(seat) { "foe" } else { "ally" };
    let (Figure::Creature { grade, .. } | Figure::Hero { grade, .. } | Figure::Boss { grade, .. }) =
        fighter.figure;
    let grade = (!scene.is_foe(seat)).then_some(grade);
    view! {
        <Window title=fighter.name.clone() class="unit-sheet" help=HELP close>
            <div class="unit-sheet-self">
                <div class="unit-sheet-art"><Aura grade /><img src=art::figure(&fighter.figure, Size::Full) alt="" /></div>
                <small>{super::unit::kind(scene.codex, &fighter.figure)}</small>
                <p>{format!("Level {}", fighter.level)}<TypeBadges types=fighter.types.iter().collect() /></p>
                <Bar kind share=Signal::derive(move || f64::from(hp.get()) / f64::from(max_hp))>
                    {move || format!("{} / {}", format::count(hp.get()), format::count(max_hp))}
                </Bar>
                {stats}
            </div>
            <div class="unit-sheet-lists" tabindex="0" role="group" aria-label="Moves and effects">
                {move || lists(&scene.battle.read(), seat, scene.is_foe(seat))}
            </div>
        </Window>
    }
}

/// An icon, a heading and what it means.
type Line = (Cow<'static, str>, String, String);

fn lists(battle: &Battle, seat: Seat, is_foe: bool) -> Vec<AnyView> {
    let fighter = battle.lineup().fighter(seat);
    let moves = battle.moves(seat).map(|MoveSlot { known, cooldown_left, .. }| {
        let wait =
            (cooldown_left > 0).then(|| format!(" · ready in {}", format::plural(cooldown_left, "round")));
        move_line(known, fighter.potency, &wait.unwrap_or_default())
    });
    let spent = if battle.ultimate_state(seat) == UltimateState::Spent { " · used" } else { "" };
    let ultimate = fighter.ultimate.iter().map(|known| move_line(known, 1.0, spent));
    let effects = battle
        .statuses(seat)
        .into_iter()
        .map(|chip| (chip.icon.clone(), chip.label.clone(), chip.describe()));
    let passives =
        fighter.passives.iter().map(|passive| ("synergy".into(), String::new(), passive.describe()));
    let lineup = battle.lineup();
    // A rival in the arena has a mind of its own.
    let tactics = (is_foe && !lineup.physics.duel)
        .then(|| ("exposed".into(), String::new(), lineup.tactics.describe().to_owned()));
    let rivals = &lineup.teams[seat.side().other().index()];
    let threats = rivals.iter().flat_map(|rival| weaknesses(rival, std::slice::from_ref(fighter)));
    let antis = weaknesses(fighter, rivals)
        .into_iter()
        .chain(threats)
        .map(|line| ("anti".into(), String::new(), line));
    let lists: [(&str, Vec<Line>); 5] = [
        ("Effects", effects.collect()),
        ("Moves", moves.collect()),
        ("Ultimate", ultimate.collect()),
        ("Passives", passives.collect()),
        ("Tactics", tactics.into_iter().chain(antis).collect()),
    ];
    let item = |(name, heading, text): Line| view! { <li><Icon name /><p><b>{heading}</b>{text}</p></li> };
    let list = |(title, lines): (&'static str, Vec<Line>)| {
        view! { <h3 class="eyebrow">{title}</h3><ul>{lines.into_iter().map(item).collect_view()}</ul> }
            .into_any()
    };
    lists.into_iter().filter(|(_, lines)| !lines.is_empty()).map(list).collect()
}

fn move_line(known: &Move, potency: f64, state: &str) -> Line {
    let text = full_text(known, potency);
    let (heading, rest) = text.split_once('\n').unwrap_or((&text, ""));
    (known.vfx.word().into(), format!("{heading}{state}"), rest.to_owned())
}
