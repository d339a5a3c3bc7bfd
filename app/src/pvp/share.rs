//! Sharing a finished battle as a link.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;

use super::{ask, json};
use crate::doors::arena::{Fought, Shared};
use crate::state::Game;
use crate::ui::Question;

#[wasm_bindgen]
extern "C" {
    /// Browsers offer it only to a secure page.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn copy_text(text: &str) -> Result<js_sys::Promise, JsValue>;
}

pub fn share(game: Game, fought: Fought) {
    spawn_local(async move {
        match ask(game, "share", json(&fought)).await {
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
