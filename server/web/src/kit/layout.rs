//! The frame around every page.

use std::fmt::Display;

use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use leptos::prelude::*;
use store::StoreError;

use super::parts::link;

/// The game's own colours, type and plates, which `public/site.css` builds on.
const TOKENS: &str =
    concat!(include_str!("../../../../style/tokens.css"), include_str!("../../../../style/ui/frame.css"));

pub async fn tokens() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "text/css; charset=utf-8"), (header::CACHE_CONTROL, "no-cache")], TOKENS)
}

/// The links at the head of a page, as paths and labels.
pub struct Menu {
    pub name: &'static str,
    pub home: &'static str,
    pub links: &'static [(&'static str, &'static str)],
    pub script: Option<&'static str>,
}

impl Menu {
    pub const PUBLIC: Self = Self {
        name: "Herumon Tower",
        home: "/codex",
        links: &[
            ("/codex/creatures", "Creatures"),
            ("/codex/floors", "Floors"),
            ("/codex/types", "Types"),
            ("/codex/bosses", "Bosses"),
            ("/codex/classes", "Classes"),
            ("/codex/items", "Items"),
            ("/codex/runs", "Runs"),
            ("/codex/xp", "XP"),
            ("/codex/drops", "Drops"),
            ("/codex/grading", "Grading"),
            ("/", "Play"),
        ],
        script: None,
    };
}

pub struct Page {
    title: String,
    /// Rendered at once, so that a page is a small value that can wait across an `await`.
    body: String,
    status: StatusCode,
    menu: &'static Menu,
    section: &'static str,
}

/// The error is the page that says what went wrong, so that handlers can use `?`.
pub type PageResult<T = Page> = Result<T, Page>;

impl Page {
    /// The title is also the page's heading.
    pub fn new(title: impl Into<String>, body: AnyView) -> Self {
        let (title, body) = (title.into(), html(body));
        Self { title, body, status: StatusCode::OK, menu: &Menu::PUBLIC, section: "" }
    }

    /// Marks the menu's link of this path as the current one.
    pub fn under(self, menu: &'static Menu, section: &'static str) -> Self {
        Self { menu, section, ..self }
    }

    pub fn titled(self, title: &str) -> Self {
        Self { title: title.to_owned(), ..self }
    }

    pub fn with_status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    pub fn refusal(status: StatusCode, reason: impl Display) -> Self {
        let body = view! { <p class="plate panel notice bad" role="alert">{reason.to_string()}</p> };
        Self::new(status.canonical_reason().unwrap_or("Refused"), body.into_any()).with_status(status)
    }

    pub fn not_found(what: &str) -> Self {
        Self::refusal(StatusCode::NOT_FOUND, format_args!("There is no such {what}."))
    }

    /// The cause goes to the log, and never to the browser.
    pub fn failure(cause: impl Display) -> Self {
        tracing::error!("a page failed: {cause}");
        Self::refusal(StatusCode::INTERNAL_SERVER_ERROR, "Something went wrong on the server. Try again.")
    }
}

impl From<StoreError> for Page {
    fn from(error: StoreError) -> Self {
        Self::failure(error)
    }
}

impl IntoResponse for Page {
    fn into_response(self) -> Response {
        let Self { title, body, status, menu, section } = self;
        let links = menu.links.iter().map(|&(path, label)| {
            view! { <a href=path aria-current={(path == section).then_some("page")}>{label}</a> }
        });
        let page = view! {
            <html lang="en">
                <head>
                    <meta charset="utf-8" />
                    <meta name="viewport" content="width=device-width, initial-scale=1" />
                    <meta name="color-scheme" content="dark" />
                    <title>{format!("{title} · {}", menu.name)}</title>
                    <link rel="icon" type="image/svg+xml" href="/favicon.svg" />
                    <link rel="stylesheet" href="/tokens.css" />
                    <link rel="stylesheet" href="/site.css" />
                    {menu.script.map(|path| view! { <script src=path></script> })}
                </head>
                <body>
                    <header class="masthead">
                        <a class="masthead-name" href=menu.home>{menu.name}</a>
                        <nav aria-label="Sections">{links.collect_view()}</nav>
                    </header>
                    <h1 class="page-title">{title.clone()}</h1>
                    <main inner_html=body></main>
                    <footer class="colophon note">{glyph_credit()}" "{link("/credits", "All credits")}</footer>
                </body>
            </html>
        };
        let page = format!("<!doctype html>{}", html(page.into_any()));
        (status, [(header::CACHE_CONTROL, "no-store")], Html(page)).into_response()
    }
}

/// No page is hydrated, so the markers that hydration needs are left out.
fn html(view: AnyView) -> String {
    view.to_html().replace("<!>", "")
}

/// The licence asks for this wherever the pictures are shown.
pub fn glyph_credit() -> AnyView {
    view! {
        "Pictures are modified from glyphs by Lorc, Delapouite and the other artists of "
        {link("https://game-icons.net/about.html#authors", "game-icons.net")}", under "
        {link("https://creativecommons.org/licenses/by/3.0/", "CC BY 3.0")}"."
    }
    .into_any()
}
