//! The bottom of the scene: the orders so far, the moves, and LOCK IN MOVES.

use engine::account::Hotkey;
use engine::battle::{Battle, Seat};
use leptos::prelude::*;

use super::BattleState;
use super::moves::Moves;
use super::plan::{Plan, move_for, target_of};
use crate::ui::art::{self, Size};
use crate::ui::{Button, Corners, Crest, Keyboard, Tile};

#[component]
pub(super) fn Commands(scene: BattleState) -> impl IntoView {
    scene.announce_turns();
    let keyboard = Keyboard::get();
    let unfinished = Signal::derive(move || {
        scene.plan.with(|plan| match (plan.orders(), plan.aiming) {
            (Some(_), _) => None,
            (None, Some(_)) => Some("Choose a target first.".to_owned()),
            (None, None) => Some("Give every unit an order first.".to_owned()),
        })
    });
    let at_start = Signal::derive(move || {
        (!scene.plan.read().can_go_back()).then(|| "There is no order to take back.".to_owned())
    });
    let nothing_to_repeat = Signal::derive(move || {
        (!scene.can_repeat() && scene.plan.read().orders().is_none())
            .then(|| "No earlier order can be given again.".to_owned())
    });
    view! {
        <div class="commands repeats tips-on-top" inert=move || !scene.is_choosing() || scene.autoplayed.get()>
            <div class="plate orders">
                <Corners size=64 />
                {scene.side.seats().map(|seat| view! { <OrderRow scene seat /> })}
            </div>
            <Moves scene />
            <Button class="primary lock-in" anchor="bt-lock-in" objection=unfinished on_press=move || scene.lock_in() attr:data-next=move || unfinished.read().is_none()>
                <Corners size=70 /><Crest width=200 />"Lock in moves"
            </Button>
            <Button class="orders-repeat" anchor="bt-repeat" objection=nothing_to_repeat on_press=move || scene.repeat_orders()>
                "Repeat"<kbd>{move || keyboard.label(Hotkey::Repeat)}</kbd>
            </Button>
            <Button class="orders-back" anchor="bt-back" objection=at_start on_press=move || scene.edit_plan(|plan, _| plan.go_back())>
                "Back"
            </Button>
        </div>
    }
}

#[component]
fn OrderRow(scene: BattleState, seat: Seat) -> impl IntoView {
    let fighter = scene.battle.read_untracked().lineup().fighter(seat).clone();
    let text = move || order_text(&scene.battle.read(), &scene.plan.read(), seat);
    view! {
        <button
            type="button"
            class="order"
            data-anchor="bt-order-row"
            disabled=move || !scene.plan.read().can_choose(seat)
            aria-pressed=move || (scene.plan.read().active == seat).to_string()
            on:click=move |_| scene.edit_plan(|plan, _| plan.select(seat))
        >
            <Tile src=art::figure(&fighter.figure, Size::Tile) />
            <span><b>{fighter.name}</b><i data-tip=text>{text}</i></span>
        </button>
    }
}

fn order_text(battle: &Battle, plan: &Plan, seat: Seat) -> String {
    let name_of = |action| move_for(battle, seat, action).map_or("", |known| &known.name);
    match (plan.aiming.filter(|_| plan.active == seat), plan.order(seat)) {
        (Some(action), _) => format!("{}: choose a target", name_of(action)),
        (None, Some(order)) => match (order.action(), target_of(battle, seat, order)) {
            (Some(action), Some(target)) => {
                format!("{} on {}", name_of(action), battle.lineup().fighter(target).name)
            }
            (Some(action), None) => name_of(action).to_owned(),
            (None, _) => "Waits; no move is ready".to_owned(),
        },
        (None, None) if battle.hp(seat) == 0 => "Down".to_owned(),
        (None, None) if plan.active == seat => "Choose a move".to_owned(),
        (None, None) => "Awaiting orders".to_owned(),
    }
}
