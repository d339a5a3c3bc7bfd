//! The arena's WebSocket, open while the player is queued, waiting on a code or in a match.

use std::time::Duration;

use leptos::prelude::*;
use leptos::task::{spawn_local, spawn_local_scoped_with_cancellation};

use super::{Herald, json};
use crate::doors::arena::{Call, Command, Lobby, Push, SOCKET_PATH};
use crate::state::{Socket, read, sleep};

const BEAT: Duration = Duration::from_secs(2);
/// After so many beats without an answer the line is taken for dead, whatever the browser says.
const MOST_UNANSWERED: u8 = 3;

pub(super) fn keep_open(herald: Herald) {
    let is_wanted = Memo::new(move |_| herald.lobby.with(wants_socket));
    let unanswered = StoredValue::new(0);
    Effect::new(move || {
        herald.socket.set_value(None);
        if is_wanted.get() {
            spawn_local_scoped_with_cancellation(async move {
                loop {
                    herald.socket.set_value(dial(herald, unanswered));
                    unanswered.set_value(0);
                    sleep(BEAT).await;
                    while unanswered.get_value() < MOST_UNANSWERED && call(herald, Call::Beat) {
                        *unanswered.write_value() += 1;
                        sleep(BEAT).await;
                    }
                    herald.socket.set_value(None);
                    recover(herald).await;
                }
            });
        }
    });
}

fn wants_socket(Lobby { queue, code, duel, .. }: &Lobby) -> bool {
    queue.is_some()
        || code.as_ref().is_some_and(|code| code.waiting)
        || duel.as_ref().is_some_and(|duel| duel.ending.is_none())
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

fn dial(herald: Herald, unanswered: StoredValue<u8>) -> Option<Socket> {
    let hear = move |frame: &str| {
        unanswered.set_value(0);
        match read(frame) {
            Ok(Push::Beat) => {}
            Ok(Push::Lobby(lobby)) => herald.hear(*lobby),
            Ok(Push::Refused(error)) | Err(error) => spawn_local(herald.refused(error)),
        }
    };
    Socket::dial(SOCKET_PATH, Box::new(hear))
}

/// Answers whether the socket was open to take it.
pub(super) fn call(herald: Herald, call: Call) -> bool {
    herald.socket.read_value().as_ref().is_some_and(|socket| socket.send(&json(&call)))
}
