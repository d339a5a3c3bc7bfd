//! The card for a system that has just opened. It blocks nothing, so autoplay never waits on it.

use engine::codex::{Lesson, Opens};
use engine::opening::unlocks_between;
use leptos::prelude::*;

use super::LessonGuide;
use crate::browser::dom;
use crate::navigation::{Navigation, opened_by};
use crate::travel::TravelState;
use crate::ui::{Button, Corners, Crest};

#[component]
pub(super) fn Cards(guide: LessonGuide) -> impl IntoView {
    let travel = TravelState::get();
    let navigation = Navigation::get();
    let game = guide.game;
    let best_on_load = game.account.read_untracked().climb.best;
    let dismissed = RwSignal::new(Vec::new());
    let foremost = game.select(move |account| {
        let on_the_floor = game.shown_fight.read().is_none()
            && !navigation.in_match.get()
            && navigation.practice.read().is_none()
            && !travel.is_under_way()
            && !game.shell.is_covered();
        let is_news = |lesson: &&Lesson| {
            !dismissed.read().contains(lesson) && !account.lessons.contains_key(&lesson.name)
        };
        unlocks_between(game.codex, best_on_load, account.climb.best).find(is_news).filter(|_| on_the_floor)
    });
    move || {
        let lesson = foremost.get()?;
        let Opens::WithSystem { card, .. } = &lesson.opens else { return None };
        game.shell.cover();
        game.shell.announce(format!("Now open: {}. {card}", lesson.label));
        let dismiss = move || dismissed.write().push(lesson);
        let show = move || {
            dismiss();
            show_the_way(guide, lesson);
        };
        Some(view! {
            <section class="plate unlock" aria-label=format!("{} is open", lesson.label) data-keep-clear="">
                <Corners size=84 />
                <Crest width=260 below=true />
                <div>
                    <p class="eyebrow">"Now open"</p>
                    <h2>{lesson.label.as_str()}</h2>
                    <p>{card.as_str()}</p>
                </div>
                <Button class="primary" anchor="unlock-show" on_press=show>"Show me"</Button>
                <Button class="window-close" anchor="unlock-close" label="Dismiss" on_press=dismiss>"×"</Button>
            </section>
        })
    }
}

/// Opens the lesson's window, or for a control on the floor itself moves the focus there.
fn show_the_way(guide: LessonGuide, lesson: &'static Lesson) {
    let navigation = Navigation::get();
    guide.favoured.set(Some(lesson));
    for step in &lesson.path {
        if let Some(window) = opened_by(step) {
            if lesson.click.as_ref() == Some(step) {
                guide.end(lesson);
            }
            return navigation.open(window);
        }
    }
    let control =
        lesson.click.as_ref().and_then(|anchor| dom::live(&format!("[data-anchor='{anchor}']")).next());
    if let Some(control) = control {
        dom::focus(&control, true);
    }
}
