//! The connection's status on screen, and the reload for a new build.

use std::time::Duration;

use doors::{AccountError, DoorError};
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::account_api::AccountClient;
use crate::browser::{reload, sleep};
use crate::navigation::Navigation;
use crate::session::{Connection, Game};
use crate::ui::{Button, Corners, Shell, listen};

const PULSE: Duration = Duration::from_secs(45);

#[component]
pub fn ConnectionStatus(connection: Connection) -> impl IntoView {
    let halt = Memo::new(move |_| connection.halt());
    let words = move || outage_notice(connection.outage());
    view! {
        <Show when=move || connection.is_offline() && halt.read().is_none()>
            <p class="offline" role="alert">{words}</p>
        </Show>
        {move || halt.get().map(|cause| view! { <Halt cause /> })}
    }
}

fn outage_notice(outage: Option<DoorError>) -> String {
    let cause = match outage {
        Some(upkeep @ (DoorError::ReadOnly { .. } | DoorError::Closed)) => return upkeep.to_string(),
        Some(DoorError::Internal) => "Something went wrong on the server. Trying again…",
        _ => "The tower is out of reach. Reconnecting…",
    };
    format!("{cause} Nothing is lost, and nothing will happen twice.")
}

#[component]
fn Halt(cause: DoorError) -> impl IntoView {
    // A layer that nothing closes leaves all beneath it inert.
    Shell::get().layer(Callback::new(drop));
    let reloading = |verb: &'static str| {
        view! { <Button class="primary" anchor="reload" on_press=reload>{verb}</Button> }.into_any()
    };
    let (title, ways_on) = match cause {
        DoorError::Superseded => ("Playing elsewhere", reloading("Play here")),
        DoorError::Denied(AccountError::Leaving { .. }) => ("Keep this account?", keep_or_let_go()),
        DoorError::NoCookies => ("Cookies are needed", reloading("Reload")),
        DoorError::AccountDamaged { .. } => ("This account is damaged", reloading("Try again")),
        DoorError::Denied(AccountError::TooYoung) => ("Not yet", ().into_any()),
        _ => ("The game has stopped", reloading("Reload")),
    };
    view! {
        <div class="scrim halt">
            <section class="plate confirm" role="alertdialog" aria-label=title tabindex="-1">
                <Corners size=84 />
                <h2>{title}</h2>
                <p class="confirm-body">{cause.to_string()}</p>
                {ways_on}
            </section>
        </div>
    }
}

fn keep_or_let_go() -> AnyView {
    let client = AccountClient::new();
    view! {
        <div class="confirm-buttons">
            <Button anchor="sign-out" on_press=move || client.sign_out(false)>"Let it go"</Button>
            <Button class="primary" anchor="keep-account" on_press=move || client.keep_account()>"Keep it"</Button>
        </div>
    }
    .into_any()
}

/// Listens for a new build, and loads it at the first moment when that interrupts nothing.
#[component]
pub fn Upgrade() -> impl IntoView {
    let navigation = Navigation::get();
    let game = Game::get();
    let connection = game.connection;
    spawn_local(async move {
        loop {
            sleep(PULSE).await;
            connection.pulse().await;
        }
    });
    listen(ev::focus, move |_| {
        if !untrack(|| connection.is_offline() || connection.halt().is_some()) {
            spawn_local(connection.pulse());
        }
    });

    let is_due = Memo::new(move |_| match connection.halt() {
        _ if !connection.is_upgraded() => false,
        // Reloading would take the game back from the newer window.
        Some(DoorError::Superseded) => false,
        Some(_) => true,
        None => {
            game.shown_fight.read().is_none()
                && !navigation.in_match.get()
                && navigation.practice.read().is_none()
                && !game.shell.is_covered()
        }
    });
    Effect::new(move || {
        if is_due.get() {
            reload();
        }
    });
    view! {
        <Show when=move || connection.is_upgraded() && game.shell.is_covered() && connection.halt().is_none()>
            <p class="plate upgrade-notice" role="status">
                "A new version is ready."<Button anchor="reload" on_press=reload>"Reload"</Button>
            </p>
        </Show>
    }
}
