//! The panel of moves, and the ultimate's plate above it.

use engine::battle::{Action, Battle, MoveSlot, Seat, UltimateState};
use engine::effect::Move;
use leptos::prelude::*;

use super::BattleState;
use crate::ui::{Corners, Icon, format};

/// More effect icons than this fold into a count.
const MOST_ICONS: usize = 3;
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
    let power = known.is_attack().then(|| format!("Power {}", known.power));
    let cooldown = (known.cooldown > 0).then(|| format!("Cooldown {}", known.cooldown));
    let heading =
        [Some(known.name.clone()), power, cooldown].into_iter().flatten().collect::<Vec<_>>().join(" · ");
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
    let action = Action::Move(slot);
    let icons = known.icons();
    let folded = icons.len().checked_sub(MOST_ICONS).filter(|&more| more > 0).map(|more| format!("+{more}"));
    let icons = icons.into_iter().take(MOST_ICONS).map(|name| view! { <Icon name /> }).collect_view();
    let figure = match cooldown_left {
        0 => view! { <b class="move-damage">{move || damage(scene, user, action)}</b> }.into_any(),
        rounds => view! { <b class="move-damage"><Icon name="cooldown" />{rounds}</b> }.into_any(),
    };
    view! {
        <button
            type="button"
            class="move"
            data-anchor="bt-move-slot"
            data-tip=full_text(known, potency)
            aria-disabled=(cooldown_left > 0).then_some("true")
            aria-pressed=move || is_chosen(scene, user, action).to_string()
            on:click=move |_| scene.edit_plan(|plan, battle| plan.choose(battle, action))
        >
            <kbd>{slot + 1}</kbd>
            <Icon name=known.vfx.word() />
            <span class="move-words">
                <span class="move-name"><strong class:long={known.name.len() > LONGEST_IN_CAPITALS}>{known.name.clone()}</strong><span class="move-icons">{icons}{folded}</span></span>
                <i>{known.describe(potency)}</i>
            </span>
            {figure}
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
    let plate = view! {
        <button
            type="button"
            class="plate button ultimate"
            data-anchor="bt-ultimate"
            data-tip=format!("{}\nOnce a battle, before every other move. Key: U.", full_text(known, 1.0))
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
