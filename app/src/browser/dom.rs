//! Finding elements, and pressing them as a player would.

use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlElement};

/// What takes typing.
pub const TEXT_FIELD: &str = "textarea, input:not([type=range], [type=checkbox])";

/// The matches that no window lies over.
pub fn live(selector: &str) -> impl Iterator<Item = Element> + use<> {
    let found = document().query_selector_all(selector).ok();
    let nodes =
        found.into_iter().flat_map(|list| (0..list.length()).filter_map(move |index| list.get(index)));
    nodes.filter_map(|node| node.dyn_into().ok()).filter(is_live)
}

pub fn is_live(element: &Element) -> bool {
    element.is_connected() && within(element, "[inert]").is_none()
}

pub fn is_drawn(element: &Element) -> bool {
    element.get_bounding_client_rect().width() > 0.0
}

/// The element itself or the nearest around it that matches.
pub fn within(element: &Element, selector: &str) -> Option<Element> {
    element.closest(selector).ok().flatten()
}

pub fn is(element: &Element, selector: &str) -> bool {
    element.matches(selector).unwrap_or(false)
}

/// The innermost dialog that is open.
pub fn top_dialog() -> Option<Element> {
    live("[role=dialog], [role=alertdialog]").last()
}

/// A browser may leave the focus on something that has since been covered.
pub fn focused() -> Option<Element> {
    document().active_element().filter(|element| !is(element, "body") && is_live(element))
}

pub fn focus_is(selector: &str) -> bool {
    focused().is_some_and(|element| is(&element, selector))
}

/// Without `ring`, the browser is asked not to draw the focus.
pub fn focus(element: &Element, ring: bool) {
    let options = FocusOptions::new();
    options.set_focus_visible(ring);
    element.dyn_ref::<HtmlElement>().map(|element| element.focus_with_options(&options));
}

pub fn blur() {
    document().active_element().and_then(|element| element.dyn_into::<HtmlElement>().ok()?.blur().ok());
}

pub fn click(element: &Element) {
    element.dyn_ref().into_iter().for_each(HtmlElement::click);
}
