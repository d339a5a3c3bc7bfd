//! The menu.

use leptos::prelude::*;

use crate::navigation::{MENU, Navigation};
use crate::session::Game;
use crate::ui::{Button, Corners, Icon, Window};

#[component]
pub fn Menu(close: Callback<()>) -> impl IntoView {
    let navigation = Navigation::get();
    let game = Game::get();
    let plates = MENU.iter().map(move |entry| {
        let lock = Memo::new(move |_| match entry.run_mode(game.codex) {
            Some(mode) => game.lock_on_run(mode),
            None => game.lock_on(entry.system?),
        });
        view! {
            <Button class="menu-plate" anchor=entry.anchor objection=lock on_press=move || navigation.window.set(entry.opens)>
                <Corners size=48 />
                <Icon name=entry.icon />
                <span>{entry.label}</span>
            </Button>
        }
    });
    view! {
        <Window title="Menu" class="menu" help="Every part of the game is here. A grey plate names the floor that opens it." close>
            {plates.collect_view()}
        </Window>
    }
}
