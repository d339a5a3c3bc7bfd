//! Reads the gamepads, by the standard layout.

use js_sys::Reflect;
use leptos::prelude::window;
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton};

use crate::browser::steady_millis;

/// A stick at rest drifts by less.
const DEAD_ZONE: f64 = 0.5;
const FIRST_REPEAT_MILLIS: f64 = 400.0;
const REPEAT_MILLIS: f64 = 130.0;

/// By its index in the standard layout.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PadButton {
    A = 0,
    B = 1,
    X = 2,
    Y = 3,
    LeftBumper = 4,
    RightBumper = 5,
    LeftTrigger = 6,
    RightTrigger = 7,
    Start = 9,
    Up = 12,
    Down = 13,
    Left = 14,
    Right = 15,
}

/// A step of one along x or y.
pub type Direction = (i8, i8);

impl PadButton {
    /// With what is written on each.
    pub const LABELLED: [(Self, &str); 9] = [
        (Self::A, "A"),
        (Self::B, "B"),
        (Self::X, "X"),
        (Self::Y, "Y"),
        (Self::LeftBumper, "LB"),
        (Self::RightBumper, "RB"),
        (Self::LeftTrigger, "LT"),
        (Self::RightTrigger, "RT"),
        (Self::Start, "Start"),
    ];
    const ARROWS: [(Self, Direction); 4] =
        [(Self::Up, (0, -1)), (Self::Down, (0, 1)), (Self::Left, (-1, 0)), (Self::Right, (1, 0))];

    pub fn direction(self) -> Option<Direction> {
        Self::ARROWS.into_iter().find(|&(arrow, _)| arrow == self).map(|(_, direction)| direction)
    }

    /// The left stick counts as the direction pad.
    fn is_down(self, pad: &Gamepad) -> bool {
        let is_pushed =
            |(x, y): Direction| f64::from(x) * axis(pad, 0) + f64::from(y) * axis(pad, 1) > DEAD_ZONE;
        let button = pad.buttons().get(self as u32);
        (button.is_object() && button.unchecked_ref::<GamepadButton>().pressed())
            || self.direction().is_some_and(is_pushed)
    }
}

fn axis(pad: &Gamepad, index: u32) -> f64 {
    pad.axes().get(index).as_f64().unwrap_or(0.0)
}

/// A browser lacks them on a page that is not served securely.
fn gamepads() -> Vec<Gamepad> {
    let navigator = window().navigator();
    let has_them = Reflect::has(&navigator, &"getGamepads".into()).unwrap_or(false);
    let slots = has_them.then(|| navigator.get_gamepads().ok()).flatten().unwrap_or_default();
    slots.iter().filter(|slot| slot.is_object()).map(JsCast::unchecked_into).collect()
}

pub fn is_connected() -> bool {
    !gamepads().is_empty()
}

#[derive(Default)]
pub struct Presses {
    /// The buttons that are down, and when each counts again.
    held: Vec<(PadButton, f64)>,
    /// The right stick, from -1 for up to 1.
    pub scroll: f64,
}

impl Presses {
    /// The buttons that have gone down since the last call. A direction that is held repeats.
    pub fn poll(&mut self) -> Vec<PadButton> {
        let (pads, now) = (gamepads(), steady_millis());
        self.scroll = pads.iter().map(|pad| axis(pad, 3)).find(|tilt| tilt.abs() > DEAD_ZONE).unwrap_or(0.0);
        let all = PadButton::LABELLED
            .map(|(button, _)| button)
            .into_iter()
            .chain(PadButton::ARROWS.map(|(arrow, _)| arrow));
        let mut down: Vec<_> = all.filter(|button| pads.iter().any(|pad| button.is_down(pad))).collect();
        self.held.retain(|(button, _)| down.contains(button));
        down.retain(|&button| match self.held.iter_mut().find(|(held, _)| *held == button) {
            Some((_, due)) if now < *due || button.direction().is_none() => false,
            Some((_, due)) => {
                *due = now + REPEAT_MILLIS;
                true
            }
            None => {
                self.held.push((button, now + FIRST_REPEAT_MILLIS));
                true
            }
        });
        down
    }
}
