//! The portals to the floors above and below.

use engine::account::Spot;
use engine::door::Travel;
use leptos::prelude::*;

use crate::session::Game;
use crate::travel::TravelState;
use crate::ui::{Button, Corners, Icon, format};

#[component]
pub fn Portals() -> impl IntoView {
    let game = Game::get();
    let spot = game.select(|account| account.climb.spot);
    move || {
        let here = spot.get();
        view! {
            {here.below().map(|to| view! { <Portal to rising=false /> })}
            {here.above().map(|to| view! { <Portal to rising=true /> })}
        }
    }
}

#[component]
fn Portal(to: Spot, rising: bool) -> impl IntoView {
    let travel = TravelState::get();
    let game = Game::get();
    let codex = game.codex;
    let (icon, title) = match to {
        _ if !rising => ("descend", "Descend"),
        Spot::Floor(floor) if codex.floors.row(floor).is_boss => ("den", "Boss den"),
        _ => ("ascend", "Ascend"),
    };
    let objection = Memo::new(move |_| game.objection(&Travel { floor: to }));
    let caption = move || {
        let account = game.account.read();
        let climb = &account.climb;
        match to {
            _ if to > climb.open && codex.boss(climb.spot.floor(codex)).is_some() => {
                "Beat the boss".to_owned()
            }
            _ if to > climb.open => {
                format!(
                    "{} to go",
                    format::plural(climb.streak_goal(codex).saturating_sub(climb.streak()), "win")
                )
            }
            Spot::Floor(floor) => format!("Floor {floor}"),
            Spot::Abyss => "The Abyss".to_owned(),
        }
    };
    let (class, anchor) =
        if rising { ("portal portal-up", "portal-up") } else { ("portal portal-down", "portal-down") };
    view! {
        <Button class anchor objection on_press=move || travel.go(to)>
            <Corners size=48 />
            <span class="portal-gate">{move || view! { <Icon name=if objection.read().is_some() { "lock" } else { icon } /> }}</span>
            {title}
            <small>{caption}</small>
        </Button>
    }
}
