//! The lessons on stage: one arrow, and the card for a system that has just opened.
//!
//! The engine says which lessons are due. This finds the control that each has got to, and ends a
//! lesson when its control is clicked.

mod arrow;
mod card;
mod layout;
mod visibility;

use std::time::Duration;

use arrow::Arrow;
use card::Cards;
use engine::codex::Lesson;
use engine::door::Learn;
use engine::opening::{DueLesson, due};
use layout::Layout;
use leptos::ev::MouseEvent;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::browser::dom;
use crate::navigation::Navigation;
use crate::session::Game;
use crate::travel::TravelState;
use crate::ui::{listen, on_key};

/// Catches whatever moves a control without an event to say so.
const GLANCE: Duration = Duration::from_millis(500);
/// Marks the control under the arrow, so that a creature stands still for it.
const POINTED: &str = "data-pointed";

#[derive(Clone, Copy, PartialEq)]
struct Pointing {
    lesson: &'static Lesson,
    layout: Layout,
}

#[derive(Clone, Copy)]
pub struct LessonGuide {
    game: Game,
    cues: Memo<Vec<DueLesson<'static>>>,
    /// Clicked, and waiting for the server to say so.
    ending: RwSignal<Vec<&'static Lesson>>,
    /// The lesson that SHOW ME asked for, which goes before the others.
    favoured: RwSignal<Option<&'static Lesson>>,
    pointing: RwSignal<Option<Pointing>>,
    pointed: StoredValue<Option<Element>, LocalStorage>,
    look_is_booked: StoredValue<bool>,
}

/// Teaches whatever is drawn inside it.
#[component]
pub fn WithLessons(children: Children) -> impl IntoView {
    let guide = LessonGuide::new(Game::get());
    guide.keep_watch();
    provide_context(guide);
    view! {
        <div
            on:click:capture=move |event| guide.notice_click(&event)
            on:scroll:capture=move |_| guide.book_look()
            on:animationend=move |_| guide.book_look()
        >
            {children()}
            <Cards guide />
            {move || guide.pointing.get().map(|pointing| view! { <Arrow pointing /> })}
        </div>
    }
}

impl LessonGuide {
    fn new(game: Game) -> Self {
        let (ending, favoured) = (RwSignal::new(Vec::new()), RwSignal::new(None));
        let cues = game.select(move |account| {
            let mut cues = due(game.codex, account, game.connection.now());
            cues.retain(|cue| !ending.read().contains(&cue.lesson));
            cues.sort_by_key(|cue| favoured.get() != Some(cue.lesson));
            cues
        });
        Self {
            game,
            cues,
            ending,
            favoured,
            pointing: RwSignal::new(None),
            pointed: StoredValue::new_local(None),
            look_is_booked: StoredValue::new(false),
        }
    }

    fn arrows_are_on(self) -> bool {
        self.game.settings.read().guidance.tutorial_arrows
    }

    /// With no arrow wanted, nothing runs at all.
    fn keep_watch(self) {
        let travel = TravelState::get();
        let navigation = Navigation::get();
        let game = self.game;
        listen(leptos::ev::keydown, move |_| self.book_look());
        // A lesson may ask for a press on something that is no button.
        on_key(|key| {
            let pointed = dom::focused().filter(|focused| focused.has_attribute(POINTED));
            pointed.filter(|_| matches!(key, "enter" | " ")).as_ref().map(dom::click).is_some()
        });
        Effect::new(move || {
            navigation.window.track();
            game.shown_fight.track();
            travel.is_under_way();
            game.shell.is_covered();
            if !self.arrows_are_on() || self.cues.read().is_empty() {
                return self.point(None);
            }
            self.book_look();
            if let Ok(timer) = set_interval_with_handle(move || self.book_look(), GLANCE) {
                on_cleanup(move || timer.clear());
            }
        });
    }

    /// Looks once before the next frame, however often it is asked. A hidden tab has no frames.
    fn book_look(self) {
        let is_wanted = untrack(|| self.arrows_are_on() && !self.cues.read().is_empty());
        if is_wanted && !self.look_is_booked.get_value() {
            self.look_is_booked.set_value(true);
            request_animation_frame(move || {
                if self.look_is_booked.try_set_value(false).is_none() {
                    untrack(|| self.look());
                }
            });
        }
    }

    fn look(self) {
        let cues = if self.arrows_are_on() { self.cues.get() } else { Vec::new() };
        let (held, in_battle) = (self.pointed.get_value(), self.game.shown_fight.read().is_some());
        let sighted = |cue| visibility::control_for(cue, held.as_ref(), in_battle);
        self.point(cues.into_iter().find_map(|cue| Some((cue.lesson, sighted(cue)?))));
    }

    fn point(self, found: Option<(&'static Lesson, Element)>) {
        let control = found.as_ref().map(|(_, control)| control.clone());
        self.pointed.update_value(|pointed| {
            if *pointed != control {
                pointed.take().map(|old| old.remove_attribute(POINTED));
                control.as_ref().map(|new| new.set_attribute(POINTED, ""));
                *pointed = control;
            }
        });
        let shown = self.pointing.get_untracked();
        let pointing = found.and_then(|(lesson, control)| {
            let (target, controls) = (visibility::rect_of(&control)?, visibility::controls());
            let kept = shown.map(|shown| shown.layout).filter(|layout| layout.still_suits(target, &controls));
            Some(Pointing {
                lesson,
                layout: kept.or_else(|| {
                    Layout::find(
                        target,
                        &controls,
                        &visibility::words(),
                        self.game.shell.is_compact.get_untracked(),
                    )
                })?,
            })
        });
        if pointing != shown {
            let is_news = |lesson: &&Lesson| shown.is_none_or(|shown| shown.lesson != *lesson);
            if let Some(Lesson { label, line, .. }) = pointing.map(|pointing| pointing.lesson).filter(is_news)
            {
                self.game.shell.announce(format!("{label}. {line}"));
            }
            self.pointing.set(pointing);
        }
    }

    /// Runs before the control's own handler, which may change what the control is.
    fn notice_click(self, event: &MouseEvent) {
        if let Some(clicked) = event.target().and_then(|target| target.dyn_into::<Element>().ok()) {
            let cues = self.cues.get_untracked();
            cues.iter()
                .filter(|cue| visibility::ends(cue.lesson, &clicked))
                .for_each(|cue| self.end(cue.lesson));
        }
        self.book_look();
    }

    /// Ends the lessons of a control that a key has stood in for.
    pub fn notice_press(self, anchor: &str) {
        let cues = self.cues.get_untracked();
        let ended = cues.iter().filter(|cue| cue.lesson.click.as_deref() == Some(anchor));
        ended.for_each(|cue| self.end(cue.lesson));
    }

    fn end(self, lesson: &'static Lesson) {
        self.ending.write().push(lesson);
        spawn_local(async move {
            self.game.send(Learn { lesson: lesson.name.clone() }).await;
            self.ending.try_update(|ending| ending.retain(|&other| other != lesson));
        });
    }
}
