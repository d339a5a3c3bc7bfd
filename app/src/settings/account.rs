//! The Account & Data section.

use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;
use serde_json::json;

use super::Row;
use crate::doors::{Consequences, DELETE_WORD, Denial, Membership, Provider, RESET_WORD};
use crate::journal::Journal;
use crate::membership::{Clerk, Notice};
use crate::state::{Game, fresh_id};
use crate::ui::{Button, Question, focused_on_load};

#[derive(Clone, Copy)]
enum Ending {
    Reset,
    Deletion,
}

#[component]
pub fn AccountData() -> impl IntoView {
    let (game, clerk) = (Game::get(), Clerk::new());
    clerk.refresh();
    let code = RwSignal::new(None);
    let name = game.select(|account| account.hero.name.as_str().to_owned());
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
    view! {
        <Row name="Name" note="Only an admin can change it."><b class="account-name">{name}</b></Row>
        {keys}
        {other_account(clerk)}
        <Row name="Export My Data" note="Your save, and all else that is kept about you.">{download("data.json", "JSON")}</Row>
        <Row name="Download My History" note="Currency movements, grants, drops and trades.">
            {download("history.json", "JSON")}{download("history.csv", "CSV")}
        </Row>
        {ending(clerk, Ending::Reset)}
        {ending(clerk, Ending::Deletion)}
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

fn other_account(clerk: Clerk) -> AnyView {
    let (game, typed) = (Game::get(), RwSignal::new(String::new()));
    let open = move || {
        let name = game.account.read_untracked().hero.name.as_str().to_owned();
        clerk.recover(typed.get_untracked(), Some(name));
    };
    let objection = Signal::derive(move || {
        typed.read().trim().is_empty().then(|| "Type its recovery code first.".to_owned())
    });
    view! {
        <Row name="Another Account" note="Its code opens it in this browser.">
            <input
                class="account-field" aria-label="Its recovery code" placeholder="Its recovery code"
                autocomplete="off" spellcheck="false" maxlength="40"
                on:input:target=move |event| typed.set(event.target().value())
            />
            <Button anchor="recover" objection on_press=open>"Open"</Button>
        </Row>
    }
    .into_any()
}

/// A row that opens on a warning, and a field for the word that confirms it.
fn ending(clerk: Clerk, ending: Ending) -> AnyView {
    let (name, route, word) = match ending {
        Ending::Reset => ("Reset Progress", "reset", RESET_WORD),
        Ending::Deletion => ("Delete Account", "delete_account", DELETE_WORD),
    };
    let game = Game::get();
    let (open, typed) = (RwSignal::new(false), RwSignal::new(String::new()));
    let has_way_back = move || clerk.membership.read().as_ref().is_some_and(Membership::has_way_back);
    // Autoplay goes on behind the window, so the warning is asked for again whenever the account moves.
    let (consequences, account) = (RwSignal::new(None), game.account);
    Effect::new(move || {
        if open.get() {
            account.track();
            spawn_local_scoped_with_cancellation(async move { consequences.set(clerk.consequences().await) });
        }
    });
    let objection = Signal::derive(move || match Denial::unless_typed(word, &typed.read()) {
        Err(denial) => Some(denial.to_string()),
        Ok(()) => consequences.read().is_none().then(|| "The tower has yet to say what would go.".to_owned()),
    });
    let confirm = move || {
        let Some(consequences) = consequences.get_untracked() else { return };
        let notice = match ending {
            Ending::Reset => Notice::of_a_reset(&consequences),
            Ending::Deletion => Notice::of_a_deletion(&consequences, untrack(has_way_back)),
        };
        let arguments = json!({"request_id": fresh_id(), "confirm": typed.get_untracked()});
        clerk.ask(route, &arguments, move |_| {
            Journal::forget(&account.read_untracked());
            notice.show_after_reload();
        });
    };
    let panel = move || {
        typed.set(String::new());
        let field = focused_on_load::<leptos::html::Input>();
        open.get().then(|| view! {
            <div class="account-ending" role="alert">
                <p>{move || consequences.read().as_ref().map(|told| warning(ending, told, has_way_back()))}</p>
                <input
                    aria-label=format!("Type {word}")
                    placeholder=format!("Type {word}")
                    autocomplete="off"
                    node_ref=field
                    on:input:target=move |event| typed.set(event.target().value())
                />
                <Button class="primary" anchor=format!("{route}-confirm") spends=name objection on_press=confirm>{name}</Button>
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

fn warning(
    ending: Ending,
    Consequences { reset, deletion, erased_on }: &Consequences,
    has_way_back: bool,
) -> String {
    if let Ending::Reset = ending {
        return format!("Gone for good: {}.\nKept: {}.", reset.goes, reset.stays);
    }
    let undoing = match has_way_back {
        true => "You can cancel by signing in before then.",
        false => "With no recovery code or login, you cannot cancel.",
    };
    let kept = match deletion.stays.as_str() {
        "" => String::new(),
        stays => format!("\nKept without your name: {stays}."),
    };
    format!(
        "Every device is signed out, and you leave the boards now. {undoing}\nErased on {erased_on}: {}.{kept}",
        deletion.goes
    )
}
