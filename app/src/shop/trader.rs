//! The Shadow Trader's tab: a slider for each currency that he takes.

use std::collections::BTreeMap;

use engine::account::Account;
use engine::door::{Trade, TradeLine};
use engine::trader::{Rate, WARES, Week};
use engine::units::Currency;
use leptos::prelude::*;

use crate::session::Game;
use crate::ui::{Amount, Button, Question, art, format, seconds_tick};

type Offers = BTreeMap<Currency, u64>;

/// A running pen drains Ichor under the sliders, so each offer is cut to what is held by now.
fn affordable(account: &Account, payout: Currency, offers: &Offers) -> Trade {
    let offers = offers.iter().map(|(&given, &most)| (given, most.min(account.wallet.balance(given))));
    Trade { payout, offers: offers.collect() }
}

#[component]
pub(super) fn Trader() -> impl IntoView {
    let game = Game::get();
    let tick = seconds_tick();
    let week = Memo::new(move |_| {
        tick.track();
        Week::at(game.connection.now())
    });
    let best = game.select(|account| account.climb.best);
    // A new week or a new best floor changes every rate, so the offers start again.
    move || {
        let (week, best) = (week.get(), best.get());
        let rates = WARES.map(|given| Some((given, Rate::at(game.codex, best, given, week.payout())?)));
        let turn = move || {
            tick.track();
            let wait = format::span(week.next().start().millis_since(game.connection.now()));
            format!("Rates for floor {best}. In {wait} he turns to {}.", week.next().payout())
        };
        view! {
            <div class="trader">
                <header>
                    <img src=art::currency(week.payout()) alt="" />
                    <h3>{format!("This week he pays in {}", week.payout())}</h3>
                    <p>{turn}</p>
                </header>
                <Counter payout=week.payout() rates tick />
            </div>
        }
    }
}

#[component]
fn Counter(payout: Currency, rates: [Option<(Currency, Rate)>; WARES.len()], tick: Trigger) -> impl IntoView {
    let game = Game::get();
    let offers = RwSignal::new(Offers::new());
    let trade = game.select(move |account| affordable(account, payout, &offers.read()));
    let objection = Signal::derive(move || {
        tick.track();
        game.objection(&*trade.read())
    });
    let total = move || {
        let offers = &trade.read().offers;
        let units = |&(given, rate): &(Currency, Rate)| Some(rate.units_within(*offers.get(&given)?));
        let amount = rates.iter().flatten().filter_map(units).sum();
        view! { <Amount currency=payout amount /> }
    };
    let make_trade = move |costs: &Offers| {
        let trade = affordable(&game.account.read_untracked(), payout, costs);
        let lines = untrack(|| game.preview(&trade)).unwrap_or_default();
        game.act_then(trade, move |_| {
            offers.try_update(Offers::clear);
            let paid = format::amounts(lines.iter().map(|line| (line.given, line.cost)));
            let received = format::amounts([(payout, lines.iter().map(|line| line.units).sum())]);
            game.shell.notify(format!("Traded {paid} for {received}."));
        });
    };
    let ask = move || {
        let Ok(lines) = untrack(|| game.preview(&*trade.read())) else { return };
        let costs = lines.iter().map(|line| (line.given, line.cost)).collect();
        let body = ViewFn::from(move || {
            let item = |&TradeLine { given, cost, units }| {
                view! { <p><Amount currency=given amount=cost />" for "<Amount currency=payout amount=units /></p> }
            };
            lines.iter().map(item).collect_view()
        });
        let agree = Callback::new(move |()| make_trade(&costs));
        game.shell.ask(Question { title: "Make this trade?".into(), body, verb: "Trade", agree });
    };
    view! {
        {rates.into_iter().flatten().map(|(given, rate)| line(offers, given, payout, rate)).collect_view()}
        <footer>
            <small>{move || objection.get().map(String::from)}</small>
            <p data-anchor="trade-total">"You receive "{total}</p>
            <Button class="primary" anchor="trade" objection on_press=ask>"Trade"</Button>
        </footer>
    }
}

fn line(offers: RwSignal<Offers>, given: Currency, payout: Currency, rate: Rate) -> impl IntoView {
    let held = Game::get().select(move |account| account.wallet.balance(given));
    let offered = move || offers.read().get(&given).copied().unwrap_or(0).min(held.get());
    let offer = move |text: String| {
        let most = text.parse().unwrap_or(0).min(held.get_untracked());
        offers.write().insert(given, most);
    };
    // A released slider comes to rest on the cost of whole units.
    let settle = move |text: String| {
        offer(text);
        offers.write().entry(given).and_modify(|most| *most = rate.cost(rate.units_within(*most)));
    };
    let price = match rate.0 {
        cost @ 1.0.. => format!("{cost:.2} for 1 {payout}"),
        cost => format!("1 for {:.2} {payout}", cost.recip()),
    };
    let deal = move || {
        let units = rate.units_within(offered());
        view! { <Amount currency=given amount=rate.cost(units) /><i class="becomes" /><Amount currency=payout amount=units /> }
    };
    view! {
        <div class="trader-line">
            <p>{move || view! { <Amount currency=given amount=held.get() /> }}<small>{price}</small></p>
            <input
                type="range"
                aria-label=format!("{given} to offer")
                max=move || held.get().to_string()
                prop:value=move || offered().to_string()
                on:input:target=move |event| offer(event.target().value())
                on:pointerup:target=move |event| settle(event.target().value())
            />
            <output>{deal}</output>
        </div>
    }
}
