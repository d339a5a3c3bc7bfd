//! Playing with a gamepad. It moves the focus and presses the controls that a pointer would, so a scene
//! needs nothing for it.

mod buttons;
mod fields;
mod hints;
mod letters;
mod walk;

pub use buttons::is_connected;
use buttons::{PadButton, Presses};
use hints::Hints;
use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;
use letters::Letters;
use web_sys::{Element, Event, EventInit};

use crate::browser::{dom, next_frame};
use crate::ui::{Device, Shell};

/// The controls that a button stands for, by anchor. It presses the first that is on stage.
const SHORTCUTS: [(PadButton, &str, &str); 11] = [
    (PadButton::B, "bt-back", "Take back"),
    (PadButton::B, "name-back", "Back"),
    (PadButton::B, "ceremony-skip", "Skip"),
    (PadButton::B, "result-continue", "Continue"),
    (PadButton::X, "letters-erase", "Erase"),
    (PadButton::X, "autoplay", "Autoplay"),
    (PadButton::X, "run-autoplay", "Autoplay"),
    (PadButton::Y, "window-help", "Help"),
    (PadButton::LeftTrigger, "bt-repeat", "Repeat"),
    (PadButton::RightTrigger, "bt-lock-in", "Lock in"),
    (PadButton::Start, "menu", "Menu"),
];
const TABS: &str = ":is(.tabs, .settings nav, .map-zones) > [aria-pressed]";

#[derive(Clone, Copy)]
struct Pad {
    shell: Shell,
    /// The field that the letters on stage write in.
    typing_in: RwSignal<Option<Element>, LocalStorage>,
    /// Where the focus last was, to go on from there when its control has gone.
    last_place: StoredValue<Option<(f64, f64)>>,
}

/// What a button would do now.
enum Command {
    Click(Element),
    CloseLayer,
    OpenSheet(Element),
}

#[component]
pub fn Gamepad() -> impl IntoView {
    let pad =
        Pad { shell: Shell::get(), typing_in: RwSignal::new_local(None), last_place: StoredValue::new(None) };
    spawn_local_scoped_with_cancellation(async move {
        let mut presses = Presses::default();
        loop {
            next_frame().await;
            untrack(|| {
                presses.poll().into_iter().for_each(|button| pad.press(button));
                if pad.shell.device.get() == Device::Gamepad {
                    walk::scroll(presses.scroll);
                    pad.keep_a_place();
                }
            });
        }
    });
    let close = Callback::new(move |()| pad.typing_in.set(None));
    view! {
        {move || pad.typing_in.get().map(|field| view! { <Letters field close /> })}
        <Show when=move || pad.shell.device.get() == Device::Gamepad><Hints pad /></Show>
    }
}

impl Pad {
    fn press(self, button: PadButton) {
        let was_in_use = self.shell.device.get() == Device::Gamepad;
        self.shell.use_device(Device::Gamepad);
        let focused = walk::focused_control();
        match (button, button.direction(), focused) {
            // Nothing showed what this press would act on, so it only shows that.
            (PadButton::A, _, focused) | (_, Some(_), focused) if !was_in_use => {
                focused.iter().for_each(walk::focus);
            }
            (_, Some(direction), Some(focused)) => {
                if !fields::adjust(&focused, direction) {
                    walk::step(&focused, direction);
                }
            }
            (PadButton::A, _, Some(field)) if dom::is(&field, dom::TEXT_FIELD) => {
                self.typing_in.set(Some(field));
            }
            (PadButton::A, _, Some(control)) => {
                if !fields::next_option(&control) {
                    dom::click(&control);
                }
            }
            _ => match self.command(button) {
                Some((Command::Click(control), _)) => dom::click(&control),
                Some((Command::CloseLayer, _)) => _ = self.shell.close_layer(),
                Some((Command::OpenSheet(unit), _)) => fire(&unit, "contextmenu"),
                None => {}
            },
        }
    }

    /// With the word for its hint.
    fn command(self, button: PadButton) -> Option<(Command, &'static str)> {
        let unit = dom::focused().filter(|focused| dom::within(focused, ".unit").is_some());
        match (button, unit) {
            (PadButton::B, _) if self.shell.is_covered() => Some((Command::CloseLayer, "Close")),
            (PadButton::Y, Some(unit)) => Some((Command::OpenSheet(unit), "Sheet")),
            (PadButton::LeftBumper, _) => neighbour(-1, "page-back"),
            (PadButton::RightBumper, _) => neighbour(1, "page-next"),
            _ => SHORTCUTS
                .iter()
                .filter(|(bound, ..)| *bound == button)
                .find_map(|&(_, anchor, word)| Some((Command::Click(anchored(anchor)?), word))),
        }
    }

    /// There is always a control with the focus, so that A has something to press.
    fn keep_a_place(self) {
        match walk::focused_control() {
            Some(focused) => self.last_place.set_value(Some(walk::centre(&focused))),
            None => walk::landing(self.last_place.get_value()).iter().for_each(walk::focus),
        }
    }
}

fn anchored(anchor: &str) -> Option<Element> {
    walk::in_reach(&format!("[data-anchor='{anchor}']")).into_iter().next()
}

/// The tab beside the one that is open, or else the pager's button.
fn neighbour(step: isize, pager: &str) -> Option<(Command, &'static str)> {
    let mut tabs = walk::in_reach(TABS);
    let row = tabs.first().and_then(|tab| tab.parent_element());
    tabs.retain(|tab| tab.parent_element() == row);
    match tabs.iter().position(|tab| dom::is(tab, "[aria-pressed=true]")) {
        Some(open) => {
            let beside = (open + tabs.len()).saturating_add_signed(step) % tabs.len();
            Some((Command::Click(tabs.swap_remove(beside)), "Tab"))
        }
        None => Some((Command::Click(anchored(pager)?), "Page")),
    }
}

fn fire(element: &Element, event: &str) {
    let options = EventInit::new();
    options.set_bubbles(true);
    Event::new_with_event_init_dict(event, &options).and_then(|event| element.dispatch_event(&event)).ok();
}
