//! Sharing a finished battle as a link.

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
    spawn_local(async move {
        match doors::pvp::share(battle).await {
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
    let agree = Callback::new(move |()| {
        let copying = copy_text(&link);
        spawn_local(async move {
            let copied = async { copying?.await }.await;
            game.shell.notify(if copied.is_ok() {
                "The link is copied."
            } else {
                "This browser would not copy it. Open the link instead."
            });
        });
    });
    game.shell.ask(Question { title: "Replay".into(), body, verb: "Copy link", agree });
}
