//! The Account & Data section.

use doors::account::{self, AccountAccess, Consequences, DELETE_WORD, RESET_WORD};
use doors::{AccountError, Provider};
use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;

use super::Row;
use crate::account_api::AccountClient;
use crate::account_notice::Notice;
use crate::browser::fresh_id;
use crate::session::Game;
use crate::storage::Stored;
use crate::ui::{Button, Question, focused_on_load};

#[derive(Clone, Copy)]
enum Removal {
    Reset,
    Deletion,
}

#[component]
pub fn AccountData() -> impl IntoView {
    let (game, client) = (Game::get(), AccountClient::new());
    client.refresh();
    let code = RwSignal::new(None);
    let name = game.select(|account| account.hero.name.as_str().to_owned());
    let keys = move || {
        let access = client.access.get()?;
        let is_shown =
            |provider: &Provider| access.offered.contains(provider) || access.linked.contains(provider);
        let logins =
            Provider::ALL.into_iter().filter(is_shown).map(|provider| login(client, provider, &access));
        Some((recovery(client, code, access.has_code), logins.collect_view(), sign_out(client, &access)))
    };
    view! {
        <Row name="Name" note="Only an admin can change it."><b class="account-name">{name}</b></Row>
        {keys}
        {other_account(client)}
        <Row name="Export My Data" note="Your save, and all else that is kept about you.">{download("data.json", "JSON")}</Row>
        <Row name="Download My History" note="Currency movements, grants, drops and trades.">
            {download("history.json", "JSON")}{download("history.csv", "CSV")}
        </Row>
        {removal(client, Removal::Reset)}
        {removal(client, Removal::Deletion)}
    }
}

fn download(file: &str, label: &'static str) -> AnyView {
    view! { <a class="plate button" href=format!("/account/{file}") download="">{label}</a> }.into_any()
}

fn recovery(client: AccountClient, code: RwSignal<Option<String>>, has_code: bool) -> AnyView {
    let shell = Game::get().shell;
    let make = Callback::new(move |()| {
        client.ask(account::recovery_code(), move |made| {
            code.try_set(Some(made));
            client.refresh();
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

fn login(client: AccountClient, provider: Provider, access: &AccountAccess) -> AnyView {
    let is_linked = access.linked.contains(&provider);
    let objection = Signal::stored(
        (is_linked && !access.can_unlink(provider)).then(|| AccountError::LastLogin.to_string()),
    );
    let press = move || match is_linked {
        true => client.ask(account::unlink(provider), move |()| client.refresh()),
        false => client.sign_in(provider),
    };
    let (note, verb) = if is_linked { ("Linked.", "Unlink") } else { ("Your climb stays as it is.", "Link") };
    view! {
        <Row name=provider.to_string() note>
            <Button anchor=format!("link-{}", provider.word()) objection on_press=press>{verb}</Button>
        </Row>
    }
    .into_any()
}

fn sign_out(client: AccountClient, access: &AccountAccess) -> AnyView {
    let shell = Game::get().shell;
    let objection = Signal::stored((!access.has_way_back()).then(|| AccountError::NoWayBack.to_string()));
    let button = move |anchor: &'static str, label: &'static str, everywhere: bool| {
        let agree = Callback::new(move |()| client.sign_out(everywhere));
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

fn other_account(client: AccountClient) -> AnyView {
    let (game, typed) = (Game::get(), RwSignal::new(String::new()));
    let open = move || {
        let name = game.account.read_untracked().hero.name.as_str().to_owned();
        client.recover(typed.get_untracked(), Some(name));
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
fn removal(client: AccountClient, removal: Removal) -> AnyView {
    let (name, anchor, word) = match removal {
        Removal::Reset => ("Reset Progress", "reset", RESET_WORD),
        Removal::Deletion => ("Delete Account", "delete_account", DELETE_WORD),
    };
    let game = Game::get();
    let (open, typed) = (RwSignal::new(false), RwSignal::new(String::new()));
    let has_way_back = move || client.access.read().as_ref().is_some_and(AccountAccess::has_way_back);
    // Autoplay goes on behind the window, so the warning is asked for again whenever the account moves.
    let (consequences, account) = (RwSignal::new(None), game.account);
    Effect::new(move || {
        if open.get() {
            account.track();
            spawn_local_scoped_with_cancellation(
                async move { consequences.set(client.consequences().await) },
            );
        }
    });
    let objection = Signal::derive(move || match AccountError::unless_typed(word, &typed.read()) {
        Err(error) => Some(error.to_string()),
        Ok(()) => consequences.read().is_none().then(|| "The tower has yet to say what would go.".to_owned()),
    });
    let confirm = move || {
        let Some(consequences) = consequences.get_untracked() else { return };
        let notice = match removal {
            Removal::Reset => Notice::of_a_reset(&consequences),
            Removal::Deletion => Notice::of_a_deletion(&consequences, untrack(has_way_back)),
        };
        let done = move |()| {
            Stored::forget_all(&account.read_untracked());
            notice.show_after_reload();
        };
        match removal {
            Removal::Reset => client.ask(account::reset(fresh_id(), typed.get_untracked()), done),
            Removal::Deletion => client.ask(account::delete_account(typed.get_untracked()), done),
        }
    };
    let panel = move || {
        typed.set(String::new());
        let field = focused_on_load::<leptos::html::Input>();
        open.get().then(|| view! {
            <div class="account-ending" role="alert">
                <p>{move || consequences.read().as_ref().map(|told| warning(removal, told, has_way_back()))}</p>
                <input
                    aria-label=format!("Type {word}")
                    placeholder=format!("Type {word}")
                    autocomplete="off"
                    node_ref=field
                    on:input:target=move |event| typed.set(event.target().value())
                />
                <Button class="primary" anchor=format!("{anchor}-confirm") spends=name objection on_press=confirm>{name}</Button>
            </div>
        })
    };
    view! {
        <Row name note="">
            <Button anchor on_press=move || open.update(|open| *open = !*open)>
                {move || if open.get() { "Cancel".to_owned() } else { format!("{word}…") }}
            </Button>
        </Row>
        {panel}
    }
    .into_any()
}

fn warning(
    removal: Removal,
    Consequences { reset, deletion, erased_on }: &Consequences,
    has_way_back: bool,
) -> String {
    if let Removal::Reset = removal {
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
