//! What the sheets have in common.

use engine::door::Lock;
use engine::effect::Move;
use engine::units::{Grade, Uid};
use leptos::prelude::*;

use crate::session::Game;
use crate::ui::{Aura, Button, Icon, format, grade_class};

/// The picture, name and one line of facts. Children lie over the picture.
#[component]
pub fn Heading(
    picture: String,
    #[prop(optional)] backdrop: Option<String>,
    #[prop(into)] name: Signal<String>,
    #[prop(optional_no_strip)] grade: Option<Grade>,
    #[prop(into)] facts: Signal<String>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    view! {
        <header class=format!("sheet-heading {}", grade.map(grade_class).unwrap_or_default())>
            <div class="sheet-portrait">
                {backdrop.map(|src| view! { <img class="sheet-backdrop" src=src alt="" /> })}
                <Aura grade />
                <img class="sheet-picture" src=picture alt="" />
                {children.map(|children| children())}
            </div>
            <h3><span class="haloed">{name}</span></h3>
            <p>{grade.map(|grade| view! { <b>{grade.word()}</b>" · " })}{facts}</p>
        </header>
    }
}

/// One line of a table of figures.
#[component]
pub fn Figure(icon: &'static str, label: &'static str, value: String) -> impl IntoView {
    view! { <li class="sheet-figure"><Icon name=icon />{label}<b>{value}</b></li> }
}

#[component]
pub fn LockButton(uid: Uid) -> impl IntoView {
    let game = Game::get();
    let locked = game.select(move |account| account.things.get(&uid).is_some_and(|thing| thing.locked));
    view! {
        <Button anchor="item-lock" on_press=move || game.act(Lock { uid, locked: !locked.get() })>
            <Icon name="lock" />
            {move || if locked.get() { "Unlock" } else { "Lock" }}
        </Button>
    }
}

/// A move's name, figures and effects, for a user of that potency.
pub fn move_text(action: &Move, potency: f64) -> AnyView {
    let (figures, effects) = format::move_lines(action, potency);
    titled(&action.name, figures, effects)
}

pub fn titled(name: &str, figures: String, text: String) -> AnyView {
    view! { <strong>{name.to_owned()}</strong><small>{figures}</small><p>{text}</p> }.into_any()
}
