//! What the panel shows while nothing is picked: the wallet, the held list and the drop filter.

use engine::door::Expand;
use engine::units::Currency;
use leptos::prelude::*;

use super::BagState;
use super::drop_filter::DropFilterForm;
use super::grid::{Face, Slot};
use crate::ui::{Amount, Button, Question, art};

#[component]
pub fn Overview(state: BagState) -> impl IntoView {
    let BagState { game, bag, .. } = state;
    let wallet = game.select(|account| account.wallet.clone());
    let purse = move || {
        Currency::ALL
            .map(|currency| view! { <Amount currency amount=wallet.read().balance(currency) /> })
            .collect_view()
    };
    let held = game.select(move |account| {
        account.held_for(bag).map(|thing| Face::of_thing(game.codex, account, thing)).collect::<Vec<_>>()
    });
    let rules = &game.codex.rules;
    let terms = format!(
        "When this bag is full, keys, gifts, boss loot, eggs better than you own and pieces better than you wear wait \
         here, protected. {} or better drops wait too, but past {} waiting the poorest is dismantled, as other drops are.",
        rules.held_grade, rules.held_limit
    );
    view! {
        <section class="bag-panel">
            <h3>"Purse"</h3>
            <div class="bag-purse">{purse}</div>
            <h3>"Held"<b class="bag-count">{move || Some(held.read().len()).filter(|&count| count > 0)}</b></h3>
            <p class="bag-aside">{terms}</p>
            <div class="bag-held">
                <For each=move || held.get() key=Face::clone let(face)><Slot state face /></For>
            </div>
            <h3>"Dismantle on drop"</h3>
            <DropFilterForm bag />
        </section>
    }
}

#[component]
pub fn ExpandButton(state: BagState) -> impl IntoView {
    let BagState { game, bag, .. } = state;
    let slots = game.select(move |account| account.bags.slots(bag));
    let block = move || game.codex.next_block(bag, slots.get());
    let door = move || Expand { bag, slots: block().map_or(slots.get(), |block| block.slots) };
    let ask = move || {
        let (door, before) = (door(), slots.get());
        let Ok(block) = game.preview(&door) else { return };
        game.shell.ask(Question {
            title: "Expand this bag?".into(),
            body: ViewFn::from(move || {
                view! {
                    <p>{format!("It grows from {before} to {} slots, for good.", block.slots)}</p>
                    <Amount currency=Currency::Wraithgold amount=block.cost.into() />
                }
            }),
            verb: "Expand",
            agree: Callback::new(move |()| game.act(door.clone())),
        });
    };
    let price = move || {
        block().map(|block| view! { <span class="amount"><img src=art::currency(Currency::Wraithgold) alt="Wraithgold" />{block.cost}</span> })
    };
    let objection = Signal::derive(move || game.objection(&door()));
    view! { <Button class="bag-expand" anchor="inv-expand" objection on_press=ask>"Expand"{price}</Button> }
}
