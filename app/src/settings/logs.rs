//! The journal's downloads.

use std::time::Duration;

use doors::pvp::BattleRef;
use js_sys::Array;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

use super::Row;
use crate::journal::BattleLog;
use crate::pvp::share;
use crate::session::Game;
use crate::ui::{Button, format};

/// Long enough for any browser to have begun saving.
const ADDRESS_LIFE: Duration = Duration::from_secs(60);

#[component]
pub fn Logs() -> impl IntoView {
    let game @ Game { journal, shell, .. } = Game::get();
    let save = move |name: &str, text: &str| {
        if download(name, text).is_err() {
            shell.notify("This browser would not save the file.");
        }
    };
    let empty = Signal::derive(move || {
        (journal.read().event_count() == 0).then(|| "Nothing has happened yet.".to_owned())
    });
    let battle = move |BattleLog { number, title, text }| {
        view! {
            <Row name=format!("Battle {}", format::count(number)) note=title>
                <Button anchor="log-replay" on_press=move || share(game, BattleRef::Battle(number))>"Replay"</Button>
                <Button anchor="log-battle" on_press=move || save(&format!("herumon-battle-{number}.txt"), &text)>"Download"</Button>
            </Row>
        }
    };
    view! {
        <Row name="Event Log" note="Battles, floors and all that came or went, as played in this browser.">
            <Button anchor="log-events" objection=empty on_press=move || save("herumon-events.txt", &journal.read_untracked().event_log())>
                "Download"
            </Button>
        </Row>
        <h4 class="eyebrow">"Recent battles"</h4>
        <For each={move || journal.read().battles.iter().rev().cloned().collect::<Vec<_>>()} key=|log| log.number children=battle />
        <Show when=move || journal.read().battles.is_empty()>
            <p class="settings-aside">"A battle's log appears here when it ends."</p>
        </Show>
    }
}

fn download(name: &str, text: &str) -> Result<(), JsValue> {
    let plain = BlobPropertyBag::new();
    plain.set_type("text/plain;charset=utf-8");
    let file = Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &plain)?;
    let address = Url::create_object_url_with_blob(&file)?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    set_timeout(move || drop(Url::revoke_object_url(&address)), ADDRESS_LIFE);
    Ok(())
}
