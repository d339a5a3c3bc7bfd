//! The current class's saved builds.

use engine::account::Build;
use engine::door::{ForgetBuild, Intent, SaveBuild, WearBuild};
use engine::units::Uid;
use leptos::prelude::*;

use super::wardrobe::Wardrobe;
use crate::ui::{Button, Looks, Tile, Window, changes, changes_view};

const HELP: &str = "A build remembers the gear, tags, souls and party that you had on, and each class keeps its own. \
    Wearing one skips whatever you no longer hold. Saving a piece in a build does not protect it: lock it for that.";

#[component]
pub fn Builds(wardrobe: Wardrobe, close: Callback<()>) -> impl IntoView {
    let rows = move || {
        (1..=wardrobe.game.codex.rules.saved_builds).map(|number| row(wardrobe, number)).collect_view()
    };
    view! { <Window title="Builds" class="builds" help=HELP close><ol>{rows}</ol></Window> }
}

fn row(wardrobe: Wardrobe, number: u8) -> AnyView {
    let game = wardrobe.game;
    let confirm = move |verb, intent: Intent| {
        wardrobe.confirm(
            format!("{verb} build {number}?"),
            || "The arrangement saved here will be lost. No piece or creature is.",
            verb,
            move || game.act(intent.clone()),
        );
    };
    let contents = match wardrobe.account.get().saved_build(number) {
        None => view! {
            <p class="eq-remark">"Empty"</p>
            <Button anchor="build-save" once=true on_press=move || game.act(SaveBuild { number })>"Save what I wear"</Button>
        }
        .into_any(),
        Some(build) => view! {
            <span class="build-tiles">{tiles(wardrobe, build)}</span>
            <span class="build-outcome">{outcome(wardrobe, number, build)}</span>
            <Button anchor="build-wear" class="primary" objection=wardrobe.objection(&WearBuild { number }) on_press=move || game.act(WearBuild { number })>"Wear"</Button>
            <Button anchor="build-overwrite" on_press=move || confirm("Overwrite", SaveBuild { number }.into())>"Overwrite"</Button>
            <Button anchor="build-forget" once=true on_press=move || confirm("Forget", ForgetBuild { number }.into())>"Forget"</Button>
        }
        .into_any(),
    };
    view! { <li class="build" data-anchor=format!("build-{number}")><b class="build-number">{number}</b>{contents}</li> }.into_any()
}

fn tiles(wardrobe: Wardrobe, build: &Build) -> AnyView {
    let tile = |uid: Uid| match wardrobe.looks(uid) {
        Some(Looks { name, tile, grade }) => {
            view! { <span data-tip=name><Tile src=tile grade /></span> }.into_any()
        }
        None => view! { <span class="tile socket-free" data-tip="No longer held">"?"</span> }.into_any(),
    };
    let uids = build.pieces.into_iter().chain(build.party.map(Some)).chain(build.souls).flatten();
    uids.map(tile).collect_view().into_any()
}

fn outcome(wardrobe: Wardrobe, number: u8, build: &Build) -> AnyView {
    match wardrobe.preview(&WearBuild { number }) {
        Ok(fitting) => {
            let skipped = build.missing_from(&fitting.build);
            view! { {changes_view(&changes(fitting))}<small>{(skipped > 0).then(|| format!("Skips {skipped}"))}</small> }.into_any()
        }
        Err(_) if wardrobe.loadout().is_some_and(|loadout| loadout.build() == *build) => {
            view! { <b class="eyebrow">"Worn"</b> }.into_any()
        }
        Err(refusal) => view! { <small>{refusal.to_string()}</small> }.into_any(),
    }
}
