//! The small kit that every page is built from.

use std::fmt::Display;

use leptos::prelude::*;

/// A table's row, or any list of views of unlike types.
#[macro_export]
macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$(leptos::prelude::IntoAny::into_any($cell)),*] };
}

/// A plate with gilded corners. An empty title shows none.
pub fn panel(title: &str, body: AnyView) -> AnyView {
    let heading = (!title.is_empty()).then(|| view! { <h2>{title.to_owned()}</h2> });
    view! {
        <section class="plate panel">
            <span class="corners" aria-hidden="true"><i></i><i></i><i></i><i></i></span>
            {heading}
            {body}
        </section>
    }
    .into_any()
}

/// Panels side by side, as far as there is room.
pub fn columns(panels: Vec<AnyView>) -> AnyView {
    view! { <div class="columns">{panels}</div> }.into_any()
}

pub fn link(path: impl Into<String>, label: impl Display) -> AnyView {
    let path: String = path.into();
    view! { <a href=path>{label.to_string()}</a> }.into_any()
}

pub fn note(words: impl Into<String>) -> AnyView {
    let words: String = words.into();
    view! { <p class="note">{words}</p> }.into_any()
}

/// Names and their values.
pub fn facts<N: Display>(facts: impl IntoIterator<Item = (N, AnyView)>) -> AnyView {
    let pair = |(name, value): (N, AnyView)| view! { <div><dt>{name.to_string()}</dt><dd>{value}</dd></div> };
    view! { <dl class="facts">{facts.into_iter().map(pair).collect_view()}</dl> }.into_any()
}

pub fn text(value: impl Display) -> AnyView {
    value.to_string().into_any()
}

pub fn table<H: Display>(
    headings: impl IntoIterator<Item = H>,
    rows: impl IntoIterator<Item = Vec<AnyView>>,
) -> AnyView {
    let heading =
        |heading: H| (heading.to_string(), view! { <th scope="col">{heading.to_string()}</th> }.into_any());
    table_under(headings.into_iter().map(heading).collect(), rows.into_iter().collect())
}

/// Each heading is its words and a whole `<th>`. A table too wide for its panel scrolls within it. On a
/// phone, one of many columns is stacked instead, and each cell shows its own heading.
pub fn table_under(headings: Vec<(String, AnyView)>, rows: Vec<Vec<AnyView>>) -> AnyView {
    const COLUMNS_ON_A_PHONE: usize = 3;
    if rows.is_empty() {
        return note("There is nothing to list.");
    }
    let (labels, headings): (Vec<_>, Vec<_>) = headings.into_iter().unzip();
    let is_wide = labels.len() > COLUMNS_ON_A_PHONE;
    let row = |cells: Vec<AnyView>| {
        let cells = cells.into_iter().zip(&labels);
        let cells =
            cells.map(|(cell, label)| view! { <td data-label=is_wide.then(|| label.clone())>{cell}</td> });
        view! { <tr>{cells.collect_view()}</tr> }
    };
    view! {
        <div class=if is_wide { "scroller stacks" } else { "scroller" } tabindex="0">
            <table>
                <thead><tr>{headings}</tr></thead>
                <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

/// A labelled choice among values and their labels.
pub fn select(
    label: &'static str,
    name: &'static str,
    options: Vec<(String, String)>,
    chosen: &str,
) -> AnyView {
    let option = |(value, label): (String, String)| {
        let selected = value.eq_ignore_ascii_case(chosen);
        view! { <option value=value selected=selected>{label}</option> }
    };
    let options = options.into_iter().map(option).collect_view();
    view! { <label>{label}<select name=name aria-label=label>{options}</select></label> }.into_any()
}

/// Options whose labels are their values.
pub fn options<T: Display>(values: impl IntoIterator<Item = T>) -> Vec<(String, String)> {
    values.into_iter().map(|value| (value.to_string(), value.to_string())).collect()
}

/// The same, after one that chooses nothing.
pub fn any_or(options: Vec<(String, String)>) -> Vec<(String, String)> {
    std::iter::once((String::new(), "Any".to_owned())).chain(options).collect()
}

pub fn input(label: &'static str, name: &'static str, longest: usize, value: &str) -> AnyView {
    view! { <label>{label}<input name=name maxlength=longest value=value.to_owned() /></label> }.into_any()
}

pub fn textarea(label: &'static str, name: &'static str, longest: usize, value: &str) -> AnyView {
    // Leptos leaves a textarea's content as it is given.
    let escaped = value.replace('&', "&amp;").replace('<', "&lt;");
    view! {
        <label class="wide">
            {label}<textarea name=name aria-label=label maxlength=longest rows="3" inner_html=escaped></textarea>
        </label>
    }
    .into_any()
}

pub fn submit(label: &'static str) -> AnyView {
    view! { <button class="plate button">{label}</button> }.into_any()
}

/// A form that only narrows what its page shows.
pub fn filters(fields: Vec<AnyView>) -> AnyView {
    view! { <form class="fields" role="search">{fields}{submit("Show")}</form> }.into_any()
}

pub fn post(path: impl Into<String>, fields: Vec<AnyView>) -> AnyView {
    let path: String = path.into();
    view! { <form class="fields" method="post" action=path>{fields}</form> }.into_any()
}

pub fn hidden(name: &str, value: impl Display) -> AnyView {
    view! { <input type="hidden" name=name.to_owned() value=value.to_string() /> }.into_any()
}
