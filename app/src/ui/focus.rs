//! Keeps the focus where the next action is.
//!
//! A scene marks that control with `data-next`. The focus goes there whenever the mark moves, and
//! whenever what had the focus has gone or been covered.

use std::time::Duration;

use js_sys::Array;
use leptos::ev;
use leptos::html::ElementType;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, MutationObserver, MutationObserverInit};

use super::input::intercept;
use super::{Device, Shell, listen};
use crate::browser::dom;

/// The scene's mark, and that of a lesson's arrow.
const MARKS: [&str; 2] = ["[data-next]", "[data-pointed]"];
const WATCHED: [&str; 3] = ["data-next", "data-pointed", "inert"];

#[derive(Clone, Copy)]
struct Keeper {
    shell: Shell,
    marked: StoredValue<[Option<Element>; MARKS.len()], LocalStorage>,
    is_booked: StoredValue<bool>,
}

/// Runs for as long as the page does.
pub fn keep_focus(shell: Shell) {
    let keeper =
        Keeper { shell, marked: StoredValue::new_local([None, None]), is_booked: StoredValue::new(false) };
    intercept(ev::pointerdown, move |_| shell.use_device(Device::Pointer));
    intercept(ev::keydown, move |_| shell.use_device(Device::Keys));
    listen(ev::focusout, move |_| keeper.book());

    let options = MutationObserverInit::new();
    options.set_subtree(true);
    options.set_child_list(true);
    options.set_attribute_filter(&WATCHED.into_iter().map(JsValue::from).collect::<Array>());
    let book = Closure::<dyn Fn()>::new(move || keeper.book()).into_js_value();
    MutationObserver::new(book.unchecked_ref())
        .and_then(|observer| observer.observe_with_options(&document(), &options))
        .ok();
}

impl Keeper {
    /// Waits until the page has been drawn afresh, however often it is asked.
    fn book(self) {
        if !document().hidden() && !std::mem::replace(&mut *self.is_booked.write_value(), true) {
            set_timeout(move || self.look(), Duration::ZERO);
        }
    }

    fn look(self) {
        self.is_booked.set_value(false);
        let (before, has_ring) =
            (self.marked.get_value(), self.shell.device.get_untracked() != Device::Pointer);
        let [next, pointed] = [0, 1].map(|index| {
            let kept = before[index].clone().filter(|old| dom::is_live(old) && dom::is(old, MARKS[index]));
            kept.or_else(|| dom::live(MARKS[index]).next())
        });
        self.marked.set_value([next.clone(), pointed.clone()]);
        // A pointer follows the arrow by itself.
        let pointed = pointed.filter(|_| has_ring);
        let target = match dom::focused() {
            Some(focused) if dom::is(&focused, dom::TEXT_FIELD) => None,
            _ if pointed.is_some() && pointed != before[1] => pointed,
            None => next.or(pointed).or_else(dom::top_dialog),
            // A mark that was only covered has not moved, and the window that closed gives the focus back.
            Some(_) => next.filter(|next| before[0].as_ref().is_some_and(|old| old != next)),
        };
        if let Some(target) = target {
            dom::focus(&target, has_ring);
        }
    }
}

/// Keeps a button that the pointer pressed from taking the next Enter. A window's buttons are its own affair.
pub fn let_go_of_clicked_buttons() {
    listen(ev::click, |event| {
        if event.detail() > 0 && dom::focus_is("button:not(.window *)") {
            dom::blur();
        }
    });
}

/// The element given this reference takes the keyboard when it appears.
pub fn focused_on_load<E>() -> NodeRef<E>
where
    E: ElementType<Output: JsCast + Clone> + 'static,
{
    let node = NodeRef::<E>::new();
    node.on_load(|element| drop(element.unchecked_ref::<HtmlElement>().focus()));
    node
}

/// Gives the keyboard its place back when the calling layer closes.
pub fn return_focus() {
    let opener = StoredValue::new_local(document().query_selector(":focus-visible").ok().flatten());
    on_cleanup(move || {
        if let Some(opener) = opener.try_get_value().flatten() {
            // By then it is no longer inert, unless another layer has opened.
            set_timeout(move || dom::focus(&opener, true), Duration::ZERO);
        }
    });
}
