//! The six pens.

mod heartbeat;
mod parents;
mod pen;

use engine::breeding::Tending;
use engine::codex::Bag;
use engine::units::{Currency, PenNumber};
pub use heartbeat::keep_pens_running;
use leptos::prelude::*;
use parents::Parents;
use pen::PenCard;

use crate::session::Game;
use crate::ui::{Amount, Icon, Window, format, seconds_tick};

const HELP: &str = "A male and a female with a type in common lay eggs for as long as you have Ichor and a free \
    slot in your soul bag. The mean of their grades sets the pace, the price and the odds. Pens run only while \
    the game is open, in battle too.";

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
    let choosing = RwSignal::new(None);
    let pens = PenNumber::all().map(move |pen| view! { <PenCard pen tending choosing /> });
    view! {
        <Window title="Breeding" class="breeding" help=HELP close>
            <header class="breeding-stores">
                {move || view! { <Amount currency=Currency::Ichor amount=ichor.get() /> }}
                <span><Icon name="soul-bag" />" "{move || format::plural(room.get(), "free slot")}</span>
                <i>"Pens run only while the game is open."</i>
            </header>
            <div class="pens">{pens.collect_view()}</div>
        </Window>
        {move || choosing.get().map(|pen| view! { <Parents pen close=Callback::new(move |()| choosing.set(None)) /> })}
    }
}
