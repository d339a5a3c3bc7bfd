//! One form burns away into the next. The server has already decided; this only shows it.

use std::time::Duration;

use engine::advancement::at_stage;
use engine::battle::{Fighter, Figure};
use engine::codex::Codex;
use engine::door::Advance;
use leptos::prelude::*;

use super::gains::creature_gains;
use super::move_change;
use crate::session::Game;
use crate::sound::{self, Cue};
use crate::ui::art::{self, Size};
use crate::ui::{Button, Corners, Crest, TypeBadges, focused_on_load, format, on_key};

/// As long as the `shed` animation in `advancement.css`.
const CHANGE_TIME: Duration = Duration::from_millis(2600);

#[component]
pub(super) fn Scene(advance: Advance, close: Callback<()>) -> impl IntoView {
    let game = Game::get();
    let account = game.account.read_untracked();
    let stages = [advance.stage.previous().unwrap_or(advance.stage), advance.stage];
    let [Some(old), Some(new)] = stages.map(|stage| at_stage(game.codex, &account, advance.who, stage))
    else {
        set_timeout(move || close.run(()), Duration::ZERO);
        return None;
    };

    let revealed = RwSignal::new(false);
    set_timeout(move || _ = revealed.try_set(true), CHANGE_TIME);
    sound::play(Cue::Advance);
    let (is_revealed, figure) = (Memo::new(move |_| revealed.get()), new.figure.clone());
    Effect::new(move || {
        if is_revealed.get() {
            sound::cry_of(&figure);
        }
    });
    let go_on =
        Callback::new(move |()| if revealed.get_untracked() { close.run(()) } else { revealed.set(true) });
    game.shell.layer(go_on);
    on_key(move |key| matches!(key, "enter" | " ").then(|| go_on.run(())).is_some());
    let dialog = focused_on_load::<leptos::html::Section>();

    let layers = [
        ("advance-old", &old, stages[0]),
        ("advance-husk", &old, stages[0]),
        ("advance-new", &new, stages[1]),
    ];
    let figures = layers.map(|(class, form, stage)| {
        view! { <img class=class src=art::figure(&form.figure, Size::Full) style=format!("--size:{}", art::stage_scale(stage)) alt="" /> }
    });
    Some(view! {
        <section class="advance-scene" class:revealed=revealed role="dialog" aria-label="Advancement" tabindex="-1" node_ref=dialog on:click=move |_| _ = revealed.try_set(true)>
            <div class="advance-altar"><i class="advance-rays" />{figures}</div>
            <p class="advance-omen">{format!("{} is changing…", old.name)}<small>"Tap to skip"</small></p>
            <div class="plate advance-result">
                <Corners size=110 />
                <Crest width=260 />
                <p class="eyebrow">{format!("{} has become", old.name)}</p>
                <h2>{new.name.clone()}</h2>
                <p class="advance-stage">{format!("Stage {} · Level {}", advance.stage, new.level)}</p>
                <TypeBadges types=new.types.iter().collect() />
                {story(game.codex, &new.figure)}
                {changes(&old, &new)}
                {creature_gains(game.codex, &account, advance.who, stages)}
                <Button class="primary" anchor="advance-continue" on_press=close>"Continue"</Button>
            </div>
        </section>
    })
}

fn story(codex: &'static Codex, figure: &Figure) -> Option<AnyView> {
    let (description, advances_at) = match *figure {
        Figure::Creature { form, .. } => {
            codex.roster.form(form).map(|form| (&form.description, form.advances_at))?
        }
        Figure::Hero { class, stage, .. } => {
            let row = &codex.class(class)?.stages[stage.index()];
            (&row.description, row.advances_at)
        }
        Figure::Boss { .. } => return None,
    };
    let next = advances_at.map_or("This is the final form.".to_owned(), |level| {
        format!("The next form waits at level {level}.")
    });
    Some(
        view! { <p class="advance-story">{description.as_str()}</p><p class="advance-next">{next}</p> }
            .into_any(),
    )
}

fn changes(old: &Fighter, new: &Fighter) -> AnyView {
    let stats = [
        ("Health", old.max_hp, new.max_hp),
        ("Attack", old.attack, new.attack),
        ("Defense", old.defense, new.defense),
        ("Speed", old.speed, new.speed),
    ];
    let rows = stats.into_iter().filter(|(_, was, now)| was != now).map(|(name, was, now)| {
        view! { <li><span>{name}</span>{format::count(was)}<i class="becomes" /><b>{format::count(now)}</b></li> }
    });
    let ultimate =
        new.ultimate.as_ref().map(|known| move_change(old.ultimate.as_deref(), known, new.potency));
    view! { <ul class="advance-stats">{rows.collect_view()}</ul>{ultimate} }.into_any()
}
