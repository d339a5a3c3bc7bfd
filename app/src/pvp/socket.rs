//! The arena's WebSocket, open while the player is queued, waiting on a code or in a match.

use std::time::Duration;

use doors::pvp::{ClientFrame, Lobby, SOCKET_PATH, ServerFrame};
use engine::pvp::Command;
use leptos::prelude::*;
use leptos::task::{spawn_local, spawn_local_scoped_with_cancellation};

use super::PvpState;
use crate::browser::sleep;
use crate::session::{Socket, read};

const BEAT: Duration = Duration::from_secs(2);
/// After this many unanswered heartbeats the connection counts as dead, whatever the browser says.
const MOST_UNANSWERED: u8 = 3;

pub(super) fn keep_open(pvp: PvpState) {
    let is_wanted = Memo::new(move |_| pvp.lobby.with(wants_socket));
    let unanswered = StoredValue::new(0);
    Effect::new(move || {
        pvp.socket.set_value(None);
        if is_wanted.get() {
            spawn_local_scoped_with_cancellation(async move {
                loop {
                    pvp.socket.set_value(connect(pvp, unanswered));
                    unanswered.set_value(0);
                    sleep(BEAT).await;
                    while unanswered.get_value() < MOST_UNANSWERED && send(pvp, ClientFrame::Beat) {
                        *unanswered.write_value() += 1;
                        sleep(BEAT).await;
                    }
                    pvp.socket.set_value(None);
                    recover(pvp).await;
                }
            });
        }
    });
}

fn wants_socket(Lobby { queue, code, current_match, .. }: &Lobby) -> bool {
    queue.is_some()
        || code.as_ref().is_some_and(|code| code.waiting)
        || current_match.as_ref().is_some_and(|view| view.ending.is_none())
}

/// Asks the doors for what the socket missed, and sends again the orders that it lost. Where no
/// socket can be opened at all, this alone keeps a match going.
async fn recover(pvp: PvpState) {
    pvp.look().await;
    let lost = pvp.called.write_value().take().filter(|given| {
        pvp.lobby
            .read_untracked()
            .current_match
            .as_ref()
            .is_some_and(|view| view.awaits() == Some((given.game, given.round)) && view.id == given.id)
    });
    if let Some(orders) = lost {
        pvp.send(Command::Order(orders)).await;
    }
}

fn connect(pvp: PvpState, unanswered: StoredValue<u8>) -> Option<Socket> {
    let hear = move |frame: &str| {
        unanswered.set_value(0);
        match read(frame) {
            Ok(ServerFrame::Beat) => {}
            Ok(ServerFrame::Lobby(lobby)) => pvp.hear(*lobby),
            Ok(ServerFrame::Refused(error)) | Err(error) => spawn_local(pvp.refused(error)),
        }
    };
    Socket::connect(SOCKET_PATH, Box::new(hear))
}

/// Answers whether the socket was open to take it.
pub(super) fn send(pvp: PvpState, frame: ClientFrame) -> bool {
    let json = serde_json::to_string(&frame).unwrap_or_default();
    pvp.socket.read_value().as_ref().is_some_and(|socket| socket.send(&json))
}
