//! The current class's saved builds.

use engine::account::Build;
use engine::door::{ForgetBuild, Intent, SaveBuild, WearBuild};
use engine::gear::Refit;
use engine::units::Uid;
use leptos::prelude::*;

use super::gear_view::GearView;
use super::outcome::{announce_skipped, move_changes, skipped_line};
use crate::ui::{Button, Looks, Tile, Window, changes, changes_view};

const HELP: &str = "A build remembers the gear, tags, souls and party that you had on, and each class keeps its own. \
    Wearing one puts on all that can go on, and names the rest. Sweeps spare what a build names, unless you tick it.";

#[component]
pub fn Builds(gear: GearView, close: Callback<()>) -> impl IntoView {
    let rows =
        move || (1..=gear.game.codex.rules.saved_builds).map(|number| row(gear, number)).collect_view();
    view! { <Window title="Builds" class="builds" help=HELP close><ol>{rows}</ol></Window> }
}

fn row(gear: GearView, number: u8) -> AnyView {
    let game = gear.game;
    let confirm = move |verb, intent: Intent| {
        gear.confirm(
            format!("{verb} build {number}?"),
            || "The arrangement saved here will be lost. No piece or creature is.",
            verb,
            move || game.act(intent.clone()),
        );
    };
    let wear = move || game.act_then(WearBuild { number }, move |report| announce_skipped(game, &report));
    let contents = match gear.account.get().saved_build(number) {
        None => view! {
            <p class="eq-remark">"Empty"</p>
            <Button anchor="build-save" on_press=move || game.act(SaveBuild { number })>"Save what I wear"</Button>
        }
        .into_any(),
        Some(build) => view! {
            {outcome(gear, number, build)}
            <Button anchor="build-wear" class="primary" objection=gear.objection(&WearBuild { number }) on_press=wear>"Wear"</Button>
            <Button anchor="build-overwrite" on_press=move || confirm("Overwrite", SaveBuild { number }.into())>"Overwrite"</Button>
            <Button anchor="build-forget" on_press=move || confirm("Forget", ForgetBuild { number }.into())>"Forget"</Button>
        }
        .into_any(),
    };
    view! { <li class="build" data-anchor=format!("build-{number}")><b class="build-number">{number}</b>{contents}</li> }.into_any()
}

fn tiles(gear: GearView, build: &Build) -> AnyView {
    let tile = |uid: Uid| match gear.looks(uid) {
        Some(Looks { name, tile, grade }) => {
            view! { <span data-tip=name><Tile src=tile grade /></span> }.into_any()
        }
        None => view! { <span class="tile socket-free" data-tip="No longer held">"?"</span> }.into_any(),
    };
    build.uids().map(tile).collect_view().into_any()
}

fn outcome(gear: GearView, number: u8, build: &Build) -> AnyView {
    let (codex, account) = (gear.game.codex, gear.account.get());
    let mut refit = Refit::new(codex, &account);
    refit.follow(build);
    let mut notes: Vec<_> =
        refit.skipped.iter().map(|skipped| skipped_line(codex, &account, skipped)).collect();
    let figures = match gear.preview(&WearBuild { number }) {
        Ok(fitting) => {
            notes.extend(move_changes(codex, &account, &fitting));
            changes_view(&changes(fitting))
        }
        Err(_) if notes.is_empty() => view! { <b class="eyebrow">"Worn"</b> }.into_any(),
        Err(refusal) => view! { <small>{refusal.to_string()}</small> }.into_any(),
    };
    view! {
        <div class="build-contents">
            <span class="build-tiles">{tiles(gear, build)}</span>
            <ul class="build-notes">{notes.into_iter().map(|note| view! { <li>{note}</li> }).collect_view()}</ul>
        </div>
        <span class="build-outcome">{figures}</span>
    }
    .into_any()
}
