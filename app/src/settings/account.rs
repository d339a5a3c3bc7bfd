//! The Account & Data section.

use leptos::prelude::*;
use serde_json::json;

use super::Row;
use crate::doors::{DELETE_WORD, Denial, GRACE_DAYS, Membership, Provider, RESET_WORD};
use crate::journal::Journal;
use crate::membership::Clerk;
use crate::state::{Game, fresh_id};
use crate::ui::{Button, Question, focused_on_load};

const RESET_WARNING: &str = "Your character and its name, floors, creatures, gear, currencies, bought slots, boons, \
    badges and ratings are gone for good. Your logins, Codex, settings, history and paid Wraithgold stay.";

#[component]
pub fn AccountData() -> impl IntoView {
    let (game, clerk) = (Game::get(), Clerk::new());
    clerk.refresh();
    let code = RwSignal::new(None);
    let name = game.account.read_untracked().hero.name.as_str().to_owned();
    let keys = move || {
        let membership = clerk.membership.get()?;
        let is_shown = |provider: &Provider| {
            membership.offered.contains(provider) || membership.linked.contains(provider)
        };
        let logins =
            Provider::ALL.into_iter().filter(is_shown).map(|provider| login(clerk, provider, &membership));
        Some((
            recovery(clerk, code, membership.has_code),
            logins.collect_view(),
            sign_out(clerk, &membership),
        ))
    };
    let deletion = move || {
        let way_back = clerk.membership.read().as_ref().is_some_and(Membership::has_way_back);
        let undoing = if way_back {
            "unless you sign in and cancel"
        } else {
            "and with no code or login you cannot cancel"
        };
        format!("Every device is signed out now. Everything is erased in {GRACE_DAYS} days, {undoing}.")
    };
    view! {
        <Row name="Name" note="Only an admin can change it."><b class="account-name">{name}</b></Row>
        {keys}
        <Row name="Export My Data" note="Your save, and all else that is kept about you.">{download("data.json", "JSON")}</Row>
        <Row name="Download My History" note="Currency movements, grants, drops and trades.">
            {download("history.json", "JSON")}{download("history.csv", "CSV")}
        </Row>
        {ending(clerk, "Reset Progress", "reset", RESET_WORD, Signal::stored(RESET_WARNING.to_owned()))}
        {ending(clerk, "Delete Account", "delete_account", DELETE_WORD, Signal::derive(deletion))}
    }
}

fn download(file: &str, label: &'static str) -> AnyView {
    view! { <a class="plate button" href=format!("/account/{file}") download="">{label}</a> }.into_any()
}

fn recovery(clerk: Clerk, code: RwSignal<Option<String>>, has_code: bool) -> AnyView {
    let shell = Game::get().shell;
    let make = Callback::new(move |()| {
        clerk.ask("recovery_code", &json!({}), move |made| {
            code.try_set(Some(made));
            clerk.refresh();
        });
    });
    let press = move || {
        if !has_code {
            return make.run(());
        }
        let body = ViewFn::from(|| "The old one will open nothing.");
        shell.ask(Question { title: "Replace your code?".into(), body, verb: "Replace", agree: make });
    };
    let (note, verb) = match (code.get_untracked(), has_code) {
        (Some(_), _) => ("Write it down: it is shown only this once.", "Replace"),
        (None, true) => ("You have one. The server cannot show it again.", "Replace"),
        (None, false) => ("It opens this account on another device.", "Make one"),
    };
    view! {
        <Row name="Recovery Code" note>
            {code.get_untracked().map(|code| view! { <code class="account-code">{code}</code> })}
            <Button anchor="recovery-code" on_press=press>{verb}</Button>
        </Row>
    }
    .into_any()
}

fn login(clerk: Clerk, provider: Provider, membership: &Membership) -> AnyView {
    let is_linked = membership.linked.contains(&provider);
    let objection = Signal::stored(
        (is_linked && !membership.can_unlink(provider)).then(|| Denial::LastLogin.to_string()),
    );
    let press = move || match is_linked {
        true => clerk.ask("unlink", &json!({"provider": provider.word()}), move |_| clerk.refresh()),
        false => clerk.sign_in(provider),
    };
    let (note, verb) = if is_linked { ("Linked.", "Unlink") } else { ("Your climb stays as it is.", "Link") };
    view! {
        <Row name=provider.to_string() note>
            <Button anchor=format!("link-{}", provider.word()) objection on_press=press>{verb}</Button>
        </Row>
    }
    .into_any()
}

fn sign_out(clerk: Clerk, membership: &Membership) -> AnyView {
    let shell = Game::get().shell;
    let objection = Signal::stored((!membership.has_way_back()).then(|| Denial::NoWayBack.to_string()));
    let button = move |anchor: &'static str, label: &'static str, everywhere: bool| {
        let agree =
            Callback::new(move |()| clerk.ask_and_reload("sign_out", &json!({"everywhere": everywhere})));
        let ask = move || {
            let body = ViewFn::from(|| "You will need your recovery code or a linked login to come back.");
            shell.ask(Question { title: "Sign out?".into(), body, verb: "Sign out", agree });
        };
        view! { <Button anchor objection on_press=ask>{label}</Button> }
    };
    view! {
        <Row name="Sign Out" note="">
            {button("sign-out", "Here", false)}{button("sign-out-everywhere", "Everywhere", true)}
        </Row>
    }
    .into_any()
}

/// A row that opens on a warning, and a field for the word that confirms it.
fn ending(
    clerk: Clerk,
    name: &'static str,
    route: &'static str,
    word: &'static str,
    warning: Signal<String>,
) -> AnyView {
    let game = Game::get();
    let (open, typed) = (RwSignal::new(false), RwSignal::new(String::new()));
    let objection = Signal::derive(move || {
        Denial::unless_typed(word, &typed.read()).err().map(|denial| denial.to_string())
    });
    let confirm = move || {
        let arguments = json!({"request_id": fresh_id(), "confirm": typed.get_untracked()});
        clerk.ask(route, &arguments, move |_| {
            Journal::forget(&game.account.read_untracked());
            window().location().reload().ok();
        });
    };
    let panel = move || {
        typed.set(String::new());
        let field = focused_on_load::<leptos::html::Input>();
        open.get().then(|| view! {
            <div class="account-ending" role="alert">
                <p>{warning}</p>
                <input
                    aria-label=format!("Type {word}")
                    placeholder=format!("Type {word}")
                    autocomplete="off"
                    node_ref=field
                    on:input:target=move |event| typed.set(event.target().value())
                />
                <Button class="primary" anchor=format!("{route}-confirm") objection on_press=confirm>{name}</Button>
            </div>
        })
    };
    view! {
        <Row name note="">
            <Button anchor=route on_press=move || open.update(|open| *open = !*open)>
                {move || if open.get() { "Cancel".to_owned() } else { format!("{word}…") }}
            </Button>
        </Row>
        {panel}
    }
    .into_any()
}
