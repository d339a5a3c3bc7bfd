//! The list of fodder.

use engine::devour::{Fodder, Unavailable, fodder_list};
use engine::refusal::DevourError;
use leptos::prelude::*;

use super::{DevourState, words};
use crate::ui::{Button, Looks, Pager, Pages, Tile};

/// With the pager, seven fill the window at every scale; eight would spill on a phone.
const ROWS: usize = 7;

#[component]
pub(super) fn Picker(devour: DevourState, back: Callback<()>) -> impl IntoView {
    let game = devour.game;
    let list = game.select(move |account| fodder_list(game.codex, account, devour.consumer));
    let pages = Pages::new(Signal::derive(move || list.read().len()), ROWS);
    // A list of greyed rows is as empty as one of none.
    let heading = move || {
        if list.read().iter().any(|row| row.meal.is_ok()) {
            "Choose what is to be devoured."
        } else {
            "Nothing in your soul bag would change this creature."
        }
    };
    let rows = move || pages.of(&list.read()).iter().map(|fodder| row(devour, fodder, back)).collect_view();
    view! {
        <p class="fodder-heading">{heading}</p>
        <div class="fodder-list">{rows}</div>
        <footer class="fodder-footer"><Button anchor="fodder-back" on_press=back>"Back"</Button><Pager pages /></footer>
    }
}

fn row(devour: DevourState, fodder: &Fodder, back: Callback<()>) -> AnyView {
    let (game, &Fodder { uid, meal, .. }) = (devour.game, fodder);
    let Looks { name, tile, grade } = Looks::of(game.codex, &fodder.kind);
    let (badge, note) = match meal {
        Ok(meal) => (meal.fusion.then_some("FUSION"), words::gains(game.codex, &meal).join(" · ")),
        Err(reason) => (Some(badge(reason)), reason.to_string()),
    };
    let press = move |_| match meal {
        Ok(_) => {
            devour.fodder.set(Some(uid));
            back.run(());
        }
        Err(reason) => game.shell.notify(reason.to_string()),
    };
    view! {
        <button type="button" class="fodder" data-anchor="fodder" aria-disabled=meal.is_err().then_some("true") on:click=press>
            <Tile src=tile grade />
            <span class="fodder-name"><b>{name}</b><small>{words::particulars(game.codex, &fodder.kind)}</small></span>
            <span class="fodder-note">{note}</span>
            {badge.map(|badge| view! { <span class="chip">{badge}</span> })}
        </button>
    }
    .into_any()
}

fn badge(reason: Unavailable) -> &'static str {
    match reason {
        Unavailable::DevourError(DevourError::Breeding) => "BREEDING",
        Unavailable::DevourError(DevourError::Held) => "HELD",
        Unavailable::DevourError(_) => "EQUIPPED",
        Unavailable::NoGain(_) => "NO GAIN",
    }
}
