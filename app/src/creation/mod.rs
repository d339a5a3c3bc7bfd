//! A new player's first screens: class, name, and the starters' reveal.

mod class_card;
mod naming;
mod sign_in;

use class_card::ClassCard;
use engine::account::Account;
use engine::codex::{Class, Codex};
use engine::units::{Floor, System};
use leptos::prelude::*;
use leptos::task::spawn_local;
use naming::Naming;
use sign_in::SignIn;

use crate::session::Connection;
use crate::sound::{self, Music};
use crate::ui::{Backdrop, Corners, Crest, art};

#[component]
pub fn Creation(codex: &'static Codex, enter: Callback<Account>) -> impl IntoView {
    sound::theme(|| Some(Music::Title));
    // An admin can restore a character while its player stands here.
    let connection: Connection = expect_context();
    Effect::new(move || {
        let adopt = move |fresh: Option<Account>| _ = fresh.and_then(|account| enter.try_run(account));
        spawn_local(connection.catch_up(connection.version.get().revision, Box::new(adopt)));
    });
    let chosen = RwSignal::new(None::<&'static Class>);
    let cards = move || {
        let classes = codex.classes.iter().filter(|class| class.starters.is_some());
        classes
            .map(|class| view! { <ClassCard codex class choose=move || chosen.set(Some(class)) /> })
            .collect_view()
    };
    let step = move || {
        match chosen.get() {
        Some(class) => view! { <Naming codex class enter back=move || chosen.set(None) /> }.into_any(),
        None => view! {
            <h1 class="plate creation-title"><Corners size=64 /><Crest width=280 below=true />"Choose your Path"</h1>
            <p class="creation-lead">"Each path starts with the two creatures and two weapons shown."</p>
            <div class="class-cards">{cards()}</div>
            <p class="creation-footer" data-anchor="creation-footer">
                {format!("The other paths can be bought from floor {}, in the Classes window under Equipment.", codex.opens_at(System::Classes))}
            </p>
        }
        .into_any(),
    }
    };
    view! {
        <div class="scene creation">
            <Backdrop src=art::scene(codex, Floor::MIN) />
            <p class="creation-game">"Herumon Tower"</p>
            <SignIn>{step}</SignIn>
        </div>
    }
}
