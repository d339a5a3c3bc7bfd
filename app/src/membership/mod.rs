//! Asking the doors that concern the account itself: its keys, its reset and its end.

mod notice;

use leptos::prelude::*;
use leptos::task::spawn_local;
pub use notice::{Notice, NoticePlate};
use serde_json::{Value, json};

use crate::doors::{Consequences, Membership, Provider};
use crate::state::{Link, read, reload};
use crate::ui::{Question, Shell};

/// Asks one thing at a time, so that a double click asks once.
#[derive(Clone, Copy)]
pub struct Clerk {
    link: Link,
    shell: Shell,
    busy: StoredValue<bool>,
    /// None until the server has first answered.
    pub membership: RwSignal<Option<Membership>>,
}

impl Clerk {
    pub fn new() -> Self {
        let (link, shell) = (expect_context(), Shell::get());
        Self { link, shell, busy: StoredValue::new(false), membership: RwSignal::new(None) }
    }

    pub fn refresh(self) {
        spawn_local(async move {
            match self.link.persist("membership", "{}").await {
                Ok(answer) => _ = self.membership.try_set(serde_json::from_str(&answer).ok()),
                Err(error) => self.shell.notify(error.to_string()),
            }
        });
    }

    /// `done` hears the answer's text, if it is one. A refusal is shown as a notice.
    pub fn ask(self, route: &'static str, arguments: &Value, done: impl FnOnce(String) + 'static) {
        self.ask_boxed(route, arguments.to_string(), Box::new(done));
    }

    fn ask_boxed(self, route: &'static str, arguments: String, done: Box<dyn FnOnce(String)>) {
        if self.busy.try_update_value(|busy| std::mem::replace(busy, true)) == Some(true) {
            return;
        }
        spawn_local(async move {
            let answer = self.link.ask_once(route, &arguments).await;
            self.busy.try_set_value(false);
            match answer {
                Ok(answer) => done(serde_json::from_str(&answer).unwrap_or_default()),
                Err(error) => self.shell.notify(error.to_string()),
            }
        });
    }

    /// For a door after which this page shows the wrong account.
    pub fn ask_and_reload(self, route: &'static str, arguments: &Value) {
        self.ask(route, arguments, |_| reload());
    }

    /// What a reset or a deletion would do now.
    pub async fn consequences(self) -> Option<Consequences> {
        let answer = self.link.ask_once("consequences", "{}").await.and_then(|answer| read(&answer));
        answer.map_err(|error| self.shell.notify(error.to_string())).ok()
    }

    /// Opens the account of a recovery code, after asking about what is left behind: the character of
    /// that `name`, or whatever a reset has left.
    pub fn recover(self, code: String, name: Option<String>) {
        let is_only_key = self.membership.read_untracked().as_ref().is_some_and(|keys| keys.is_only_key);
        let needs_asking = name.is_some() || is_only_key;
        let left = name.unwrap_or_else(|| "What your reset left".to_owned());
        let way_back = match is_only_key {
            true => "Only this browser opens it, so you will be given a recovery code for it.",
            false => "Its own recovery code or login opens it again.",
        };
        let body = format!("{left} stays in the account that you are leaving. {way_back}");
        let agree = Callback::new(move |()| {
            let left = left.clone();
            self.ask("recover", &json!({"code": code, "make_code": needs_asking}), move |made| {
                if made.is_empty() { reload() } else { Notice::of_a_code(&left, made).show_after_reload() }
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
            Ok(years) => self.ask("age", &json!({"years": years}), move |_| self.refresh()),
            Err(_) => self.shell.notify("Give your age as a number of years."),
        }
    }

    pub fn sign_in(self, provider: Provider) {
        let go = |address: String| drop(window().location().assign(&address));
        self.ask("sign_in", &json!({"provider": provider.word()}), go);
    }
}
