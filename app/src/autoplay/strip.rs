//! The desktop shell's strip: autoplay at a glance, in a small window that stays on top.

use engine::units::System;
use leptos::portal::Portal;
use leptos::prelude::*;

use super::AutoplayState;
use super::hud::{figures, on_or_off};
use crate::browser::desktop_shell;
use crate::navigation::Navigation;
use crate::ui::{Button, Icon, art, format};

/// Nothing, in a browser.
#[component]
pub fn StripButton() -> impl IntoView {
    let in_strip = Navigation::get().in_strip;
    desktop_shell().map(|_| {
        view! { <Button class="hud-strip" anchor="strip-open" label="Shrink to a strip" on_press=move || in_strip.set(true)><Icon name="descend" /></Button> }
    })
}

#[component]
pub fn Strip() -> impl IntoView {
    let (in_strip, autoplay) = (Navigation::get().in_strip, AutoplayState::get());
    let game = autoplay.game;
    Effect::new(move || desktop_shell().into_iter().for_each(|shell| shell.set_strip(in_strip.get())));
    // Whatever stopped the game is told on the stage.
    Effect::new(move || {
        if game.connection.halt().is_some() {
            in_strip.set(false);
        }
    });
    let place = game.select(move |account| {
        let climb = &account.climb;
        let streak = format::streak(climb.streak(), climb.streak_goal(game.codex));
        (
            format!("Floor {} · Streak {streak}", climb.number()),
            art::scene(game.codex, climb.spot.floor(game.codex)),
        )
    });
    let toggle = move |_| {
        autoplay.toggle();
        // So is the floor that opens autoplay.
        if untrack(|| game.lock_on(System::Autoplay)).is_some() {
            in_strip.set(false);
        }
    };
    let doing = move || match autoplay.remark.get() {
        _ if game.connection.is_offline() => "Reconnecting…",
        Some(remark) => remark,
        None if game.shown_fight.read().is_some() => "In battle",
        None if autoplay.engaged.get() => "Hunting",
        None => "Autoplay is off",
    };
    view! {
        <Show when=move || in_strip.get()>
            <Portal>
                <aside id="strip" translate="no" aria-label="Autoplay" style=move || format!("--scene:url({})", place.read().1)>
                    <h2>{move || place.get().0}<small role="status">{doing}</small></h2>
                    <button type="button" data-anchor="strip-autoplay" aria-pressed=move || autoplay.engaged.get().to_string() on:click=toggle>
                        "Autoplay "{move || on_or_off(autoplay.engaged.get())}
                    </button>
                    <div>{move || autoplay.tally.get().map(figures)}</div>
                    <button type="button" data-anchor="strip-close" on:click=move |_| in_strip.set(false)>"Full window"</button>
                </aside>
            </Portal>
        </Show>
    }
}
