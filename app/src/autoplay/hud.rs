//! The AUTOPLAY button with its cog and tally, and the den's switch.

use engine::autoplay::Tally;
use engine::door::Challenge;
use engine::units::System;
use leptos::prelude::*;

use super::Pilot;
use crate::lessons::Tutor;
use crate::menu::Pane;
use crate::settings::Section;
use crate::ui::{Button, Corners, Icon, format};

#[component]
pub fn AutoplayHud() -> impl IntoView {
    let pilot = Pilot::get();
    let game = pilot.game;
    let lock = Memo::new(move |_| game.lock_on(System::Autoplay));
    let tutor = expect_context::<Tutor>();
    Effect::new(move || {
        if pilot.engaged.get() {
            tutor.notice_press("autoplay");
        }
    });
    let options = move || game.pane.set(Some(Pane::Settings(Section::Battle)));
    view! {
        <div class="autoplay">
            <Button
                class="autoplay-switch"
                anchor="autoplay"
                objection=lock
                on_press=move || pilot.toggle()
                attr:aria-pressed=move || pilot.engaged.get().to_string()
            >
                <Corners size=52 />
                {move || view! { <Icon name=if lock.read().is_some() { "lock" } else { "autoplay" } /> }}
                <span>"Autoplay"</span>
                {move || lock.read().is_none().then(|| view! { <b>{on_or_off(pilot.engaged.get())}</b> })}
            </Button>
            <Button class="autoplay-cog" anchor="autoplay-settings" label="Autoplay settings" on_press=options>
                <Icon name="cog" />
            </Button>
        </div>
        <Show when=move || pilot.tally.read().is_some()><TallyPlate pilot /></Show>
    }
}

fn on_or_off(on: bool) -> &'static str {
    if on { "On" } else { "Off" }
}

/// It stays after the run, until it is dismissed or another begins.
#[component]
fn TallyPlate(pilot: Pilot) -> impl IntoView {
    let cell = move |(figure, name): (Option<String>, &'static str)| {
        view! { <p><b>{figure.unwrap_or_else(|| "–".to_owned())}</b><small>{name}</small></p> }
    };
    view! {
        <section class="plate tally" data-anchor="tally" aria-label="Autoplay's tally">
            <div class="tally-figures" data-tip=move || pilot.tally.get().map(totals)>
                {move || pilot.tally.get().map(|tally| figures(tally).map(cell))}
            </div>
            <p class="tally-remark" role="status">{move || pilot.remark.get()}</p>
            <Show when=move || !pilot.engaged.get()>
                <Button class="tally-close" label="Dismiss the tally" on_press=move || pilot.tally.set(None)>"×"</Button>
            </Show>
        </section>
    }
}

fn figures(tally: Tally) -> [(Option<String>, &'static str); 4] {
    let rate = |amount| tally.per_hour(amount).map(|rate| format::stat(rate.try_into().unwrap_or(u32::MAX)));
    [
        (Some(format::count(tally.battles)), "Battles"),
        (tally.win_percent().map(|percent| format!("{percent}%")), "Won"),
        (rate(tally.xp), "XP / hour"),
        (rate(tally.loot), "Loot / hour"),
    ]
}

fn totals(tally: Tally) -> String {
    format!(
        "Since autoplay was switched on:\n{}, {} account XP, {} Ichor and {}.",
        format::plural(tally.wins, "win"),
        format::count(tally.xp),
        format::count(tally.ichor),
        format::plural(tally.loot, "drop")
    )
}

#[component]
pub fn Autochallenge() -> impl IntoView {
    let pilot = Pilot::get();
    let game = pilot.game;
    let on = Memo::new(move |_| pilot.autochallenge.read().is_some());
    let keys = game.select(move |account| account.key_count(account.climb.spot.floor(game.codex)));
    let objection = Memo::new(move |_| {
        let keyless = (keys.get() == 0 && !on.get()).then(|| game.objection(&Challenge {}));
        game.lock_on(System::Autoplay).or(keyless.flatten())
    });
    view! {
        <Button
            class="autochallenge"
            anchor="autochallenge"
            spends="Every key"
            objection
            on_press=move || pilot.toggle_autochallenge()
            attr:aria-pressed=move || on.get().to_string()
        >
            "Autochallenge"<b>{move || on_or_off(on.get())}</b>
        </Button>
    }
}
