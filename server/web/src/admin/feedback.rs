//! Players' ratings, with their comments.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::response::{Redirect, Response};
use doors::display::format::plural;
use engine::codex::Codex;
use engine::units::FormId;
use leptos::prelude::*;
use service::{Admin, Game};
use store::{AccountId, ModerationChange, Opinion, Rating, StrikeRating, Tag};
use telemetry::dates::date_and_time;

use super::forms::{Question, post};
use super::players::account_link;
use super::sheets;
use crate::cells;
use crate::kit::cards::{form_link, written};
use crate::kit::parts::{
    any_or, filters, hidden, input, link, note, options, panel, select, submit, table, text,
};
use crate::kit::{Page, PageResult, Params};

pub const PATH: &str = "/admin/feedback";
pub const PUBLICITY_PATH: &str = "/admin/feedback/averages";
const MOST_SHOWN: usize = 200;

pub async fn page(State(game): State<Arc<Game>>, query: Params) -> PageResult {
    let (mut ratings, codex) = (game.store().ratings(None).await?, game.codex());
    ratings.retain(|Rating { form, opinion, .. }| {
        query.finds([codex.roster.form(*form).map_or("", |form| &form.name), &opinion.comment])
            && query.choice("stars").is_none_or(|stars: u8| opinion.stars == stars)
            && opinion.tag_words().contains(query.get("tag"))
    });
    let fields = filters(vec![
        input("Creature or comment", "q", 80, query.get("q")),
        select("Stars", "stars", any_or(options(Opinion::STARS)), query.get("stars")),
        select("Tag", "tag", any_or(options(Tag::ALL.map(Tag::word))), query.get("tag")),
    ]);
    let body = vec![fields, stream(&codex, &ratings), link("/admin/feedback.csv", "Download as CSV")];
    Ok(super::page(
        PATH,
        "Feedback",
        vec![panel("Public averages", publicity(&game)), panel("", body.into_any())],
    ))
}

fn publicity(game: &Game) -> AnyView {
    let are_shown = game.moderation.state().public_ratings;
    let (state, verb) = if are_shown {
        (
            "Anyone can see each creature's average and tags on the codex site. Comments stay private.",
            "Hide averages",
        )
    } else {
        ("Only admins see averages and tags. Players see their own ratings.", "Show averages")
    };
    vec![note(state), post(PUBLICITY_PATH, vec![hidden("shown", !are_shown), submit(verb)])].into_any()
}

pub async fn set_publicity(
    State(game): State<Arc<Game>>,
    Extension(admin): Extension<Admin>,
    fields: Params,
) -> PageResult<Redirect> {
    let shown: bool = fields.required("shown")?;
    let entry =
        game.admin_log.entry(&admin, "set public averages", None, if shown { "shown" } else { "hidden" });
    game.moderation.change(ModerationChange::PublicRatings(shown), entry).await?;
    Ok(Redirect::to(PATH))
}

pub fn stream(codex: &Codex, ratings: &[Rating]) -> AnyView {
    let row = |Rating { account, form, opinion, at }: &Rating| {
        cells![
            codex.roster.form(*form).map_or_else(|| text(form), form_link),
            "★".repeat(opinion.stars.into()),
            opinion.tag_words(),
            written(&opinion.comment),
            account_link(*account),
            date_and_time(*at),
            post(PATH, vec![hidden("account", account), hidden("form", form), submit("Remove")]),
        ]
    };
    let cut = (ratings.len() > MOST_SHOWN)
        .then(|| note(format!("These are the newest {MOST_SHOWN} of {}.", ratings.len())));
    let headings = ["Creature", "Stars", "Tags", "Comment", "Account", "When (UTC)", "Remove"];
    cells![table(headings, ratings.iter().take(MOST_SHOWN).map(row)), cut].into_any()
}

pub async fn strike(
    State(game): State<Arc<Game>>,
    Extension(admin): Extension<Admin>,
    fields: Params,
) -> PageResult<Redirect> {
    let (account, form): (_, FormId) = (AccountId(fields.required("account")?), fields.required("form")?);
    let rating = game.store().rating(account, form).await?.ok_or_else(|| Page::not_found("rating"))?;
    let words = format!(
        "Account {account} gave {form} {}. The rating, its earlier versions and its comment go for good.\n{}",
        plural(rating.stars, "star"),
        rating.comment
    );
    Question { title: "Remove this rating?".into(), words, verb: "Remove it", path: PATH }.ask(&fields)?;
    game.admin_log
        .write(
            game.admin_log.entry(&admin, "remove rating", Some(account), form),
            StrikeRating(account, form),
        )
        .await?;
    Ok(Redirect::to(PATH))
}

pub async fn sheet(State(game): State<Arc<Game>>) -> PageResult<Response> {
    let codex = game.codex();
    let rows = game.store().ratings(None).await?.into_iter().map(|Rating { account, form, opinion, at }| {
        let name = codex.roster.form(form).map(|form| form.name.clone()).unwrap_or_default();
        let (stars, tags) = (opinion.stars.to_string(), opinion.tag_words());
        [form.to_string(), name, stars, tags, opinion.comment, account.to_string(), date_and_time(at)]
    });
    sheets::csv("feedback.csv", ["ID", "Creature", "Stars", "Tags", "Comment", "Account", "When"], rows)
}
