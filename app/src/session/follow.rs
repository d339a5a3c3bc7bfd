//! Following the changes to the account that this page did not ask for.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use doors::ACCOUNT_SOCKET_PATH;
use doors::game::AccountFrame;
use engine::account::Account;
use engine::door::Report;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Connection, Game, Socket, read};
use crate::account_notice::Notice;
use crate::browser::{sleep, steady_millis};
use crate::journal::Before;
use crate::storage::Stored;

/// How often the socket is looked at, and how often the server is asked where none can be opened.
const CHECK: Duration = Duration::from_secs(5);
/// The server sends something twice in this time.
const SILENCE_MILLIS: f64 = 70_000.0;

impl Connection {
    /// Keeps [`Self::version`] fresh until the page halts.
    pub async fn listen(self) {
        let is_running = || untrack(|| self.halt().is_none());
        while is_running() {
            let heard_at = Rc::new(Cell::new(steady_millis()));
            let heard = Rc::clone(&heard_at);
            let hear = move |frame: &str| {
                heard.set(steady_millis());
                match read(frame) {
                    Ok(AccountFrame::Version(version)) => self.version.set(version),
                    Ok(AccountFrame::Refused(error)) => self.halt_if_fatal(&error),
                    Err(_) => {}
                }
            };
            let socket = Socket::connect(ACCOUNT_SOCKET_PATH, Box::new(hear));
            sleep(CHECK).await;
            while socket.as_ref().is_some_and(Socket::is_open)
                && steady_millis() - heard_at.get() < SILENCE_MILLIS
            {
                sleep(CHECK).await;
            }
            drop(socket);
            if is_running() {
                self.ask_version().await;
            }
        }
    }
}

impl Game {
    /// Keeps the account as new as the server says that it is.
    pub fn follow(self) {
        Effect::new(move || self.catch_up(self.connection.version.get().revision));
    }

    /// Fetches the account if it is older than that revision.
    pub fn catch_up(self, latest: u64) {
        spawn_local(self.connection.catch_up(latest, Box::new(move |fresh| self.adopt(fresh))));
    }

    /// Takes up the server's account in place of ours, with whatever on stage was made from the old one.
    pub(super) fn adopt(self, fresh: Option<Account>) {
        let Some(fresh) = fresh else {
            Stored::forget_all(&self.account.read_untracked());
            return Notice::of_a_reset_elsewhere().show_after_reload();
        };
        let fight =
            |account: &Account| account.fight.as_ref().map(|fight| (fight.number, account.rounds.len()));
        let (has_fight_moved, have_settings_moved) =
            self.account.with_untracked(|old| (fight(old) != fight(&fresh), old.settings != fresh.settings));
        if have_settings_moved && !self.saving.get_value() {
            self.settings.set(fresh.settings);
        }
        let before = self.account.with_untracked(Before::of);
        self.account.set(fresh);
        self.write_journal(before, &Report::Done);
        if has_fight_moved {
            self.show_current_fight();
        }
    }
}
