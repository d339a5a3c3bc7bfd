//! The dossier, Advice and Practice, whose code is downloaded when one of them is first opened.

use engine::units::Floor;
use leptos::prelude::*;
use wasm_split_helpers::wasm_split;

use super::lazy::{Lazy, Loaded};
use crate::advice::AdviceWindow;
use crate::battle::PracticeScene;
use crate::dossier::Dossier;
use crate::navigation::{Navigation, Scouting};

#[derive(Clone, Copy)]
struct Screens {
    window: fn(Scouting, Callback<()>) -> AnyView,
    practice: fn(Floor) -> AnyView,
}

#[wasm_split(scouting, fallible)]
fn load_screens() -> Loaded<Screens> {
    Ok(Screens {
        window: |scouting, close| match scouting {
            Scouting::Dossier(floor) => view! { <Dossier floor close /> }.into_any(),
            Scouting::Advice(spot) => view! { <AdviceWindow spot close /> }.into_any(),
        },
        practice: |floor| view! { <PracticeScene floor /> }.into_any(),
    })
}

fn screens() -> Lazy<Screens> {
    Lazy::new(|| Box::pin(load_screens()))
}

/// Lies over any other window.
#[component]
pub fn ScoutingLayer() -> impl IntoView {
    let (navigation, screens) = (Navigation::get(), screens());
    let close = Callback::new(move |()| navigation.scouting.set(None));
    move || {
        let scouting = navigation.scouting.get()?;
        screens.get(move || close.run(())).map(|screens| (screens.window)(scouting, close))
    }
}

/// Draws the practice that is open, if any is.
pub fn practice_scene() -> impl Fn() -> Option<AnyView> + Copy {
    let (navigation, screens) = (Navigation::get(), screens());
    move || {
        let floor = navigation.practice.get()?;
        screens.get(move || navigation.practice.set(None)).map(|screens| (screens.practice)(floor))
    }
}
