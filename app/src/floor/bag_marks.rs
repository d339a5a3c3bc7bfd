//! The floor's mark for a bag that is full, or has been: what waits for it, and what has gone.

use engine::account::{Account, Overflow};
use engine::bags::require_room_for_loot;
use engine::codex::Bag;
use engine::door::ClearOverflow;
use leptos::prelude::*;

use crate::navigation::{Navigation, WindowId};
use crate::session::Game;
use crate::ui::{Button, Icon, format};

#[component]
pub fn BagMarks() -> impl IntoView {
    let game = Game::get();
    let bar = game.select(move |account| require_room_for_loot(game.codex, account).err());
    view! {
        <div class="bag-marks">
            {move || bar.get().map(|refusal| view! { <p class="plate bag-bar" role="alert">{refusal.to_string()}</p> })}
            {Bag::ALL.map(|bag| view! { <BagMark bag /> })}
        </div>
    }
}

#[derive(Clone, PartialEq)]
struct Mark {
    is_full: bool,
    held: usize,
    overflow: Option<Overflow>,
}

impl Mark {
    fn of(account: &Account, bag: Bag) -> Option<Self> {
        let (is_full, overflow) = (account.free_slots(bag) == 0, account.bags.overflow.get(&bag).cloned());
        (is_full || overflow.is_some()).then(|| Self {
            is_full,
            held: account.held_for(bag).count(),
            overflow,
        })
    }
}

#[component]
fn BagMark(bag: Bag) -> impl IntoView {
    let navigation = Navigation::get();
    let game = Game::get();
    let mark = game.select(move |account| Mark::of(account, bag));
    let icon = match bag {
        Bag::Inventory => "inventory",
        Bag::Souls => "soul-bag",
    };
    move || {
        let Mark { is_full, held, overflow } = mark.get()?;
        let title = format!("Your {} {} full", bag.noun(), if is_full { "is" } else { "was" });
        let waiting =
            (held > 0).then(|| view! { <small>{format!("{held} held until there is room")}</small> });
        let gone = overflow.as_ref().map(|overflow| {
            let paid = format::amounts(overflow.paid.clone());
            view! { <small>{format!("{} dismantled, for {paid}", format::count(overflow.count()))}</small> }
        });
        let clear = overflow.is_some().then(|| {
            view! { <Button class="bag-mark-clear" anchor="bag-mark-clear" label="Clear the count" on_press=move || game.act(ClearOverflow { bag })>"×"</Button> }
        });
        Some(view! {
            <section class="plate bag-mark" data-anchor=format!("bag-mark-{bag}") aria-label=title.clone()>
                <button type="button" data-tip=overflow.as_ref().map(by_grade) on:click=move |_| navigation.open(WindowId::Bag(bag))>
                    <Icon name=icon />
                    <span><b>{title.clone()}</b>{waiting}{gone}</span>
                </button>
                {clear}
            </section>
        })
    }
}

fn by_grade(overflow: &Overflow) -> String {
    let counts =
        overflow.dismantled.iter().rev().map(|(grade, &count)| format!("{} {grade}", format::count(count)));
    format!("Dismantled for want of room: {}.", format::list(counts.collect()))
}
