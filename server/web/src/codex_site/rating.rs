//! Players' ratings of a creature, and the rating form.

use axum::http::StatusCode;
use doors::display::format::plural;
use engine::units::FormId;
use leptos::prelude::*;
use service::feedback::OpinionFault;
use store::{Opinion, Rating, Tag, mean_stars};
use telemetry::figures::plain;

use crate::kit::Params;
use crate::kit::chart::{Bar, bars};
use crate::kit::parts::{columns, link, note, panel, post, submit, textarea};

/// What the form shows to a player who may rate.
pub struct Draft {
    opinion: Opinion,
    /// Whether it is good news, and the words.
    notice: Option<(bool, String)>,
}

impl Draft {
    pub fn saved(opinion: Option<Opinion>) -> Self {
        let notice = opinion.is_some().then(|| (true, "Your rating is saved. You can change it.".to_owned()));
        Self { opinion: opinion.unwrap_or_default(), notice }
    }

    pub fn refused(opinion: Opinion, fault: &OpinionFault) -> Self {
        Self { opinion, notice: Some((false, fault.to_string())) }
    }
}

pub fn read(fields: &Params) -> Opinion {
    Opinion {
        stars: fields.choice("rating").unwrap_or(0),
        tags: Tag::ALL.into_iter().filter(|tag| fields.all("tag").any(|sent| sent == tag.word())).collect(),
        comment: fields.get("comment").to_owned(),
    }
}

pub fn status(fault: &OpinionFault) -> StatusCode {
    match fault {
        OpinionFault::TooOften => StatusCode::TOO_MANY_REQUESTS,
        OpinionFault::Barred(_) => StatusCode::FORBIDDEN,
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    }
}

/// Without `ratings`, which an admin must make public, a player sees only their own.
pub fn panels(form: FormId, ratings: Option<&[Rating]>, draft: Option<Draft>) -> AnyView {
    let invitation =
        || view! { <p>{link("/", "Make a character")}" to leave a rating of your own."</p> }.into_any();
    let own = draft.map_or_else(invitation, |draft| fields(form, draft));
    let everyone = ratings.map(|ratings| panel("Players say", summary(ratings)));
    let panels = columns(everyone.into_iter().chain([panel("Your rating", own)]).collect());
    view! { <div id="rating">{panels}</div> }.into_any()
}

/// The figures alone. Only admins read comments.
pub fn summary(ratings: &[Rating]) -> AnyView {
    let Some(mean) = mean_stars(ratings) else { return note("Nobody has rated it yet.") };
    let bar = |tag: Tag| {
        Bar::new(
            tag.word(),
            ratings.iter().filter(|rating| rating.opinion.tags.contains(&tag)).count() as f64,
            plain,
        )
    };
    view! {
        <p class="verdict"><b>{format!("{mean:.1}")}</b>{format!(" of 5, from {}", plural(ratings.len() as u64, "rating"))}</p>
        {bars(ratings.len() as f64, Tag::ALL.map(bar))}
    }
    .into_any()
}

fn fields(form: FormId, Draft { opinion, notice }: Draft) -> AnyView {
    let star = |stars: u8| {
        let (checked, name) = (opinion.stars == stars, plural(stars, "star"));
        view! { <label><input type="radio" name="rating" value=stars checked=checked required aria-label=name />"★"</label> }
    };
    let tag = |tag: Tag| {
        let checked = opinion.tags.contains(&tag);
        view! { <label><input type="checkbox" name="tag" value=tag.word() checked=checked />{tag.word()}</label> }
    };
    let notice = notice.map(|(good, words)| {
        let (class, role) = if good { ("good", "status") } else { ("bad", "alert") };
        view! { <p class=class role=role>{words}</p> }
    });
    let fields = vec![
        view! { <fieldset class="wide stars" aria-label="Stars">{Opinion::STARS.map(star).collect_view()}</fieldset> }.into_any(),
        view! { <fieldset class="wide tags" aria-label="Tags">{Tag::ALL.map(tag)}</fieldset> }.into_any(),
        textarea("Comment, for the game's keepers alone", "comment", Opinion::LONGEST_COMMENT, &opinion.comment),
        submit("Save rating"),
    ];
    view! { {notice}{post(format!("/codex/creatures/{form}/rating#rating"), fields)} }.into_any()
}
