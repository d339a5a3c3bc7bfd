//! The Premium Shop: the shopkeeper on the left, and the goods on the right.

mod boons;
mod trader;

use boons::BoonOffer;
pub use boons::{BoonTiles, EmptyFloorOffer};
use engine::codex::{Bag, Boon};
use engine::door::{BuyAttacks, BuyPen, Expand, Intent};
use engine::trader::Week;
use engine::units::{Currency, PenNumber, System};
use leptos::prelude::*;
use trader::Trader;

use crate::session::Game;
use crate::ui::art::{self, Size};
use crate::ui::{Amount, Button, Corners, Icon, Objection, Question, Window};

const HELP: &str = "Boons bring creatures back to every floor sooner. One starts as you buy it and runs by the clock, \
    whether or not you play; buying it again adds days. The first of each costs only Scrap. \
    Bag slots and pens are yours for good. Wraithgold is won in the arena each week. \
    The Shadow Trader pays out one currency a week for the other four, at rates set by your best floor.";

#[component]
pub fn Shop(close: Callback<()>) -> impl IntoView {
    let game = Game::get();
    let codex = game.codex;
    let trading = RwSignal::new(false);
    let balances = move || {
        let everyday = if trading.get() { Week::at(game.connection.now()).payout() } else { Currency::Scrap };
        [everyday, Currency::Wraithgold]
            .map(|currency| view! { <Amount currency amount=game.account.read().wallet.balance(currency) /> })
    };
    let keeper = move || {
        let (form, greeting) = match trading.get() {
            false => {
                (codex.rules.shop_keeper, "“Time and room, climber. Everything else, the tower gives away.”")
            }
            true => (codex.rules.trader, "“I keep no wares. Only a pair of scales, and a thumb on them.”"),
        };
        view! {
            {codex.roster.form(form).map(|form| view! { <img src=art::creature(form.id, false, Size::Full) alt="" /> })}
            <figcaption>{greeting}</figcaption>
        }
    };
    let lock = Memo::new(move |_| game.lock_on(System::Trader).map(String::from));
    let tab = move |anchor: &'static str, label: &'static str, opens: bool| {
        let lock = move || lock.get().filter(|_| opens);
        view! {
            <button
                type="button"
                class="toggle tab"
                data-anchor=anchor
                aria-pressed=move || (trading.get() == opens).to_string()
                aria-disabled=move || lock().map(|_| "true")
                on:click=move |_| match untrack(lock) {
                    Some(reason) => game.shell.notify(reason),
                    None => trading.set(opens),
                }
            >
                {label}<small>{lock}</small>
            </button>
        }
    };
    let counter = move || match trading.get() {
        true => view! { <Trader /> }.into_any(),
        false => view! { <Offers /> }.into_any(),
    };
    let den = art::scene(codex, codex.rules.apex_floor);
    view! {
        <Window title="Premium shop" class="shop" help=HELP close>
            <figure class="shop-keeper" style=format!("background-image:url({den})")>{keeper}</figure>
            <nav class="tabs shop-tabs">
                {tab("shop-premium-tab", "Premium", false)}
                {tab("shop-trader-tab", "Shadow Trader", true)}
                <p class="shop-balance" data-anchor="shop-balance">{balances}</p>
            </nav>
            {counter}
        </Window>
    }
}

#[component]
fn Offers() -> impl IntoView {
    view! {
        <div class="shop-offers">
            {Boon::ALL.map(|boon| view! { <BoonOffer boon /> })}
            {Bag::ALL.map(|bag| view! { <BlockOffer bag /> })}
            <PenOffer />
            <AttacksOffer />
        </div>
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

#[component]
fn PenOffer() -> impl IntoView {
    let game = Game::get();
    let (codex, name) = (game.codex, "Breeding pen");
    let next = game.select(move |account| {
        let mut for_sale = PenNumber::all().filter(|&pen| !account.pens[pen].bought);
        for_sale.find_map(|pen| Some((pen, codex.pen_price(pen)?)))
    });
    let terms = move || {
        let Some((pen, (currency, cost))) = next.get() else {
            return view! { <p class="shop-effect">"Every pen is yours"</p> }.into_any();
        };
        let door = BuyPen { pen };
        let purchase =
            Purchase { name, goods: format!("Pen {pen}"), currency, cost, intent: door.clone().into() };
        let objection = Signal::derive(move || game.objection(&door));
        let effect = move || {
            game.lock_on(System::Breeding)
                .map(String::from)
                .unwrap_or_else(|| "One more pair at a time".into())
        };
        view! {
            <p class="shop-effect">{effect}</p>
            <div class="shop-buttons"><Buy purchase anchor="shop-pen".to_owned() objection /></div>
        }
        .into_any()
    };
    view! { <Offer icon="breeding" name><p class="shop-story">"Straw, a latch and no questions."</p>{terms}</Offer> }
}

#[component]
fn AttacksOffer() -> impl IntoView {
    let game = Game::get();
    let (rules, name) = (&game.codex.rules, "Auto PvP attacks");
    let purchase = Purchase {
        name,
        goods: format!("+{} today", rules.extra_attacks),
        currency: Currency::Wraithgold,
        cost: rules.extra_attacks_wraithgold,
        intent: BuyAttacks {}.into(),
    };
    let effect = move || {
        let left = game.account.read().career.attacks_left(rules, game.connection.now());
        game.lock_on(System::AutoPvp)
            .map(String::from)
            .unwrap_or_else(|| format!("{left} left become {}", left + u32::from(rules.extra_attacks)))
    };
    let objection = Signal::derive(move || game.objection(&BuyAttacks {}));
    view! {
        <Offer icon="party" name>
            <p class="shop-story">"They last until the day turns."</p>
            <p class="shop-effect">{effect}</p>
            <div class="shop-buttons"><Buy purchase anchor="shop-attacks".to_owned() objection /></div>
        </Offer>
    }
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
fn Buy(purchase: Purchase, anchor: String, objection: Signal<Option<Objection>>) -> impl IntoView {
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
