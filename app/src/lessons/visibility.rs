//! Which controls are visible and can be pressed, read from the DOM.

use engine::codex::{Lesson, Opens};
use engine::opening::DueLesson;
use leptos::prelude::document;
use web_sys::Element;

use super::layout::Rect;
use crate::browser::dom::{is_drawn, live, within};
use crate::ui::STAGE_WIDTH;

/// A roaming creature counts as all the ground that it covers, so that no caption need dodge it.
const CONTROLS: &str = "button:not(.roamer *), a, input, select, [tabindex='0'], [data-keep-clear]";
const WORDS: &str = "p, h1, h2, h3, h4, li, dt, dd, th, td, .bar, .tile";
/// The step that leaves the scene, which no lesson asks for in the middle of a fight.
const MENU: &str = "menu";
const REVEALED: &str = "data-revealed";

/// The furthest control along a lesson's path that can be pressed now. Among equals it keeps `held`.
pub(super) fn control_for(cue: DueLesson, held: Option<&Element>, in_battle: bool) -> Option<Element> {
    let mut steps = cue.lesson.path.iter().rev().filter(|&step| !(in_battle && step == MENU));
    steps.find_map(|step| {
        let anchors = live(&format!("[data-anchor='{step}']"));
        let mut controls: Vec<_> = anchors
            .map(|anchor| within(&anchor, "button").unwrap_or(anchor))
            .filter(|control| responds(cue.lesson, step, control) && concerns(cue, control))
            .collect();
        controls.sort_by_key(|control| Some(control) != held);
        let in_view = controls.iter().find(|control| is_on_top(control));
        let revealed = || controls.first().filter(|control| reveal(control));
        in_view.or_else(revealed).cloned().or_else(|| tab_for(controls.first()?))
    })
}

/// The tab of the compact arrangement that would show a control.
fn tab_for(control: &Element) -> Option<Element> {
    let panes = within(control, "[data-pane]").filter(|pane| !is_drawn(pane))?.get_attribute("data-pane")?;
    live(&format!("[data-pane-tab='{}']", panes.split(' ').next()?)).next()
}

/// Scrolls a list to a control, only once so that the player can scroll away. Answers whether it shows.
fn reveal(control: &Element) -> bool {
    if is_drawn(control) && !control.has_attribute(REVEALED) && control.set_attribute(REVEALED, "").is_ok() {
        control.scroll_into_view_with_bool(false);
    }
    is_on_top(control)
}

/// Whether a click on `clicked` ends the lesson.
pub(super) fn ends(lesson: &Lesson, clicked: &Element) -> bool {
    lesson.click.as_ref().is_some_and(|anchor| {
        let control = within(clicked, &format!("[data-anchor='{anchor}']"));
        control.is_some_and(|control| responds(lesson, anchor, &control))
    })
}

/// A system's lesson only shows where it lives, so its last control may be one that cannot be afforded.
fn responds(lesson: &Lesson, step: &str, control: &Element) -> bool {
    let is_sight_seeing =
        matches!(lesson.opens, Opens::WithSystem { .. }) && lesson.click.as_deref() == Some(step);
    is_sight_seeing || within(control, "[aria-disabled='true'], :disabled").is_none()
}

/// A tile or a sheet says by `data-uid` which thing it is about.
fn concerns(cue: DueLesson, control: &Element) -> bool {
    let about = within(control, "[data-uid]").and_then(|holder| holder.get_attribute("data-uid"));
    cue.subject.zip(about).is_none_or(|(subject, about)| subject.to_string() == about)
}

fn is_on_top(control: &Element) -> bool {
    let rect = control.get_bounding_client_rect();
    let (x, y) = (rect.left() + rect.width() / 2.0, rect.top() + rect.height() / 2.0);
    document().element_from_point(x as f32, y as f32).is_some_and(|hit| control.contains(Some(&hit)))
}

/// What a caption must not cover.
pub(super) fn controls() -> Vec<Rect> {
    live(CONTROLS).filter_map(|control| rect_of(&control)).collect()
}

/// What a caption had better not cover.
pub(super) fn words() -> Vec<Rect> {
    let words = live(WORDS).filter(|words| within(words, ".lesson, .tooltip, .unseen").is_none());
    words.filter_map(|words| rect_of(&words)).collect()
}

/// In stage pixels, unless it is not drawn.
pub(super) fn rect_of(element: &Element) -> Option<Rect> {
    let stage = document().get_element_by_id("stage")?.get_bounding_client_rect();
    let (rect, scale) = (element.get_bounding_client_rect(), stage.width() / STAGE_WIDTH);
    (rect.width() > 0.0 && scale > 0.0).then(|| Rect {
        x: (rect.left() - stage.left()) / scale,
        y: (rect.top() - stage.top()) / scale,
        width: rect.width() / scale,
        height: rect.height() / scale,
    })
}
