//! `/auth/{provider}`: where a provider sends the player back to, and the choice between two climbs.

use std::sync::Arc;

use axum::Form;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use doors::Provider;
use engine::units::Currency;
use leptos::prelude::*;
use serde::Deserialize;
use service::Game;
use service::identity::{AuthError, Return};
use service::logins::{Arrival, Climb, SignInError};
use store::{Session, Token};

use crate::cookies::{session, signed_in};
use crate::kit::parts::{columns, facts, hidden, link, note, panel, post, submit, text};
use crate::kit::{Page, PageResult};
use crate::origin::is_foreign;

#[derive(Deserialize)]
pub struct Choice {
    ticket: String,
    keep: Keep,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Keep {
    Here,
    There,
}

pub async fn arrive(
    State(game): State<Arc<Game>>,
    Path(provider): Path<Provider>,
    Query(query): Query<Vec<(String, String)>>,
    uri: Uri,
    headers: HeaderMap,
) -> PageResult<Response> {
    let query = Return(query);
    // The system's browser lacks the shell's cookie, so the shell brings the answer back (RFC 8252).
    // Only a program on the computer that signed in can, which a link from a stranger is not.
    if let Some(port) = query.loopback_port().filter(|_| query.get("relayed").is_none()) {
        let (word, answer) = (provider.word(), uri.query().unwrap_or_default());
        return Ok(Redirect::to(&format!("http://127.0.0.1:{port}/auth/{word}?{answer}")).into_response());
    }
    let session = caller(&game, &headers, provider).await?;
    let arrival = game.logins.finish(&session, provider, &query).await;
    Ok(match arrival.map_err(|error| explain(provider, &error))? {
        Arrival::SignedIn(token) => signed_in(&game, &token, Redirect::to("/")),
        Arrival::Linked(token) => {
            let news = format!("{provider} now opens this climb, on any device.");
            signed_in(&game, &token, notice(format!("{provider} is linked"), news))
        }
        Arrival::TwoClimbs { ticket, climbs } => two_climbs(provider, &ticket, &climbs).into_response(),
    })
}

pub async fn choose(
    State(game): State<Arc<Game>>,
    Path(provider): Path<Provider>,
    headers: HeaderMap,
    Form(Choice { ticket, keep }): Form<Choice>,
) -> PageResult<Response> {
    if is_foreign(&headers) {
        return Err(Page::refusal(StatusCode::FORBIDDEN, "The request came from another site."));
    }
    let session = caller(&game, &headers, provider).await?;
    let token = game.logins.choose_climb(&session, provider, Token(ticket), keep == Keep::Here).await;
    Ok(signed_in(&game, &token.map_err(|error| explain(provider, &error))?, Redirect::to("/")))
}

async fn caller(game: &Game, headers: &HeaderMap, provider: Provider) -> PageResult<Session> {
    session(game, headers).await?.ok_or_else(|| explain(provider, &SignInError::Lapsed))
}

fn explain(provider: Provider, error: &SignInError) -> Page {
    if let SignInError::AuthError(AuthError::Refused(_) | AuthError::Unreached(_)) = error {
        tracing::warn!("a sign-in with {provider} failed: {error}");
    }
    let (status, cause) = match error {
        SignInError::Lapsed => {
            (StatusCode::BAD_REQUEST, "This sign-in has expired, or was begun in another browser.".into())
        }
        SignInError::HoldsPaid => {
            (StatusCode::CONFLICT, "A climb that holds paid Wraithgold cannot be dropped.".into())
        }
        SignInError::AuthError(AuthError::Declined) => {
            (StatusCode::OK, format!("You cancelled at {provider}."))
        }
        SignInError::AuthError(AuthError::Refused(_)) => {
            (StatusCode::FORBIDDEN, format!("{provider} did not confirm who you are."))
        }
        SignInError::AuthError(AuthError::Unreached(_)) => {
            (StatusCode::BAD_GATEWAY, format!("{provider} could not be reached. Try again in a moment."))
        }
        SignInError::Barred(error) => (StatusCode::FORBIDDEN, error.to_string()),
        SignInError::Failed(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()),
    };
    notice("Not signed in".into(), format!("{cause} Nothing has changed.")).with_status(status)
}

fn notice(title: String, words: String) -> Page {
    let body =
        view! { <p class="plate panel notice" role="status">{words}" "{link("/", "Back to the game")}</p> };
    Page::new(title, body.into_any())
}

fn two_climbs(provider: Provider, ticket: &Token, [here, there]: &[Climb; 2]) -> Page {
    let side = |title: &str, keep: &'static str, climb: &Climb, other: &Climb| {
        let summary = climb.account.as_ref().map(|account| {
            facts([
                ("Name", text(account.hero.name.as_str())),
                ("Best floor", text(account.climb.best)),
                (
                    "Creatures",
                    text(account.things.values().filter_map(|thing| thing.kind.creature()).count()),
                ),
                ("Wraithgold", text(account.wallet.balance(Currency::Wraithgold))),
            ])
        });
        let choice = if other.paid_wraithgold > 0 {
            note("The other climb holds paid Wraithgold, so it cannot be dropped for this one.")
        } else {
            let fields =
                vec![hidden("ticket", &ticket.0), hidden("keep", keep), submit("Keep this, erase the other")];
            post(format!("/auth/{}", provider.word()), fields)
        };
        panel(
            title,
            (summary.unwrap_or_else(|| note("It was reset, and has no character.")), choice).into_any(),
        )
    };
    let sides = vec![
        side("In this browser", "here", here, there),
        side(&format!("On {provider}"), "there", there, here),
    ];
    let body = view! {
        <p class="plate panel notice">
            {format!("This {provider} login has a climb of its own, and only one can stay. ")}
            "The other is erased for good; its logins, shared replays and Wraithgold move across. "
            {link("/", "Keep both, and link nothing")}
        </p>
        {columns(sides)}
    };
    Page::new("Choose a climb", body.into_any())
}
