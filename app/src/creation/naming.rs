//! Claiming a name, which creates the character and reveals its starters.

use doors::DoorError;
use engine::account::{Account, Gender, Name, PartySlot};
use engine::codex::{Class, Codex};
use engine::door::Create;
use engine::units::Stage;
use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use crate::session::Connection;
use crate::ui::art::{self, Size};
use crate::ui::{Button, Corners, Crest, Icon, focused_on_load, on_key};

#[component]
pub fn Naming(
    codex: &'static Codex,
    class: &'static Class,
    enter: Callback<Account>,
    #[prop(into)] back: Callback<()>,
) -> impl IntoView {
    let made = RwSignal::new(None::<Account>);
    let waiting = RwSignal::new(false);
    let starters = class.starters.into_iter().flatten().zip(PartySlot::ALL).map(|(id, slot)| {
        let gender = move || made.with(|made| Some(made.as_ref()?.party_member(slot)?.1.gender));
        view! {
            <figure class=format!("starter starter-{slot}") class:rolling=waiting>
                <img src=art::creature(id, false, Size::Full) alt="" />
                <figcaption class="plate">
                    {codex.roster.form(id).map(|form| form.name.as_str())}
                    {move || seal(gender())}
                </figcaption>
            </figure>
        }
    });
    let panel = move || match made.with(|made| made.as_ref().map(|account| account.hero.name.clone())) {
        None => view! { <NameForm codex class made waiting back /> }.into_any(),
        Some(name) => {
            let go = move || made.get_untracked().map_or((), |account| enter.run(account));
            on_key(move |key| (key == "enter").then(go).is_some());
            view! {
                <h1>{name.as_str().to_owned()}</h1>
                <p class="naming-note">"Rolled by the tower. Fixed for this account."</p>
                <Button class="primary naming-go" anchor="enter" attr:data-next="" on_press=go>"Enter"</Button>
            }
            .into_any()
        }
    };
    view! {
        <img class="naming-hero" src=art::class(class.id, Stage::MIN, Size::Full) alt="" />
        {starters.collect_view()}
        <section class="plate naming"><Corners size=84 /><Crest width=260 />{panel}</section>
    }
}

fn seal(gender: Option<Gender>) -> AnyView {
    match gender {
        None => view! { <span class="seal" role="img" aria-label="Gender sealed">"?"</span> }.into_any(),
        Some(gender) => view! {
            <span class=format!("seal broken {gender}")><Icon name=gender.word() /><small>{gender.word()}</small></span>
        }
        .into_any(),
    }
}

type OpenDoor = fn(Connection, Create) -> LocalBoxFuture<'static, Result<Option<Account>, DoorError>>;

/// One door needs the code that writes and reads them all, so it comes in the `play` part.
#[wasm_split(play, fallible)]
fn load_door() -> Result<OpenDoor, SplitLoaderError> {
    Ok(|connection, door| Box::pin(connection.create(door.into())))
}

#[component]
fn NameForm(
    codex: &'static Codex,
    class: &'static Class,
    made: RwSignal<Option<Account>>,
    waiting: RwSignal<bool>,
    back: Callback<()>,
) -> impl IntoView {
    let connection: Connection = expect_context();
    let (typed, refusal) = (RwSignal::new(String::new()), RwSignal::new(None::<String>));
    let is_downloading = RwSignal::new(false);
    let claim = move || {
        let door = Create { class: class.id, name: typed.get_untracked() };
        refusal.set(door.judge(codex).err().map(|refusal| refusal.to_string()));
        if refusal.read_untracked().is_some() || waiting.get_untracked() || is_downloading.get_untracked() {
            return;
        }
        is_downloading.set(true);
        spawn_local(async move {
            let loaded = load_door().await;
            // Meanwhile the player may have gone back.
            if is_downloading.try_set(false).is_some() {
                return;
            }
            let Ok(open) = loaded else {
                refusal.set(Some("The rest of the game did not arrive. Try again in a moment.".into()));
                return connection.reload_if_upgraded().await;
            };
            waiting.set(true);
            match open(connection, door).await {
                Ok(account) => drop(made.try_set(account)),
                Err(error) => drop(refusal.try_set(Some(error.to_string()))),
            }
            waiting.try_set(false);
        });
    };
    let field = focused_on_load::<leptos::html::Input>();
    let rule = format!(
        "{} to {} letters, digits, spaces, dashes or underscores. No other climber may have it.",
        Name::LENGTH.start(),
        Name::LENGTH.end()
    );
    let note = move || match refusal.get() {
        Some(refusal) => refusal,
        None if is_downloading.get() => "The rest of the game is on its way…".into(),
        None => rule.clone(),
    };
    let still_claiming =
        Signal::derive(move || waiting.get().then(|| "Your name is being claimed.".to_owned()));
    view! {
        <h1>"Name your champion"</h1>
        <div class="naming-row">
            <Button anchor="name-back" on_press=back objection=still_claiming>"Back to paths"</Button>
            <input
                data-anchor="name-input"
                aria-label="Name"
                autocomplete="off"
                spellcheck="false"
                maxlength=*Name::LENGTH.end()
                node_ref=field
                on:input:target=move |event| {
                    typed.set(event.target().value());
                    refusal.set(None);
                }
                on:keydown=move |event| if event.key() == "Enter" { claim() }
            />
            <Button class="primary" anchor="name-claim" on_press=claim>"Claim name"</Button>
        </div>
        <p class="naming-note" class:refused=move || refusal.read().is_some() role="status">
            {note}
        </p>
    }
}
