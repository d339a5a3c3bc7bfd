//! `/players/{name}`: a player's public profile.

use std::sync::Arc;

use axum::extract::{Extension, Path, State};
use axum::http::StatusCode;
use doors::DoorError;
use doors::pvp::{Profile, Score};
use engine::battle::Figure;
use engine::codex::Codex;
use engine::pvp::{Mode, Portrait, tier};
use leptos::prelude::*;
use service::Game;

use crate::cells;
use crate::kit::parts::{columns, facts, panel, table, text};
use crate::kit::{Page, PageResult};
use crate::proxy::ClientAddress;

pub async fn serve(
    State(game): State<Arc<Game>>,
    Extension(from): Extension<ClientAddress>,
    Path(name): Path<String>,
) -> PageResult {
    game.limits
        .admit_anonymous(from.0, "profile")
        .map_err(|error| Page::refusal(StatusCode::TOO_MANY_REQUESTS, error))?;
    match game.boards.profile(&name).await {
        Ok(profile) => Ok(page(&game.codex(), profile)),
        Err(DoorError::Refused(_)) => Err(Page::not_found("player")),
        Err(error) => Err(Page::failure(error)),
    }
}

fn page(codex: &Codex, Profile { name, team, best, power, records, medals, badges }: Profile) -> Page {
    let floor = codex.floors.row(best);
    let scene = format!(
        "background-image:url(/art/scenes/{}-{}.webp)",
        floor.zone,
        floor.theme.word().to_lowercase()
    );
    let party = view! { <div class="profile-team" style=scene>{[1, 0, 2].map(|place| member(codex, &team[place]))}</div> };
    let ratings = Mode::ALL.into_iter().zip(records).map(|(mode, score)| {
        let words = score.map(|Score { rating, wins, losses }| {
            format!("{} {rating} · {wins} won, {losses} lost", tier(&codex.rules, rating))
        });
        (mode.name(), text(words.as_deref().unwrap_or("Unrated")))
    });
    let record = [("Best floor", text(best)), ("Power", text(power)), ("Weekly medals", text(medals))];
    let badges = badges.iter().filter_map(|(id, share)| {
        let badge = codex.achievement(id)?;
        Some(cells![text(&badge.name), text(&badge.description), text(format_args!("{:.1}%", share * 100.0))])
    });
    let details = vec![
        panel("Record", facts(record.into_iter().chain(ratings))),
        panel("Badges", table(["Badge", "For", "Held by"], badges)),
    ];
    Page::new(name, cells![panel("", party.into_any()), columns(details)].into_any())
}

fn member(codex: &Codex, member: &Portrait) -> AnyView {
    let mutant = |mutant: bool| if mutant { "-mutant" } else { "" };
    let (picture, name) = match &member.figure {
        Figure::Hero { class, stage, .. } => (
            format!("classes/{class}-{stage}"),
            codex.class(*class).map(|class| &class.stages[stage.index()].name),
        ),
        Figure::Creature { form, mutant: is, .. } => (format!("creatures/{form}{}", mutant(*is)), None),
        Figure::Boss { id, mutant: is, .. } => (format!("bosses/{id}{}", mutant(*is)), None),
    };
    view! {
        <figure class=format!("grade-{}", member.figure.grade().word().to_lowercase())>
            <img src=format!("/art/{picture}.webp") alt="" width="512" height="512" style="height:auto" />
            <figcaption><b>{name.unwrap_or(&member.name).clone()}</b>{format!("Level {}", member.level)}</figcaption>
        </figure>
    }
    .into_any()
}
