//! The six pens.

mod goal;
mod heartbeat;
mod parents;
mod pen;

use engine::breeding::Tending;
use engine::codex::Bag;
use engine::units::{Currency, PenNumber, Uid};
pub use heartbeat::keep_pens_running;
use leptos::prelude::*;
use parents::Parents;
use pen::{Opened, PenCard};

use crate::session::Game;
use crate::sheet::{CreaturePage, creature_sheet};
use crate::ui::{Amount, Icon, Window, format, seconds_tick};

const HELP: &str = "A male and a female with a type in common lay eggs for as long as you have Ichor and a free \
    slot in your soul bag. The mean of their grades sets the pace, the price and the odds. Pens run only while \
    the game is open, in battle too.";

const SHEET_HELP: &str =
    "A parent cannot fight, lend its soul or be devoured until it is taken out of its pen.";

const PENS_IN_A_PANE: usize = 3;

#[component]
pub fn BreedingWindow(close: Callback<()>) -> impl IntoView {
    let game = Game::get();
    let tick = seconds_tick();
    let tending = game.select(move |account| {
        tick.track();
        Tending::at(game.codex, account, game.connection.now())
    });
    let ichor = Memo::new(move |_| tending.read().ichor);
    let room = game.select(|account| account.room(Bag::Souls) as u64);
    let opened = RwSignal::new(None);
    let (layer, back) = (Memo::new(move |_| opened.get()), Callback::new(move |()| opened.set(None)));
    let layer = move || {
        layer.get().map(|layer| match layer {
            Opened::Parents(pen) => view! { <Parents pen close=back /> }.into_any(),
            Opened::Sheet(uid) => view! { <ParentSheet uid close=back /> }.into_any(),
        })
    };
    let pens = PenNumber::all().map(
        move |pen| view! { <PenCard pen tending opened attr:data-pane={pen.index() / PENS_IN_A_PANE} /> },
    );
    view! {
        <Window title="Breeding" class="breeding" help=HELP panes=&["Pens 1 to 3", "Pens 4 to 6"] close>
            <header class="breeding-stores">
                {move || view! { <Amount currency=Currency::Ichor amount=ichor.get() /> }}
                <span><Icon name="soul-bag" />" "{move || format::plural(room.get(), "free slot")}</span>
                <i>"Pens run only while the game is open."</i>
            </header>
            <div class="pens">{pens.collect_view()}</div>
        </Window>
        {layer}
    }
}

#[component]
fn ParentSheet(uid: Uid, close: Callback<()>) -> impl IntoView {
    let game = Game::get();
    let creature = game.select(move |account| account.creature(uid).copied());
    let page = RwSignal::new(CreaturePage::Stats);
    view! {
        <Window title="Parent" class="parent-sheet" help=SHEET_HELP close>
            <article class="sheet">{move || creature.get().and_then(|creature| creature_sheet(game, uid, creature, page))}</article>
        </Window>
    }
}
