//! Incense and Bait: in the shop, on the HUD, and offered on an empty floor.

use engine::codex::Boon;
use engine::door::{BoonTerms, BuyBoon};
use engine::tower::respawn_wait;
use leptos::prelude::*;

use super::{Buy, Offer, Purchase};
use crate::navigation::{Navigation, WindowId};
use crate::session::Game;
use crate::ui::{Button, Icon, format, seconds_tick};

/// How long a boon has left, in words, while it is at work.
fn time_left(game: Game, boon: Boon) -> Memo<Option<String>> {
    let tick = seconds_tick();
    game.select(move |account| {
        let now = game.connection.now();
        let until = account.boons.lasts_until(boon, now)?;
        tick.track();
        Some(format::span(until.millis_since(now)))
    })
}

#[component]
pub fn BoonTiles() -> impl IntoView {
    let navigation = Navigation::get();
    let game = Game::get();
    let tiles = Boon::ALL.map(|boon| {
        let left = time_left(game, boon);
        view! {
            <Button class="hud-boon" anchor=format!("boon-{boon}") label=game.codex.boon(boon).name.as_str() on_press=move || navigation.open(WindowId::Shop)>
                <Icon name=boon.word() />
                {move || left.get().map(|left| view! { <b>{left}</b> })}
            </Button>
        }
    });
    view! { <div class="hud-boons">{tiles}</div> }
}

/// Names the boon that would shorten this wait, and leads to the shop.
#[component]
pub fn EmptyFloorOffer() -> impl IntoView {
    let navigation = Navigation::get();
    let game = Game::get();
    let lefts = Boon::ALL.map(|boon| (boon, time_left(game, boon)));
    let missing =
        Memo::new(move |_| lefts.iter().find(|(_, left)| left.read().is_none()).map(|&(boon, _)| boon));
    move || {
        let boon = missing.get()?;
        let row = game.codex.boon(boon);
        Some(view! {
            <Button class="drought-offer" anchor="drought-offer" on_press=move || navigation.open(WindowId::Shop)>
                <Icon name=boon.word() />{row.name.as_str()}<small>{format!("They return {}× as fast", row.pace)}</small>
            </Button>
        })
    }
}

#[component]
pub(super) fn BoonOffer(boon: Boon) -> impl IntoView {
    let game = Game::get();
    let row = game.codex.boon(boon);
    let left = time_left(game, boon);
    let standing = move || {
        let wait = respawn_wait(game.codex, &game.account.read().boons, game.connection.now()) / 1000;
        match left.get() {
            Some(left) => format!("{left} left · a creature every {wait} s"),
            None => format!("Respawn wait {wait} s becomes {} s", wait.div_ceil(row.pace.into())),
        }
    };
    let buy = move |trial| {
        let door = BuyBoon { boon, trial };
        let BoonTerms { days, currency, cost } = door.terms(game.codex);
        let purchase = Purchase {
            name: &row.name,
            goods: format::plural(days, "day"),
            currency,
            cost,
            intent: door.into(),
        };
        let anchor = format!("shop-{boon}{}", if trial { "-trial" } else { "" });
        view! { <Buy purchase anchor objection=Signal::derive(move || game.objection(&door)) /> }
    };
    let untried = game.select(move |account| !account.boons.tried.contains(&boon));
    view! {
        <Offer icon=boon.word() name=&row.name>
            <p class="shop-story">{row.description.as_str()}</p>
            <p class="shop-effect">{standing}</p>
            <div class="shop-buttons">{move || untried.get().then(|| buy(true))}{buy(false)}</div>
        </Offer>
    }
}
