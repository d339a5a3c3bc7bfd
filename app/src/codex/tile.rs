//! The tiles and marks that show how well a form is known, in the Codex and on the floor map.

use engine::account::Knowledge;
use engine::collection::floor_knowledge;
use engine::units::{Floor, FormId};
use leptos::prelude::*;

use crate::session::Game;
use crate::ui::art::{self, Size};
use crate::ui::{Icon, Tile, rarity_class, wanted_mark};

pub(super) const UNKNOWN: &str = "???";

pub(super) fn word(knowledge: Knowledge) -> &'static str {
    match knowledge {
        Knowledge::Undiscovered => "Undiscovered",
        Knowledge::Seen => "Seen",
        Knowledge::Acquired => "Acquired",
        Knowledge::Mutant => "Mutant acquired",
    }
}

pub(super) fn medals(knowledge: Knowledge) -> AnyView {
    let icons: &[&str] = match knowledge {
        Knowledge::Undiscovered => &[],
        Knowledge::Seen => &["seen"],
        Knowledge::Acquired => &["acquired"],
        Knowledge::Mutant => &["acquired", "mutant"],
    };
    let medals =
        icons.iter().map(|&name| view! { <span class=format!("medal medal-{name}")><Icon name /></span> });
    view! { <span class="medals">{medals.collect_view()}</span> }.into_any()
}

/// Black while Undiscovered, grey once Seen, and in colour with its rarity's border once Acquired.
#[component]
pub fn CodexTile(
    form: FormId,
    /// Writes the name beneath, rather than in a tooltip.
    #[prop(optional)]
    named: bool,
    /// The move or soul that a search found it by.
    #[prop(optional_no_strip)]
    through: Option<&'static str>,
    #[prop(optional)] pressed: Option<Signal<bool>>,
    #[prop(into)] on_press: Callback<()>,
) -> impl IntoView {
    let game = Game::get();
    let knowledge = game.select(move |account| account.knowledge(form));
    let is_wanted = game.select(move |account| account.wants(form.line));
    move || {
        let (row, knowledge) = (game.codex.roster.form(form)?, knowledge.get());
        let name = if knowledge >= Knowledge::Seen { row.name.as_str() } else { UNKNOWN };
        let border = if knowledge >= Knowledge::Acquired { rarity_class(row.rarity) } else { String::new() };
        let label = format!("{name}: {}", word(knowledge));
        Some(view! {
            <button
                type="button"
                class=format!("codex-tile {border}")
                data-anchor="codex-tile"
                data-knowledge=word(knowledge)
                data-tip=(!named).then(|| label.clone())
                aria-label=label
                aria-pressed=move || pressed.map(|pressed| pressed.get().to_string())
                on:click=move |_| on_press.run(())
            >
                <Tile src=art::creature(form, false, Size::Tile)>{medals(knowledge)}{move || is_wanted.get().then(wanted_mark)}</Tile>
                {named.then_some(name)}
                {through.map(|name| view! { <small data-tip=name>{name}</small> })}
            </button>
        })
    }
}

/// An eye, a tick or two ticks, for what every creature of a floor has reached.
#[component]
pub fn FloorMark(floor: Floor) -> impl IntoView {
    let game = Game::get();
    let knowledge = game.select(move |account| floor_knowledge(game.codex, account, floor));
    move || {
        let (icons, tip): (&[&str], _) = match knowledge.get() {
            None | Some(Knowledge::Undiscovered) => (&[], None),
            Some(Knowledge::Seen) => (&["seen"], Some("Every creature here is Seen")),
            Some(Knowledge::Acquired) => (&["tick"], Some("Every creature here is Acquired")),
            Some(Knowledge::Mutant) => {
                (&["tick", "tick"], Some("Every creature here is Acquired as a Mutant"))
            }
        };
        let icons = icons.iter().map(|&name| view! { <Icon name /> }).collect_view();
        view! { <span class="floor-mark" role=tip.map(|_| "img") aria-label=tip data-tip=tip>{icons}</span> }
    }
}
