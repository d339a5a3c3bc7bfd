//! The panel of moves, and the ultimate's plate above it.

use engine::account::Hotkey;
use engine::battle::{Action, Battle, MoveSlot, Seat, UltimateState};
use engine::effect::Move;
use leptos::prelude::*;

use super::BattleState;
use crate::ui::{Corners, Icon, Keyboard, format};

/// An attack with more effect icons than this shows their count instead.
const MOST_ICONS: usize = 2;
/// A longer name is set in the narrower face, so that it fits its card.
const LONGEST_IN_CAPITALS: usize = 16;

#[component]
pub(super) fn Moves(scene: BattleState) -> impl IntoView {
    let user = Memo::new(move |_| scene.plan.read().active);
    move || {
        let (user, battle) = (user.get(), scene.battle.read());
        let potency = battle.lineup().fighter(user).potency;
        let cards: Vec<_> = battle.moves(user).map(|held| card(scene, user, held, potency)).collect();
        let blanks = (cards.len()..4).map(|_| view! { <span class="move move-blank" /> }).collect_view();
        view! { <div class="parchment">{cards}{blanks}</div>{ultimate(scene, &battle, user)} }
    }
}

/// The foe whose damage the cards show: the one last pointed at, or else the first that stands.
fn measured_against(scene: BattleState, battle: &Battle) -> Option<Seat> {
    let mut foes = scene.measured.get().into_iter().chain(scene.side.other().seats());
    foes.find(|&seat| battle.hp(seat) > 0)
}

fn damage(scene: BattleState, user: Seat, action: Action) -> Option<String> {
    let battle = scene.battle.read();
    let damage = battle.expected_damage(user, action, measured_against(scene, &battle)?);
    (damage > 0).then(|| format::stat(damage))
}

fn is_chosen(scene: BattleState, user: Seat, action: Action) -> bool {
    scene.plan.with(|plan| plan.aiming.or_else(|| plan.order(user)?.action()) == Some(action))
}

pub(super) fn full_text(known: &Move, potency: f64) -> String {
    let figures = format::move_figures(known);
    let heading =
        if figures.is_empty() { known.name.clone() } else { format!("{} · {figures}", known.name) };
    let lines = [
        Some(heading),
        Some(known.describe(potency)),
        known.describe_synergy(potency),
        known.describe_anti(),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn card(scene: BattleState, user: Seat, held: MoveSlot, potency: f64) -> AnyView {
    let MoveSlot { slot, known, cooldown_left } = held;
    let (action, keyboard) = (Action::Move(slot), Keyboard::get());
    let is_next = move || {
        cooldown_left == 0 && scene.plan.with(|plan| plan.aiming.is_none() && plan.orders().is_none())
    };
    let icons = known.icons();
    let effects = if known.is_attack() && icons.len() > MOST_ICONS {
        view! { <b class="move-count" role="img" aria-label=format!("{} effects", icons.len())>{icons.len()}</b> }
            .into_any()
    } else {
        icons.iter().map(|&name| view! { <Icon name /> }).collect_view().into_any()
    };
    let (wait, label) = match cooldown_left {
        0 => (known.cooldown, format!("Cooldown {}", known.cooldown)),
        rounds => (rounds, format!("Ready in {}", format::plural(rounds, "round"))),
    };
    let cooldown = (wait > 0).then(
        || view! { <b class="move-cooldown" role="img" aria-label=label><Icon name="cooldown" />{wait}</b> },
    );
    view! {
        <button
            type="button"
            class="move"
            data-anchor="bt-move-slot"
            data-next=is_next
            data-tip=full_text(known, potency)
            data-tip-icons=icons.join(" ")
            aria-disabled=(cooldown_left > 0).then_some("true")
            aria-pressed=move || is_chosen(scene, user, action).to_string()
            on:click=move |_| scene.edit_plan(|plan, battle| plan.choose(battle, action))
        >
            <kbd>{move || keyboard.label(*Hotkey::MOVES.get(usize::from(slot))?)}</kbd>
            <Icon name=known.vfx.word() />
            <span class="move-words">
                <strong class="move-name" class:long={known.name.len() > LONGEST_IN_CAPITALS}>{known.name.clone()}</strong>
                <i>{known.describe(potency)}</i>
            </span>
            <span class="move-icons">{known.shape().area.then(|| view! { <Icon name="area" /> })}{effects}</span>
            <b class="move-damage">{move || damage(scene, user, action)}</b>
            {cooldown}
        </button>
    }
    .into_any()
}

fn ultimate(scene: BattleState, battle: &Battle, user: Seat) -> Option<AnyView> {
    let known = battle.lineup().fighter(user).ultimate.as_ref()?;
    let state = battle.ultimate_state(user);
    let name = match state {
        UltimateState::Spent => "( Ultimate used )".to_owned(),
        UltimateState::NothingToEcho => "( Nothing to echo )".to_owned(),
        UltimateState::Ready | UltimateState::Absent => known.name.clone(),
    };
    let ready = state == UltimateState::Ready;
    let (keyboard, text) = (Keyboard::get(), full_text(known, 1.0));
    let tip = move || {
        let key = keyboard.label(Hotkey::Ultimate).map(|key| format!(" Key: {key}.")).unwrap_or_default();
        format!("{text}\nOnce a battle, before every other move.{key}")
    };
    let plate = view! {
        <button
            type="button"
            class="plate button ultimate"
            data-anchor="bt-ultimate"
            data-tip=tip
            aria-disabled=(!ready).then_some("true")
            aria-pressed=move || is_chosen(scene, user, Action::Ultimate).to_string()
            on:click=move |_| scene.edit_plan(|plan, battle| plan.choose(battle, Action::Ultimate))
        >
            <Corners size=48 />
            <Icon name="ultimate" />
            {ready.then(|| view! { <small>"Ultimate"</small> })}
            {name}
            {move || damage(scene, user, Action::Ultimate).filter(|_| ready).map(|damage| view! { <b>{damage}</b> })}
        </button>
    };
    Some(plate.into_any())
}
