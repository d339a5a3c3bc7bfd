//! Keeps the server's telemetry told of what is on screen. It rides on requests that are sent anyway.

use engine::door::Situation;
use engine::refusal::Refusal;
use engine::units::Currency;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::autoplay::Pilot;
use crate::doors::Context;
use crate::state::Game;
use crate::ui::page_is_hidden;

pub fn share_context(game: Game) {
    let (pilot, hidden) = (Pilot::get(), page_is_hidden());
    let context = Memo::new(move |_| {
        let consents = game.settings.read().privacy.analytics;
        consents.then(|| Context {
            screen: screen(game),
            autoplay: pilot.engaged.get(),
            short_of: short_of(game),
        })
    });
    Effect::new(move || game.link.set_context(context.read().as_ref()));

    // Neither leaving nor finding an upgrade too dear opens a door.
    let has_news = Memo::new(move |_| {
        context.read().as_ref().is_some_and(|context| hidden.get() || context.short_of.is_some())
    });
    Effect::new(move || {
        if has_news.get() && untrack(|| !game.link.is_offline() && game.link.halt().is_none()) {
            game.link.set_context(context.read_untracked().as_ref());
            spawn_local(game.link.pulse());
        }
    });
}

fn screen(game: Game) -> String {
    match game.pane.get() {
        _ if game.bench.read().is_some() => "bench".to_owned(),
        _ if game.devouring.read().is_some() => "devour".to_owned(),
        Some(pane) => {
            format!("{pane:?}").to_lowercase().chars().take_while(char::is_ascii_lowercase).collect()
        }
        None if game.shown_fight.read().is_some() => "battle".to_owned(),
        None => "floor".to_owned(),
    }
}

fn short_of(game: Game) -> Option<Currency> {
    let (subject, account) = (game.bench.get()?, game.account.read());
    let quote =
        subject.quote(Situation { codex: game.codex, account: &account, now: game.link.now() }).ok()?;
    match quote.price.require(&account.wallet) {
        Err(Refusal::TooPoor { currency }) => Some(currency),
        _ => None,
    }
}
