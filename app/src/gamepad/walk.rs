//! Moves the focus to the control that lies in a direction.

use web_sys::Element;

use super::buttons::Direction;
use crate::browser::dom;

/// What has a tooltip can be walked to as well, to read it.
const STOPS: &str =
    "button:enabled, a[href], input, select, textarea, [tabindex='0'], [data-tip]:not(button *)";
/// How much further a control seems for each pixel that it lies to the side.
const SIDEWAYS: f64 = 3.0;
/// Tells apart controls that all face the one that is left.
const OFF_CENTRE: f64 = 0.1;
/// In stage pixels: a frame of the right stick, and a press of the direction pad.
const STICK_SCROLL: f64 = 24.0;
const STEP_SCROLL: f64 = 160.0;

/// The matches that are drawn in the innermost dialog, or anywhere if none is open.
pub fn in_reach(selector: &str) -> Vec<Element> {
    let dialog = dom::top_dialog();
    let is_inside = |element: &Element| dialog.as_ref().is_none_or(|dialog| dialog.contains(Some(element)));
    dom::live(selector).filter(is_inside).filter(dom::is_drawn).collect()
}

pub fn focused_control() -> Option<Element> {
    let dialog = dom::top_dialog();
    dom::focused().filter(|focused| {
        dom::is(focused, STOPS)
            && dom::is_drawn(focused)
            && dialog.is_none_or(|dialog| dialog.contains(Some(focused)))
    })
}

pub fn focus(control: &Element) {
    if !dom::is(control, "button, a, input, select, textarea, [tabindex]") {
        control.set_attribute("tabindex", "-1").ok();
    }
    // Taken afresh, so that the browser draws a focus that a pointer had left there.
    dom::blur();
    dom::focus(control, true);
}

pub fn centre(element: &Element) -> (f64, f64) {
    let rect = element.get_bounding_client_rect();
    (rect.x() + rect.width() / 2.0, rect.y() + rect.height() / 2.0)
}

/// Where the focus goes when no control has it. In a question that is Cancel, which is always safe.
pub fn landing(last_place: Option<(f64, f64)>) -> Option<Element> {
    let marked = ["[data-pointed]", "[data-next]", "[data-anchor=confirm-no]"];
    marked
        .into_iter()
        .find_map(|mark| in_reach(mark).into_iter().find(|control| dom::is(control, STOPS)))
        .or_else(|| {
            // A round is being shown, and the orders will want the focus back.
            let has_window = dom::top_dialog().is_some();
            let mut controls = in_reach(STOPS);
            controls.retain(|control| has_window || dom::within(control, ".battle").is_none());
            let (x, y) = last_place.unwrap_or_default();
            let distance = |control: &Element| (centre(control).0 - x).hypot(centre(control).1 - y);
            controls.into_iter().min_by(|one, other| distance(one).total_cmp(&distance(other)))
        })
}

/// A list that has more to show that way scrolls first, unless it has a control to go to.
pub fn step(from: &Element, direction: Direction) {
    let list = scroller(from).filter(|_| direction.1 != 0);
    let is_listed = |control: &Element| list.as_ref().is_some_and(|list| list.contains(Some(control)));
    let nearest = |wanted: &dyn Fn(&Element) -> bool| {
        let controls = in_reach(STOPS).into_iter().filter(|control| control != from && wanted(control));
        let costs = controls.filter_map(|control| Some((cost(from, &control, direction)?, control)));
        costs.min_by(|(one, _), (other, _)| one.total_cmp(other)).map(|(_, control)| control)
    };
    if let Some(next) = nearest(&is_listed) {
        focus(&next);
    } else if !list.as_ref().is_some_and(|list| scroll_by(list, STEP_SCROLL * f64::from(direction.1))) {
        nearest(&is_in_view).iter().for_each(focus);
    }
}

/// `None` unless `to` lies that way.
fn cost(from: &Element, to: &Element, (x, y): Direction) -> Option<f64> {
    // The span of each along the way, and across it.
    let spans = |element: &Element| {
        let rect = element.get_bounding_client_rect();
        let (along, across) = if x == 0 {
            ((rect.top(), rect.bottom()), (rect.left(), rect.right()))
        } else {
            ((rect.left(), rect.right()), (rect.top(), rect.bottom()))
        };
        (if x + y < 0 { (-along.1, -along.0) } else { along }, across)
    };
    let ((start, start_across), (end, end_across)) = (spans(from), spans(to));
    let middle = |(low, high): (f64, f64)| low.midpoint(high);
    let aside = (end_across.0 - start_across.1).max(start_across.0 - end_across.1).max(0.0);
    let off_centre = (middle(end_across) - middle(start_across)).abs();
    let ahead = middle(end) - middle(start);
    (ahead >= 1.0 && (end.0 > start.0 || end.1 > start.1) && (aside == 0.0 || end.0 >= middle(start)))
        .then(|| (end.0 - start.1).max(0.0) + SIDEWAYS * aside + OFF_CENTRE * (off_centre + ahead))
}

fn is_in_view(control: &Element) -> bool {
    let (_, y) = centre(control);
    scroller(control)
        .map(|list| list.get_bounding_client_rect())
        .is_none_or(|list| (list.top()..list.bottom()).contains(&y))
}

/// The nearest that scrolls, of the element and those around it.
fn scroller(element: &Element) -> Option<Element> {
    let scrolls = |element: &Element| {
        let overflow = || {
            leptos::prelude::window().get_computed_style(element).ok()??.get_property_value("overflow-y").ok()
        };
        element.scroll_height() > element.client_height() + 1
            && overflow().is_some_and(|overflow| overflow == "auto")
    };
    std::iter::successors(Some(element.clone()), |element| element.parent_element()).find(scrolls)
}

/// Answers whether it moved.
fn scroll_by(list: &Element, pixels: f64) -> bool {
    let before = list.scroll_top();
    list.scroll_by_with_x_and_y(0.0, pixels);
    list.scroll_top() != before
}

/// Scrolls the list that has the focus, or else the first in the window.
pub fn scroll(tilt: f64) {
    if tilt != 0.0 {
        let list = dom::focused()
            .into_iter()
            .chain(in_reach("div, section, article, aside, ol, ul"))
            .find_map(|element| scroller(&element));
        list.map(|list| scroll_by(&list, STICK_SCROLL * tilt));
    }
}
