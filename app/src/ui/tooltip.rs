//! The tooltip of whatever is pointed at, focused, tapped or held.

use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event};

use super::hold::HOLD;
use super::input::intercept;
use super::{Hold, Icon, STAGE_HEIGHT, STAGE_WIDTH, listen};
use crate::browser::dom;

/// Just under the battle's SPEED ORDER.
const TOP_TIP_Y: f64 = 170.0;
/// Whatever explains itself under a pointer. A finger that holds one asks for that, and does not press it.
const EXPLAINS: &str = "[data-tip], .has-name-plate, [data-explains]";
/// Stands in for `:hover` on what a finger has held.
const HELD: &str = "data-held";

#[derive(Clone, PartialEq, Eq, Hash)]
struct Tip {
    text: String,
    icons: String,
    style: String,
}

impl Tip {
    fn of(holder: &Element) -> Option<Self> {
        let icons = holder.get_attribute("data-tip-icons").unwrap_or_default();
        Some(Self { text: holder.get_attribute("data-tip")?, icons, style: placement(holder)? })
    }
}

fn around(event: &Event, selector: &str) -> Option<Element> {
    dom::within(event.target()?.dyn_ref()?, selector)
}

/// Any element may carry a `data-tip`. Within the class `tips-on-top` it shows at the top of the stage,
/// clear of what is being decided on. Its `data-tip-icons` names icons to show beneath the words.
#[component]
pub(super) fn Tooltip() -> impl IntoView {
    let tip = RwSignal::new(None::<Tip>);
    let show = move |holder: Option<Element>| {
        let next = holder.as_ref().and_then(Tip::of);
        if next != tip.get_untracked() {
            tip.set(next);
        }
    };
    listen(ev::pointerover, move |event| show(around(&event, "[data-tip]")));
    listen(ev::focusin, move |event| {
        let holder = around(&event, "[data-tip]");
        holder.clone().or_else(|| around(&event, "button")).as_ref().map(describe);
        if around(&event, ":focus-visible").is_some() {
            show(holder);
        }
    });
    // A tap on something that is no control has no other meaning.
    listen(ev::click, move |event| {
        show(around(&event, "[data-tip]").filter(|_| around(&event, "button, a").is_none()));
    });
    listen(ev::keydown, move |_| show(None));
    explain_what_is_held();

    // Keyed, so that a translator finds each tip in an element of its own.
    view! {
        <For each=move || tip.get() key=Tip::clone let(Tip { text, icons, style })>
            <p class="plate tooltip" role="tooltip" translate="yes" style=style>{text}{icon_row(&icons)}</p>
        </For>
    }
}

fn icon_row(names: &str) -> Option<AnyView> {
    let icons: Vec<_> = names.split_whitespace().map(|name| view! { <Icon name /> }).collect();
    (!icons.is_empty()).then(|| view! { <span class="tooltip-icons">{icons}</span> }.into_any())
}

/// A screen reader reads the tip after the name of what has the focus. What lies in a button cannot
/// have the focus, so a button without a tip takes those within it.
fn describe(holder: &Element) -> Option<()> {
    let within = || {
        let parts = holder.query_selector_all("[data-tip]").ok()?;
        let tips = (0..parts.length())
            .filter_map(|index| parts.get(index)?.dyn_ref::<Element>()?.get_attribute("data-tip"));
        tips.reduce(|all, tip| format!("{all}\n{tip}"))
    };
    let tip = holder.get_attribute("data-tip").or_else(within);
    let tip = tip.filter(|tip| holder.get_attribute("aria-label").as_ref() != Some(tip))?;
    holder.set_attribute("aria-description", &tip).ok()
}

fn explain_what_is_held() {
    let (hold, held) = (Hold::new(), StoredValue::new_local(None::<Element>));
    let (is_touching, pressed_at) = (StoredValue::new(false), StoredValue::new(0.0));
    let forget = move || _ = held.write_value().take().map(|old| old.remove_attribute(HELD));
    intercept(ev::pointerdown, move |event| {
        forget();
        is_touching.set_value(event.pointer_type() != "mouse");
        pressed_at.set_value(event.time_stamp());
        if let Some(holder) = around(&event, EXPLAINS).filter(|_| is_touching.get_value()) {
            hold.press(move || held.set_value(holder.set_attribute(HELD, "").is_ok().then_some(holder)));
        }
    });
    intercept(ev::pointerup, move |event| {
        hold.release();
        // A busy page may run the timer before it hears that the finger has lifted.
        if event.time_stamp() - pressed_at.get_value() < HOLD.as_millis() as f64 {
            forget();
        }
    });
    intercept(ev::pointercancel, move |_| hold.release());
    // A click that a key or a gamepad makes has no count.
    intercept(ev::click, move |event| {
        if event.detail() > 0 && held.read_value().is_some() {
            event.stop_immediate_propagation();
        }
    });
    // A phone would offer to save the picture under the finger.
    intercept(ev::contextmenu, move |event| {
        if is_touching.get_value() && around(&event, EXPLAINS).is_some() {
            event.prevent_default();
        }
    });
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
