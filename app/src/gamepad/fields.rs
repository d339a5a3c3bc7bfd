//! Sliders and lists of options, worked from the direction pad.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement, HtmlSelectElement};

use super::buttons::Direction;
use super::fire;

/// A slider takes this many presses from end to end.
const SLIDER_STEPS: f64 = 20.0;

/// Left and right move a slider. Answers whether they did.
pub fn adjust(control: &Element, (x, _): Direction) -> bool {
    let Some(slider) =
        control.dyn_ref::<HtmlInputElement>().filter(|input| input.type_() == "range" && x != 0)
    else {
        return false;
    };
    let step = (slider.max().parse().unwrap_or(0.0) / SLIDER_STEPS).ceil();
    slider.set_value_as_number(slider.value_as_number() + step * f64::from(x));
    fire(control, "input");
    true
}

/// A page cannot open a list of options, so A goes through them. Answers whether `control` is one.
pub fn next_option(control: &Element) -> bool {
    let Some(list) = control.dyn_ref::<HtmlSelectElement>() else { return false };
    list.set_selected_index((list.selected_index() + 1) % list.length().max(1).cast_signed());
    fire(control, "change");
    true
}
