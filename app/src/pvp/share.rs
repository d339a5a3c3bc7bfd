//! Sharing a finished battle as a link.

use doors::DoorError;
use doors::pvp::{BattleRef, Shared};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;

use crate::session::Game;
use crate::ui::Question;

#[wasm_bindgen]
extern "C" {
    /// Browsers offer it only to a secure page.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn copy_text(text: &str) -> Result<js_sys::Promise, JsValue>;
}

pub fn share(game: Game, battle: BattleRef) {
    offer_replay(game, doors::pvp::share(battle));
}

/// Offers the link that a door answers.
pub fn offer_replay(game: Game, door: impl Future<Output = Result<Shared, DoorError>> + 'static) {
    spawn_local(async move {
        match door.await {
            Ok(Shared { path }) => offer(game, window().location().origin().unwrap_or_default() + &path),
            Err(error) => game.shell.notify(error.to_string()),
        }
    });
}

fn offer(game: Game, link: String) {
    let shown = link.clone();
    let body = ViewFn::from(move || {
        view! {
            "Anyone with this link can watch the battle, without an account."
            <a class="replay-link" data-anchor="replay-link" href=shown.clone() target="_blank">{shown.clone()}</a>
        }
    });
    let agree = Callback::new(move |()| copy(game, "link", &link));
    game.shell.ask(Question { title: "Replay".into(), body, verb: "Copy link", agree });
}

/// Puts text on the clipboard, and says whether that worked. `noun` is what the text is.
pub fn copy(game: Game, noun: &'static str, text: &str) {
    let copying = copy_text(text);
    spawn_local(async move {
        game.shell.notify(match async { copying?.await }.await {
            Ok(_) => format!("The {noun} is copied."),
            Err(_) => format!("This browser would not copy the {noun}. Select it, and copy it yourself."),
        });
    });
}
