//! The AUTOPLAY button with its cog and tally, and the den's switch.

use engine::autoplay::Tally;
use engine::door::Challenge;
use engine::units::System;
use leptos::prelude::*;

use super::AutoplayState;
use crate::lessons::LessonGuide;
use crate::navigation::{Navigation, Section, WindowId};
use crate::ui::{Button, Corners, Icon, format};

#[component]
pub fn AutoplayHud() -> impl IntoView {
    let navigation = Navigation::get();
    let autoplay = AutoplayState::get();
    let game = autoplay.game;
    let lock = Memo::new(move |_| game.lock_on(System::Autoplay));
    let guide = expect_context::<LessonGuide>();
    Effect::new(move || {
        if autoplay.engaged.get() {
            guide.notice_press("autoplay");
        }
    });
    let news = Memo::new(move |_| autoplay.news());
    let options = move || navigation.open(WindowId::Settings(Section::Battle));
    view! {
        <div class="autoplay">
            <Button
                class="autoplay-switch"
                anchor="autoplay"
                objection=lock
                on_press=move || autoplay.toggle()
                attr:aria-pressed=move || autoplay.engaged.get().to_string()
            >
                <Corners size=52 />
                {move || view! { <Icon name=if lock.read().is_some() { "lock" } else { "autoplay" } /> }}
                <span>"Autoplay"</span>
                {move || lock.read().is_none().then(|| view! { <b>{on_or_off(autoplay.engaged.get())}</b> })}
            </Button>
            <Button class="autoplay-cog" anchor="autoplay-settings" label="Autoplay settings" on_press=options>
                <Icon name="cog" />
            </Button>
        </div>
        <div class="autoplay-results">
            <Show when=move || autoplay.tally.read().is_some()><TallyPlate autoplay /></Show>
            <Show when=move || { news.get() > 0 }>
                <Button class="findings-open" anchor="autoplay-report" on_press=move || navigation.open(WindowId::Findings)>
                    <Icon name="log" />"Report"<b class="bag-count">{news}</b>
                </Button>
            </Show>
        </div>
    }
}

/// It is open from the first run, and makes none of the choices between fights.
#[component]
pub fn RunAutoplay() -> impl IntoView {
    let on = AutoplayState::get().plays_runs;
    view! {
        <div class="autoplay">
            <Button class="autoplay-switch" anchor="run-autoplay" on_press=move || on.update(|on| *on = !*on) attr:aria-pressed=move || on.get().to_string()>
                <Corners size=52 /><Icon name="autoplay" /><span>"Autoplay"</span><b>{move || on_or_off(on.get())}</b>
            </Button>
        </div>
    }
}

pub(super) fn on_or_off(on: bool) -> &'static str {
    if on { "On" } else { "Off" }
}

/// It stays after the run, until it is dismissed or another begins.
#[component]
fn TallyPlate(autoplay: AutoplayState) -> impl IntoView {
    view! {
        <section class="plate tally" data-anchor="tally" aria-label="Autoplay's tally">
            <div class="tally-figures" data-tip=move || autoplay.tally.get().map(totals)>
                {move || autoplay.tally.get().map(figures)}
            </div>
            <p class="tally-remark" role="status">{move || autoplay.remark.get()}</p>
            <Show when=move || !autoplay.engaged.get()>
                <Button class="tally-close" label="Dismiss the tally" on_press=move || autoplay.tally.set(None)>"×"</Button>
            </Show>
        </section>
    }
}

pub(super) fn figures(tally: Tally) -> AnyView {
    let rate = |amount| tally.per_hour(amount).map(|rate| format::stat(rate.try_into().unwrap_or(u32::MAX)));
    let figures = [
        (Some(format::count(tally.battles)), "Battles"),
        (tally.win_percent().map(|percent| format!("{percent}%")), "Won"),
        (rate(tally.xp), "XP / hour"),
        (rate(tally.loot), "Loot / hour"),
    ];
    let cell = |(figure, name): (Option<String>, &'static str)| {
        view! { <p><b>{figure.unwrap_or_else(|| "–".to_owned())}</b><small>{name}</small></p> }
    };
    figures.map(cell).into_any()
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
    let autoplay = AutoplayState::get();
    let game = autoplay.game;
    let on = Memo::new(move |_| autoplay.autochallenge.read().is_some());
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
            on_press=move || autoplay.toggle_autochallenge()
            attr:aria-pressed=move || on.get().to_string()
        >
            "Autochallenge"<b>{move || on_or_off(on.get())}</b>
        </Button>
    }
}
