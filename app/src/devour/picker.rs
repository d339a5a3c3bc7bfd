//! The list of fodder.

use engine::bags::Investment;
use engine::devour::{Fodder, Unavailable, fodder_list};
use engine::door::Devour;
use engine::refusal::{DevourError, Refusal};
use engine::search::Query;
use engine::units::Uid;
use leptos::prelude::*;

use super::{DevourState, words};
use crate::session::Game;
use crate::ui::{Button, Looks, Pager, Pages, Tile, Toggle};

/// With the pager, they fill the window.
const ROWS: usize = 7;
const COMPACT_ROWS: usize = 5;

#[component]
pub(super) fn Picker(devour: DevourState, back: Callback<()>) -> impl IntoView {
    let game = devour.game;
    let (search, several) =
        (RwSignal::new(Query::default()), RwSignal::new(devour.fodder.read_untracked().len() > 1));
    let everything = game.select(move |account| fodder_list(game.codex, account, devour.consumer));
    let list = Memo::new(move |_| {
        let is_found = |row: &&Fodder| search.read().is_in(&search_text(game, row));
        everything.read().iter().filter(is_found).cloned().collect::<Vec<_>>()
    });
    let pages = Pages::new(Signal::derive(move || list.read().len()), ROWS, COMPACT_ROWS);
    // A list of greyed rows is as empty as one of none.
    let heading = move || {
        if everything.read().iter().any(|row| row.meal.is_ok()) {
            "Choose what is to be devoured."
        } else {
            "Nothing in your soul bag would change this creature."
        }
    };
    let rows =
        move || pages.of(&list.read()).iter().map(|fodder| row(devour, fodder, several, back)).collect_view();
    let add_listed = move || devour.add_all(&list.get_untracked());
    let footer = move || {
        match several.get() {
        false => view! { <Button anchor="fodder-back" on_press=back>"Back"</Button> }.into_any(),
        true => view! {
            <Button class="primary" anchor="fodder-done" on_press=back>{move || format!("Done · {}", devour.fodder.read().len())}</Button>
            <Button anchor="fodder-all" on_press=add_listed>"All listed"</Button>
        }
        .into_any(),
    }
    };
    let switch = move || {
        several.update(|several| *several = !*several);
        devour.fodder.update(|fodder| fodder.truncate(1));
    };
    view! {
        <header class="fodder-tools">
            <p class="fodder-heading">{heading}</p>
            <input type="search" placeholder="Search" aria-label="Search" on:input=move |event| search.set(Query::new(&event_target_value(&event))) />
            <Toggle label="Several" on=several press=switch attr:data-anchor="fodder-several" />
        </header>
        <div class="fodder-list">{rows}</div>
        <footer class="fodder-footer">{footer}<Pager pages /></footer>
    }
}

fn search_text(game: Game, Fodder { uid, kind, meal }: &Fodder) -> String {
    let names = game.looks(*uid).map(|looks| looks.name).unwrap_or_default()
        + " "
        + &Looks::of(game.codex, kind).name;
    let fusion = if meal.is_ok_and(|meal| meal.fusion) { "fusion" } else { "" };
    format!("{names} {} {fusion}", words::particulars(game.codex, kind))
}

impl DevourState {
    /// Adds one more to the fodder, if the door would take it.
    fn add(self, uid: Uid) -> Result<(), Refusal> {
        let fodder = [self.fodder.get_untracked(), vec![uid]].concat();
        Devour::all(self.consumer, &fodder).map(|door| untrack(|| self.game.preview(&door))).transpose()?;
        self.fodder.set(fodder);
        Ok(())
    }

    /// Like a sweep, it passes over what the player has invested in. So too whatever would add nothing by its turn.
    fn add_all(self, rows: &[Fodder]) {
        let game = self.game;
        let is_invested = |uid: &Uid| {
            let account = game.account.read_untracked();
            account.things.get(uid).and_then(|thing| Investment::of(game.codex, &account, thing)).is_some()
        };
        let (spared, taken): (Vec<_>, Vec<_>) =
            rows.iter().filter(|row| row.meal.is_ok()).map(|row| row.uid).partition(is_invested);
        taken.into_iter().for_each(|uid| _ = self.add(uid));
        if !spared.is_empty() {
            game.shell
                .notify(format!("Passed over {} trained or in a build. Press one to add it.", spared.len()));
        }
    }

    /// Each press takes one more of a stack. The press after the last that is of use takes none.
    fn toggle(self, uid: Uid) {
        match self.add(uid) {
            Ok(()) => {}
            Err(_) if self.fodder.read_untracked().contains(&uid) => {
                self.fodder.write().retain(|&other| other != uid);
            }
            Err(refusal) => self.game.shell.notify(refusal.to_string()),
        }
    }
}

fn row(devour: DevourState, fodder: &Fodder, several: RwSignal<bool>, back: Callback<()>) -> Option<AnyView> {
    let (game, &Fodder { uid, meal, .. }) = (devour.game, fodder);
    let Looks { name, tile, grade } = game.looks(uid)?;
    let taken = Memo::new(move |_| {
        devour.fodder.read().iter().filter(|&&other| other == uid && several.get()).count()
    });
    let (badge, note) = match meal {
        Ok(meal) => (meal.fusion.then_some("FUSION"), words::gains(game.codex, &meal).join(" · ")),
        Err(reason) => (Some(badge(reason)), reason.to_string()),
    };
    let press = move |_| match meal {
        Ok(_) if several.get_untracked() => devour.toggle(uid),
        Ok(_) => {
            devour.fodder.set(vec![uid]);
            back.run(());
        }
        Err(reason) => game.shell.notify(reason.to_string()),
    };
    let row = view! {
        <button type="button" class="fodder" data-anchor="fodder" aria-pressed=move || several.get().then(|| (taken.get() > 0).to_string()) aria-disabled=meal.is_err().then_some("true") on:click=press>
            <Tile src=tile grade />
            <span class="fodder-name"><b>{name}</b><small>{words::particulars(game.codex, &fodder.kind)}</small></span>
            <span class="fodder-note">{note}</span>
            {badge.map(|badge| view! { <span class="chip">{badge}</span> })}
            {move || several.get().then(|| view! { <b class="fodder-taken">{move || (taken.get() > 0).then(|| format!("×{}", taken.get()))}</b> })}
        </button>
    };
    Some(row.into_any())
}

fn badge(reason: Unavailable) -> &'static str {
    match reason {
        Unavailable::DevourError(DevourError::Breeding) => "BREEDING",
        Unavailable::DevourError(DevourError::Held) => "HELD",
        Unavailable::DevourError(_) => "EQUIPPED",
        Unavailable::NoGain(_) => "NO GAIN",
    }
}
