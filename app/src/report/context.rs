//! Tells telemetry what is on screen, in a header of requests that are sent anyway.

use doors::ScreenContext;
use engine::refusal::Refusal;
use engine::units::Currency;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::autoplay::AutoplayState;
use crate::navigation::Navigation;
use crate::session::Game;
use crate::ui::page_is_hidden;

pub fn share_context(game: Game) {
    let (autoplay, hidden) = (AutoplayState::get(), page_is_hidden());
    let context = Memo::new(move |_| {
        let consents = game.settings.read().privacy.analytics;
        consents.then(|| ScreenContext {
            screen: screen(game),
            autoplay: autoplay.engaged.get(),
            short_of: short_of(game),
        })
    });
    Effect::new(move || game.connection.set_context(context.read().as_ref()));

    // Neither hiding the page nor being short for an upgrade sends a request by itself.
    let has_news = Memo::new(move |_| {
        context.read().as_ref().is_some_and(|context| hidden.get() || context.short_of.is_some())
    });
    Effect::new(move || {
        if has_news.get() && untrack(|| !game.connection.is_offline() && game.connection.halt().is_none()) {
            game.connection.set_context(context.read_untracked().as_ref());
            spawn_local(game.connection.pulse());
        }
    });
}

fn screen(game: Game) -> String {
    let navigation = Navigation::get();
    match navigation.window.get() {
        _ if navigation.grading.read().is_some() => "bench".to_owned(),
        _ if navigation.devouring.read().is_some() => "devour".to_owned(),
        Some(window) => {
            format!("{window:?}").to_lowercase().chars().take_while(char::is_ascii_lowercase).collect()
        }
        None if game.shown_fight.read().is_some() => "battle".to_owned(),
        None => "floor".to_owned(),
    }
}

fn short_of(game: Game) -> Option<Currency> {
    let navigation = Navigation::get();
    let (subject, account) = (navigation.grading.get()?, game.account.read());
    let quote = subject.quote(game.situation(&account)).ok()?;
    match quote.price.require(&account.wallet) {
        Err(Refusal::TooPoor { currency }) => Some(currency),
        _ => None,
    }
}
