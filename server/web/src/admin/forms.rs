//! Admins' forms. Each is carried out once, comes back if it is refused, and asks before it destroys.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::Response;
use leptos::prelude::*;
use service::{Admin, Game};

use super::{log, notice};
use crate::kit::cards::cluster;
use crate::kit::parts::{self, hidden, link, panel, submit};
use crate::kit::{FormError, FormResult, PageResult, Params};

/// In a form's address. The log takes one entry under each, however often the form is sent.
const ONCE: &str = "once";
const CONFIRMED: &str = "confirmed";

pub fn post(path: &str, fields: Vec<AnyView>) -> AnyView {
    parts::post(action(path), fields)
}

pub fn action(path: &str) -> String {
    let joint = if path.contains('?') { '&' } else { '?' };
    let id = getrandom::u64().map(|id| format!("{joint}{ONCE}={id:016x}"));
    format!("{path}{}", id.unwrap_or_default())
}

/// Stands behind the guard, which has said who the admin is.
pub async fn once(State(game): State<Arc<Game>>, mut request: Request, next: Next) -> PageResult<Response> {
    let form = u64::from_str_radix(Params::of(request.uri()).get(ONCE), 16).ok();
    let Some(form) = form.filter(|_| !request.method().is_safe()).map(|id| id.to_string()) else {
        return Ok(next.run(request).await);
    };
    if let Some(admin) = request.extensions_mut().get_mut::<Admin>() {
        admin.form = Some(form.clone());
    }
    let back = request.uri().path().to_owned();
    if !game.store().has_logged_form(&form).await? {
        let response = next.run(request).await;
        // Of two that are sent together, one fails on the other's entry.
        if response.status().is_redirection() || !game.store().has_logged_form(&form).await? {
            return Ok(response);
        }
    }
    let words = "This form was sent more than once, and has been carried out once.".to_owned();
    let ways_on = cluster([link(back, "Back"), link(log::PATH, "The log")]);
    Err(super::page("", "Already done", vec![notice("", words), panel("", ways_on)])
        .with_status(StatusCode::CONFLICT))
}

/// What an admin is asked before something is destroyed.
pub struct Question<'a> {
    pub title: String,
    /// What will be lost, and what can bring it back.
    pub words: String,
    pub verb: &'static str,
    /// Where the form was sent.
    pub path: &'a str,
}

impl Question<'_> {
    /// Passes once the form has come back with a yes.
    pub fn ask(self, fields: &Params) -> FormResult<()> {
        if !fields.get(CONFIRMED).is_empty() {
            return Ok(());
        }
        let mut form: Vec<_> = fields.pairs().map(|(name, value)| hidden(name, value)).collect();
        let cancel = view! { <a class="plate button" href=self.path.to_owned()>"Cancel"</a> };
        form.extend([hidden(CONFIRMED, "yes"), cancel.into_any(), submit(self.verb)]);
        let body = view! { <p class="written">{self.words}</p>{post(self.path, form)} };
        Err(super::page("", self.title, vec![panel("", body.into_any())]).into())
    }
}

/// A refused form, for its page to show again as it was typed. The default is none.
#[derive(Clone, Copy, Default)]
pub struct Refused<'a>(Option<(&'a str, &'a Params)>);

impl<'a> Refused<'a> {
    pub fn new(words: &'a str, fields: &'a Params) -> Self {
        Self(Some((words, fields)))
    }

    /// None, unless its fields show it to be the form that is meant.
    pub fn when(self, is_meant: impl FnOnce(&Params) -> bool) -> Self {
        Self(self.0.filter(|(_, fields)| is_meant(fields)))
    }

    pub fn typed(self, name: &str) -> Option<&'a str> {
        self.0.map(|(_, fields)| fields.get(name))
    }

    /// It takes the focus, which scrolls a long page to it.
    pub fn notice(self) -> AnyView {
        let words = self.0.map(|(words, _)| words.to_owned());
        words.map(|words| view! { <p class="bad written refusal" role="alert" tabindex="-1" autofocus>{words}</p> }).into_any()
    }
}

/// Answers what came of a form, or if it was unusable its page again.
pub async fn or_again<T>(
    done: FormResult<T>,
    fields: &Params,
    page: impl AsyncFnOnce(Refused) -> PageResult,
) -> PageResult<T> {
    match done {
        Ok(done) => Ok(done),
        Err(FormError::Other(page)) => Err(page),
        Err(FormError::Unusable(words)) => {
            Err(page(Refused::new(&words, fields)).await?.with_status(StatusCode::UNPROCESSABLE_ENTITY))
        }
    }
}
