//! What comes before the class cards: signing in, and the age question.

use doors::Provider;
use doors::account::AccountAccess;
use leptos::prelude::*;

use crate::account_api::AccountClient;
use crate::ui::{Button, Corners, Crest};

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Waiting,
    SignIn,
    Age,
    Through,
}

#[component]
pub fn SignIn(children: ChildrenFn) -> impl IntoView {
    let client = AccountClient::new();
    client.refresh();
    // None until the player has said whether they want to sign in.
    let wanted = RwSignal::new(None::<bool>);
    let step = Memo::new(move |_| {
        let Some(access) = client.access.get() else { return Step::Waiting };
        let AccountAccess { offered, asks_age, .. } = &access;
        if wanted.get().unwrap_or(!offered.is_empty() && !access.has_way_back()) {
            Step::SignIn
        } else if *asks_age {
            Step::Age
        } else {
            Step::Through
        }
    });
    let returning = move || {
        view! { <Button class="gate-return" anchor="sign-in" on_press=move || wanted.set(Some(true))>"I have an account"</Button> }
    };
    move || match step.get() {
        Step::Waiting => ().into_any(),
        Step::SignIn => sign_in(client, wanted),
        Step::Age => (age(client), returning()).into_any(),
        Step::Through => (children(), returning()).into_any(),
    }
}

fn sign_in(client: AccountClient, wanted: RwSignal<Option<bool>>) -> AnyView {
    let AccountAccess { offered, linked, .. } = client.access.get_untracked().unwrap_or_default();
    let provider = move |provider: Provider| {
        let anchor = format!("sign-in-{}", provider.word());
        view! { <Button anchor on_press=move || client.sign_in(provider)>{format!("Sign in with {provider}")}</Button> }
    };
    let recover = move |code: String| client.recover(code, None);
    let onward = if linked.is_empty() { "Play as a guest" } else { "Begin a new climb" };
    let body = view! {
        <Button class="primary" anchor="play-as-guest" on_press=move || wanted.set(Some(false))>{onward}</Button>
        {offered.into_iter().map(provider).collect_view()}
        <p>"Played before as a guest? Your recovery code opens that account here."</p>
        {field("Recovery code", "recover", "Open", "text", Callback::new(recover))}
        <p>
            "By playing you accept the "<a href="/terms" target="_blank">"terms"</a>" and the "
            <a href="/privacy" target="_blank">"privacy notice"</a>"."
        </p>
    };
    plate("Enter the tower", body.into_any())
}

fn age(client: AccountClient) -> AnyView {
    let answer = move |typed: String| client.tell_age(&typed);
    let body = view! {
        <p>"Only your age group is kept, and nobody else sees it."</p>
        {field("Age in years", "age", "Continue", "numeric", Callback::new(answer))}
    };
    plate("How old are you?", body.into_any())
}

fn plate(title: &'static str, body: AnyView) -> AnyView {
    view! { <section class="plate gate"><Corners size=84 /><Crest width=260 /><h1>{title}</h1>{body}</section> }.into_any()
}

fn field(
    label: &'static str,
    anchor: &'static str,
    verb: &'static str,
    keyboard: &'static str,
    submit: Callback<String>,
) -> AnyView {
    let typed = RwSignal::new(String::new());
    let send = move || submit.run(typed.get_untracked());
    view! {
        <div class="naming-row">
            <input
                aria-label=label
                placeholder=label
                inputmode=keyboard
                autocomplete="off"
                spellcheck="false"
                maxlength="40"
                on:input:target=move |event| typed.set(event.target().value())
                on:keydown=move |event| if event.key() == "Enter" { send() }
            />
            <Button anchor on_press=send>{verb}</Button>
        </div>
    }
    .into_any()
}
