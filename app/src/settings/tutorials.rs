//! The arrows' switch, and a replay for each lesson that has opened.

use engine::account::LessonState;
use engine::codex::Lesson;
use engine::door::ReplayLesson;
use leptos::prelude::*;

use super::Row;
use super::options::{Options, TUTORIALS};
use crate::session::Game;
use crate::ui::Button;

#[component]
pub fn Tutorials() -> impl IntoView {
    let game = Game::get();
    let opened = Memo::new(move |_| {
        let lessons = game.codex.lessons().iter();
        lessons.filter(|lesson| game.preview(&replay(lesson)).is_ok()).collect::<Vec<_>>()
    });
    view! {
        <Options of=TUTORIALS />
        {move || opened.get().into_iter().map(|lesson| row(game, lesson)).collect_view()}
    }
}

fn replay(lesson: &Lesson) -> ReplayLesson {
    ReplayLesson { lesson: lesson.name.clone() }
}

fn row(game: Game, lesson: &'static Lesson) -> AnyView {
    let is_waiting =
        game.select(|account| account.lessons.get(&lesson.name) == Some(&LessonState::Replaying));
    let press = move || {
        game.configure(|settings| settings.guidance.tutorial_arrows = true);
        game.act(replay(lesson));
    };
    let control = move || {
        if is_waiting.get() {
            view! { <small>"Shown when it next applies"</small> }.into_any()
        } else {
            view! { <Button anchor=format!("replay-{}", lesson.name) on_press=press>"Replay"</Button> }
                .into_any()
        }
    };
    view! { <Row name=lesson.label.clone() note=lesson.line.clone()>{control}</Row> }.into_any()
}
