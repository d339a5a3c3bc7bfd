//! `/admin`. One guard stands before every route but the sign-in link's.

mod action_forms;
mod actions;
mod auth;
mod balance;
mod drafts;
mod entries;
mod feedback;
mod forms;
mod home;
mod impact;
mod log;
mod player;
mod players;
mod reports;
mod review;
mod sheets;
mod tables;
mod telemetry;

use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, FromRef};
use axum::middleware::from_fn_with_state;
use axum::response::Redirect;
use axum::routing::{MethodRouter, any, get};
use leptos::prelude::*;
use service::Game;
use service::admin::simulation::Simulator;

use crate::kit::parts::link;
use crate::kit::{Menu, Page, Params};
use crate::static_files::Assets;

const MENU: Menu = Menu {
    name: "Herumon Admin",
    home: "/admin",
    links: &[
        (review::PATH, "Review"),
        (balance::PATH, "Balance"),
        (feedback::PATH, "Feedback"),
        (tables::PATH, "Tables"),
        (telemetry::PATH, "Telemetry"),
        (players::PATH, "Players"),
        (reports::PATH, "Reports"),
        (log::PATH, "Log"),
        ("/codex", "Codex"),
    ],
    script: Some("/admin.js"),
};

/// Room for the largest table, and for others beside it.
const UPLOAD_LIMIT: usize = 2 * service::codex::MAX_FILE_BYTES as usize;

#[derive(Clone)]
struct AdminState {
    game: Arc<Game>,
    assets: Arc<Assets>,
    simulator: Arc<Simulator>,
}

impl FromRef<AdminState> for Arc<Game> {
    fn from_ref(state: &AdminState) -> Self {
        Arc::clone(&state.game)
    }
}

fn guarded() -> Vec<(&'static str, MethodRouter<AdminState>)> {
    // A refused form leaves its address in the browser, which may ask for it again.
    let from_home = || get(async || Redirect::to("/admin"));
    vec![
        ("/admin", get(home::page)),
        ("/admin/", get(home::page)),
        ("/admin/mode", from_home().post(home::set_mode)),
        ("/admin/retention", from_home().post(home::set_retention)),
        ("/admin/blocks", from_home().post(home::set_block)),
        ("/admin/sign-out", from_home().post(auth::sign_out)),
        ("/admin/review", get(review::list)),
        ("/admin/review.csv", get(review::sheet)),
        ("/admin/review/{subject}", get(review::page).post(review::judge)),
        ("/admin/balance", get(balance::page)),
        ("/admin/feedback", get(feedback::page).post(feedback::strike)),
        (feedback::PUBLICITY_PATH, get(async || Redirect::to(feedback::PATH)).post(feedback::set_publicity)),
        ("/admin/feedback.csv", get(feedback::sheet)),
        ("/admin/tables", get(tables::page).post(tables::upload).layer(DefaultBodyLimit::max(UPLOAD_LIMIT))),
        ("/admin/tables/{file}", get(tables::download)),
        ("/admin/editions/{number}", get(tables::edition).post(tables::roll_back)),
        ("/admin/drafts/{id}", get(drafts::page).post(drafts::publish)),
        ("/admin/telemetry", get(telemetry::page)),
        ("/admin/players", get(players::page)),
        ("/admin/players/{id}", get(player::page).post(actions::carry_out)),
        ("/admin/reports", get(reports::page).post(reports::mark)),
        ("/admin/reports.csv", get(reports::sheet)),
        ("/admin/log", get(log::page)),
        ("/admin/log.csv", get(log::sheet)),
        ("/admin/{*unknown}", any(async || Page::not_found("admin page").under(&MENU, ""))),
    ]
}

/// The path of every route that only an admin may use.
pub fn paths() -> Vec<&'static str> {
    guarded().into_iter().map(|(path, _)| path).collect()
}

pub(crate) fn routes(game: Arc<Game>, assets: Arc<Assets>) -> Router {
    let simulator = Arc::new(Simulator::new(game.core.editions.own_tables()));
    let guard = (
        from_fn_with_state(Arc::clone(&game), auth::guard),
        from_fn_with_state(Arc::clone(&game), forms::once),
    );
    let guarded =
        guarded().into_iter().fold(Router::new(), |router, (path, route)| router.route(path, route));
    guarded.route_layer(guard).route("/admin/sign-in/{link}", get(auth::sign_in)).with_state(AdminState {
        game,
        assets,
        simulator,
    })
}

fn page(section: &'static str, title: impl Into<String>, parts: Vec<AnyView>) -> Page {
    Page::new(title, parts.into_any()).under(&MENU, section)
}

fn notice(class: &'static str, words: String) -> AnyView {
    let role = if class == "bad" { "alert" } else { "status" };
    view! { <p class=format!("plate notice written {class}") role=role>{words}</p> }.into_any()
}

/// A word in a frame. The stylesheet colours it by the word.
fn badge(word: &'static str) -> AnyView {
    view! { <span class="badge" data-word=word>{word}</span> }.into_any()
}

/// Leads to the next page of a list that is read from the newest down.
fn older(query: &Params, last: Option<i64>) -> AnyView {
    last.map(|last| link(query.with("below", last), "Older")).into_any()
}
