//! The arrow: a ring on the control, a pointer beside it, and a caption.

use leptos::prelude::*;

use super::Pointing;
use super::layout::{Layout, Rect, distance};
use crate::ui::Corners;

#[component]
pub(super) fn Arrow(pointing: Pointing) -> impl IntoView {
    let Pointing { lesson, layout: Layout { target, pointer, caption } } = pointing;
    // Keyed, so that a translator finds each lesson's words in an element of their own.
    let words = view! {
        <For each=move || [lesson] key=|lesson| &lesson.name let(lesson)>
            <h3 translate="yes">{lesson.label.as_str()}</h3>
            <p translate="yes">{lesson.line.as_str()}</p>
        </For>
    };
    view! {
        <div class="lesson" data-lesson=lesson.name.as_str()>
            <i class="lesson-ring" style=frame(target) />
            <i class="lesson-thread" style=thread(pointer.rect, caption) />
            <div class="plate lesson-caption" role="note" style=frame(caption)><Corners size=44 />{words}</div>
            <i class="lesson-pointer" style=format!("{};rotate:{}deg", frame(pointer.rect), pointer.degrees) />
        </div>
    }
}

fn frame(Rect { x, y, width, height }: Rect) -> String {
    format!("left:{x:.0}px;top:{y:.0}px;width:{width:.0}px;height:{height:.0}px")
}

/// Ties the pointer to a caption that found no room beside it.
fn thread(pointer: Rect, caption: Rect) -> String {
    let (from, to) = (pointer.centre(), caption.nearest_to(pointer.centre()));
    let line = Rect { x: from.0, y: from.1, width: distance(from, to), height: 0.0 };
    format!("{};rotate:{:.3}rad", frame(line), (to.1 - from.1).atan2(to.0 - from.0))
}
