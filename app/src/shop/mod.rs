//! The Premium Shop: its keeper on the left, and what he sells on the right.

mod boons;

use boons::BoonOffer;
pub use boons::{BoonTiles, DroughtOffer};
use engine::account::{Bag, Boon};
use engine::door::{Expand, Intent};
use engine::units::Currency;
use leptos::prelude::*;

use crate::state::Game;
use crate::ui::art::{self, Size};
use crate::ui::{Amount, Button, Corners, Icon, Question, Window};

const HELP: &str = "Boons bring creatures back to every floor sooner. One starts as you buy it and runs by the clock, \
    whether or not you play; buying it again adds days. The first of each costs only Scrap. \
    Bag slots are yours for good.";

#[component]
pub fn Shop(close: Callback<()>) -> impl IntoView {
    let game = Game::get();
    let codex = game.codex;
    let balances = [Currency::Scrap, Currency::Wraithgold].map(|currency| {
        let balance = game.select(move |account| account.wallet.balance(currency));
        move || view! { <Amount currency amount=balance.get() /> }
    });
    let keeper = codex.roster.form(codex.rules.shop_keeper);
    let den = art::scene(codex, codex.rules.apex_floor);
    view! {
        <Window title="Premium shop" class="shop" help=HELP close>
            <figure class="shop-keeper" style=format!("background-image:url({den})")>
                {keeper.map(|keeper| view! { <img src=art::creature(keeper.id, false, Size::Full) alt="" /> })}
                <figcaption>"“Time and room, climber. Everything else, the tower gives away.”"</figcaption>
            </figure>
            <p class="shop-balance" data-anchor="shop-balance">{balances}</p>
            <div class="shop-offers">
                {Boon::ALL.map(|boon| view! { <BoonOffer boon /> })}
                {Bag::ALL.map(|bag| view! { <BlockOffer bag /> })}
            </div>
        </Window>
    }
}

#[component]
fn Offer(icon: &'static str, name: &'static str, children: Children) -> impl IntoView {
    view! {
        <section class=format!("plate shop-offer shop-{icon}") aria-label=name>
            <Corners size=56 />
            <span class="shop-ware"><Icon name=icon /></span>
            <h3>{name}</h3>
            {children()}
        </section>
    }
}

#[component]
fn BlockOffer(bag: Bag) -> impl IntoView {
    let game = Game::get();
    let (icon, name, holds) = match bag {
        Bag::Inventory => ("inventory", "Inventory block", "Room for more gear, stones and keys."),
        Bag::Souls => ("soul-bag", "Soul bag block", "Room for more creatures and eggs."),
    };
    let slots = game.select(move |account| account.bags.slots(bag));
    let terms = move || {
        let slots = slots.get();
        let Some(block) = game.codex.next_block(bag, slots) else {
            return view! { <p class="shop-effect">{format!("{slots} slots: as large as it can be")}</p> }
                .into_any();
        };
        let door = Expand { bag, slots: block.slots };
        let purchase = Purchase {
            name,
            goods: format!("+{} slots", block.slots - slots),
            currency: Currency::Wraithgold,
            cost: block.cost,
            intent: door.clone().into(),
        };
        let objection = Signal::derive(move || game.objection(&door));
        view! {
            <p class="shop-effect">{format!("{slots} slots become {}", block.slots)}</p>
            <div class="shop-buttons"><Buy purchase anchor=format!("shop-{bag}") objection /></div>
        }
        .into_any()
    };
    view! { <Offer icon name><p class="shop-story">{holds}</p>{terms}</Offer> }
}

#[derive(Clone)]
struct Purchase {
    name: &'static str,
    /// How much of it, such as `30 days`.
    goods: String,
    currency: Currency,
    cost: u32,
    intent: Intent,
}

/// Shows the price, and asks before it is paid.
#[component]
fn Buy(purchase: Purchase, anchor: String, objection: Signal<Option<String>>) -> impl IntoView {
    let game = Game::get();
    let Purchase { name, goods, currency, cost, intent } = purchase;
    let bought = format!("{name}: {goods}");
    let body = ViewFn::from({
        let bought = bought.clone();
        move || view! { {bought.clone()}", for "<Amount currency amount=cost.into() /> }
    });
    let agree = Callback::new(move |()| {
        let bought = bought.clone();
        game.act_then(intent.clone(), move |_| game.shell.notify(bought));
    });
    let ask = move || {
        game.shell.ask(Question { title: "Buy this?".into(), body: body.clone(), verb: "Buy", agree });
    };
    view! {
        <Button class="primary shop-buy" anchor objection on_press=ask>
            {goods}<small><Amount currency amount=cost.into() /></small>
        </Button>
    }
}
