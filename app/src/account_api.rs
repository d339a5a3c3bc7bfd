//! The client for the account doors: sign-in, recovery codes, reset and deletion.

use doors::account::{self, AccountAccess, Consequences};
use doors::{DoorError, Provider};
use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::account_notice::Notice;
use crate::browser::{desktop_shell, reload};
use crate::ui::{Question, Shell};

/// Asks one thing at a time, so that a double click asks once.
#[derive(Clone, Copy)]
pub struct AccountClient {
    shell: Shell,
    busy: StoredValue<bool>,
    /// None until the server has first answered.
    pub access: RwSignal<Option<AccountAccess>>,
}

impl AccountClient {
    pub fn new() -> Self {
        Self { shell: Shell::get(), busy: StoredValue::new(false), access: RwSignal::new(None) }
    }

    pub fn refresh(self) {
        spawn_local(async move {
            match account::membership().await {
                Ok(access) => _ = self.access.try_set(Some(access)),
                Err(error) => self.shell.notify(error.to_string()),
            }
        });
    }

    /// `done` hears the door's answer. A refusal is shown as a notice.
    pub fn ask<T>(
        self,
        door: impl Future<Output = Result<T, DoorError>> + 'static,
        done: impl FnOnce(T) + 'static,
    ) {
        self.run(Box::pin(async move { door.await.map(done) }));
    }

    fn run(self, asking: LocalBoxFuture<'static, Result<(), DoorError>>) {
        if self.busy.try_update_value(|busy| std::mem::replace(busy, true)) == Some(true) {
            return;
        }
        spawn_local(async move {
            let result = asking.await;
            self.busy.try_set_value(false);
            if let Err(error) = result {
                self.shell.notify(error.to_string());
            }
        });
    }

    pub fn sign_out(self, everywhere: bool) {
        self.ask(account::sign_out(everywhere), |()| reload());
    }

    pub fn keep_account(self) {
        self.ask(account::keep_account(), |()| reload());
    }

    /// What a reset or a deletion would do now.
    pub async fn consequences(self) -> Option<Consequences> {
        account::consequences().await.map_err(|error| self.shell.notify(error.to_string())).ok()
    }

    /// Opens the account of a recovery code, after asking about what is left behind: the character of
    /// that `name`, or whatever a reset has left.
    pub fn recover(self, code: String, name: Option<String>) {
        let is_only_key = self.access.read_untracked().as_ref().is_some_and(|keys| keys.is_only_key);
        let needs_asking = name.is_some() || is_only_key;
        let left = name.unwrap_or_else(|| "What your reset left".to_owned());
        let way_back = match is_only_key {
            true => "Only this browser opens it, so you will be given a recovery code for it.",
            false => "Its own recovery code or login opens it again.",
        };
        let body = format!("{left} stays in the account that you are leaving. {way_back}");
        let agree = Callback::new(move |()| {
            let left = left.clone();
            self.ask(account::recover(code.clone(), needs_asking), move |made| match made {
                Some(code) => Notice::of_a_code(&left, code).show_after_reload(),
                None => reload(),
            });
        });
        if needs_asking {
            let body = ViewFn::from(move || body.clone());
            self.shell.ask(Question { title: "Open another account?".into(), body, verb: "Open it", agree });
        } else {
            agree.run(());
        }
    }

    pub fn tell_age(self, typed: &str) {
        match typed.trim().parse::<u8>() {
            Ok(years) => self.ask(account::age(years), move |()| self.refresh()),
            Err(_) => self.shell.notify("Give your age as a number of years."),
        }
    }

    pub fn sign_in(self, provider: Provider) {
        let go = |address: String| drop(window().location().assign(&address));
        let port = desktop_shell().and_then(|shell| shell.sign_in_port());
        self.ask(account::sign_in(provider, port), go);
    }
}
