//! The arena's WebSocket, open while the player is queued, waiting on a code or in a live match.

use std::time::Duration;

use engine::pvp::Mode;
use leptos::prelude::*;
use leptos::task::{spawn_local, spawn_local_scoped_with_cancellation};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, WebSocket};

use super::{Herald, json};
use crate::doors::arena::{Call, Command, Lobby, Push, SOCKET_PATH};
use crate::state::{WINDOW_ID, read, sleep};

const BEAT: Duration = Duration::from_secs(2);
/// After so many beats without an answer the line is taken for dead, whatever the browser says.
const MOST_UNANSWERED: u8 = 3;

pub(super) fn keep_open(herald: Herald) {
    let is_wanted = Memo::new(move |_| herald.lobby.with(wants_socket));
    let unanswered = StoredValue::new(0);
    Effect::new(move || {
        hang_up(herald);
        if is_wanted.get() {
            spawn_local_scoped_with_cancellation(async move {
                loop {
                    herald.socket.set_value(dial(herald, unanswered).ok());
                    unanswered.set_value(0);
                    sleep(BEAT).await;
                    while unanswered.get_value() < MOST_UNANSWERED && call(herald, Call::Beat) {
                        *unanswered.write_value() += 1;
                        sleep(BEAT).await;
                    }
                    hang_up(herald);
                    recover(herald).await;
                }
            });
        }
    });
}

fn wants_socket(Lobby { queue, code, duel, .. }: &Lobby) -> bool {
    queue.is_some()
        || code.as_ref().is_some_and(|code| code.waiting)
        || duel.as_ref().is_some_and(|duel| duel.mode == Mode::Live && duel.ending.is_none())
}

/// Asks the doors for what the socket missed, and sends again the orders that it lost. Where no
/// socket can be opened at all, this alone keeps a match going.
async fn recover(herald: Herald) {
    herald.look().await;
    let lost = herald.called.write_value().take().filter(|given| {
        herald
            .lobby
            .read_untracked()
            .duel
            .as_ref()
            .is_some_and(|duel| duel.awaits() == Some((given.game, given.round)) && duel.id == given.id)
    });
    if let Some(orders) = lost {
        herald.send(Command::Order(orders)).await;
    }
}

fn dial(herald: Herald, unanswered: StoredValue<u8>) -> Result<WebSocket, JsValue> {
    let origin = window().location().origin()?.replacen("http", "ws", 1);
    let socket = WebSocket::new(&format!("{origin}{SOCKET_PATH}?window={}", *WINDOW_ID))?;
    let hear = Closure::<dyn Fn(MessageEvent)>::new(move |frame: MessageEvent| {
        unanswered.set_value(0);
        match read(&frame.data().as_string().unwrap_or_default()) {
            Ok(Push::Beat) => {}
            Ok(Push::Lobby(lobby)) => herald.hear(*lobby),
            Ok(Push::Refused(error)) | Err(error) => spawn_local(herald.refused(error)),
        }
    });
    socket.set_onmessage(Some(hear.into_js_value().unchecked_ref()));
    Ok(socket)
}

/// Answers whether the socket was open to take it.
pub(super) fn call(herald: Herald, call: Call) -> bool {
    let open = herald.socket.get_value().filter(|socket| socket.ready_state() == WebSocket::OPEN);
    open.is_some_and(|socket| socket.send_with_str(&json(&call)).is_ok())
}

fn hang_up(herald: Herald) {
    if let Some(socket) = herald.socket.write_value().take() {
        socket.set_onmessage(None);
        socket.close().ok();
    }
}
