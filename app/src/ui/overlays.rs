//! Draws the shell, and the tooltip of whatever is pointed at.

use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::Element;

use super::input::{blur, focused_on_load, return_focus};
use super::{Button, Corners, Icon, Question, STAGE_HEIGHT, STAGE_WIDTH, Shell, listen};

/// Just under the battle's SPEED ORDER.
const TOP_TIP_Y: f64 = 170.0;

#[component]
pub fn Overlays() -> impl IntoView {
    let shell = Shell::get();
    listen(ev::keydown, move |event| {
        if event.key() != "Escape" || event.repeat() || shell.awaited.get_value() > 0 {
            return;
        }
        if document()
            .active_element()
            .is_some_and(|focused| matches!(focused.tag_name().as_str(), "INPUT" | "TEXTAREA"))
        {
            blur();
        } else if shell.close_layer() {
            event.prevent_default();
        }
    });
    view! {
        {move || shell.question.get().map(|question| view! { <Confirm question /> })}
        <div class="notices" role="status">
            <For each=move || shell.notices.get() key=|(id, _)| *id let((_, text))>
                <p class="plate notice">{text}</p>
            </For>
        </div>
        <Tooltip />
    }
}

#[component]
fn Confirm(question: Question) -> impl IntoView {
    let shell = Shell::get();
    let Question { title, body, verb, agree } = question;
    let close = Callback::new(move |()| shell.question.set(None));
    return_focus();
    shell.layer(close);
    let agree = move || {
        // A second click can land before the dialog is gone, and its asker may have closed meanwhile.
        let was_open = shell.question.write().take().is_some();
        if was_open && agree.try_run(()).is_none() {
            shell.notify("That has changed meanwhile, so nothing was done.");
        }
    };
    let dialog = focused_on_load::<leptos::html::Section>();
    view! {
        <div class="scrim confirm-scrim">
            <section class="plate confirm" role="alertdialog" aria-label=title.clone() tabindex="-1" node_ref=dialog>
                <Corners size=84 />
                <h2>{title.clone()}</h2>
                <div class="confirm-body">{body.run()}</div>
                <div class="confirm-buttons">
                    <Button anchor="confirm-no" on_press=close>"Cancel"</Button>
                    <Button anchor="confirm-yes" class="primary" spends=verb on_press=agree>{verb}</Button>
                </div>
            </section>
        </div>
    }
}

#[derive(Clone, PartialEq)]
struct Tip {
    text: String,
    icons: String,
    style: String,
}

/// Any element may carry a `data-tip`. It shows on hover, on keyboard focus and under a finger. Within
/// the class `tips-on-top` it shows at the top of the stage, clear of what is being decided on. Its
/// `data-tip-icons` names icons to show beneath the words.
#[component]
fn Tooltip() -> impl IntoView {
    let tip = RwSignal::new(None::<Tip>);
    let show = move |target: Option<web_sys::EventTarget>| {
        let holder =
            target.and_then(|target| target.dyn_into::<Element>().ok()?.closest("[data-tip]").ok()?);
        let next = holder.and_then(|holder| {
            let icons = holder.get_attribute("data-tip-icons").unwrap_or_default();
            Some(Tip { text: holder.get_attribute("data-tip")?, icons, style: placement(&holder)? })
        });
        if next != tip.get_untracked() {
            tip.set(next);
        }
    };
    listen(ev::pointerover, move |event| show(event.target()));
    listen(ev::focusin, move |event| show(event.target()));
    listen(ev::click, move |_| show(None));
    listen(ev::keydown, move |_| show(None));
    move || {
        tip.get().map(|Tip { text, icons, style }| {
            let icons: Vec<_> = icons.split_whitespace().map(|name| view! { <Icon name /> }).collect();
            let icons = (!icons.is_empty()).then(|| view! { <span class="tooltip-icons">{icons}</span> });
            view! { <p class="plate tooltip" role="tooltip" style=style>{text}{icons}</p> }
        })
    }
}

/// Above the element, or below one that is near the top, sliding sideways to stay on the stage.
fn placement(holder: &Element) -> Option<String> {
    if holder.closest(".tips-on-top").ok()?.is_some() {
        return Some(format!("--x:{}px;top:{TOP_TIP_Y}px;--lift:0%", STAGE_WIDTH / 2.0));
    }
    let stage = document().get_element_by_id("stage")?.get_bounding_client_rect();
    let (rect, scale) = (holder.get_bounding_client_rect(), stage.width() / STAGE_WIDTH);
    let x = (rect.left() + rect.width() / 2.0 - stage.left()) / scale;
    let (top, bottom) = ((rect.top() - stage.top()) / scale, (rect.bottom() - stage.top()) / scale);
    let (y, lift) = if top < STAGE_HEIGHT * 0.4 { (bottom + 12.0, 0) } else { (top - 12.0, -100) };
    Some(format!("--x:{x:.0}px;top:{y:.0}px;--lift:{lift}%"))
}
