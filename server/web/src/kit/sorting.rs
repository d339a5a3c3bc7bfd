//! A table whose headings sort it. `?sort=sum` ascends, and `?sort=-sum` descends.

use std::cmp::Ordering;

use leptos::prelude::*;

use super::Params;
use super::parts::{table_under, text};

pub struct Cell {
    rank: Rank,
    view: AnyView,
}

#[derive(PartialEq, PartialOrd)]
enum Rank {
    Blank,
    Number(f64),
    Word(String),
}

impl Cell {
    pub fn number(value: impl Into<f64>) -> Self {
        let value = value.into();
        Self::ranked(value, text(value))
    }

    pub fn ranked(rank: f64, view: AnyView) -> Self {
        Self { rank: Rank::Number(rank), view }
    }

    pub fn maybe(value: Option<f64>, shown: impl Fn(f64) -> String) -> Self {
        value.map_or(Self { rank: Rank::Blank, view: text("–") }, |value| {
            Self::ranked(value, text(shown(value)))
        })
    }

    pub fn word(word: impl ToString) -> Self {
        Self::named(&word.to_string(), text(word.to_string()))
    }

    pub fn named(name: &str, view: AnyView) -> Self {
        Self { rank: Rank::Word(name.to_lowercase()), view }
    }
}

pub fn sortable<const N: usize>(
    headings: [&'static str; N],
    mut rows: Vec<[Cell; N]>,
    query: &Params,
) -> AnyView {
    let key = |heading: &str| heading.to_lowercase().replace(' ', "_");
    let (descending, chosen) =
        query.get("sort").strip_prefix('-').map_or((false, query.get("sort")), |key| (true, key));
    if let Some(column) = headings.iter().position(|heading| key(heading) == chosen) {
        rows.sort_by(|one, other| {
            let order = one[column].rank.partial_cmp(&other[column].rank).unwrap_or(Ordering::Equal);
            if descending { order.reverse() } else { order }
        });
    }
    let heading = |heading: &'static str| {
        let is_chosen = key(heading) == chosen;
        let order = is_chosen.then_some(if descending { "descending" } else { "ascending" });
        let next = query
            .with("sort", format!("{}{}", if is_chosen && !descending { "-" } else { "" }, key(heading)));
        (
            heading.to_owned(),
            view! { <th scope="col" aria-sort=order><a href=next>{heading}</a></th> }.into_any(),
        )
    };
    let rows = rows.into_iter().map(|row| row.into_iter().map(|cell| cell.view).collect());
    table_under(headings.map(heading).into(), rows.collect())
}
