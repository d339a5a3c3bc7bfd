//! Letters on stage, to write in a field with a gamepad.

use js_sys::Reflect;
use leptos::prelude::*;
use web_sys::Element;

use super::fire;
use crate::ui::{Button, Toggle, Window};

const KEYS: &str = "1234567890qwertyuiopasdfghjkl'zxcvbnm-_.";
const HELP: &str = "A writes the letter that you are on, X erases one, and B or Done closes this.";

#[component]
pub(super) fn Letters(field: Element, close: Callback<()>) -> impl IntoView {
    let title = field.get_attribute("aria-label").unwrap_or_else(|| "Write".to_owned());
    let most = field.get_attribute("maxlength").and_then(|most| most.parse().ok()).unwrap_or(usize::MAX);
    // An input and a text area have it alike.
    let typed = Reflect::get(&field, &"value".into()).ok().and_then(|value| value.as_string());
    let text = RwSignal::new(typed.unwrap_or_default());
    let (field, capitals) = (StoredValue::new_local(field), RwSignal::new(text.read_untracked().is_empty()));
    let edit = move |change: &dyn Fn(&mut String)| {
        text.update(change);
        Reflect::set(&field.get_value(), &"value".into(), &text.get_untracked().into()).ok();
        fire(&field.get_value(), "input");
    };
    let write = move |letter: char| {
        if text.read_untracked().chars().count() < most {
            edit(&|text| text.push(letter));
        }
        capitals.set(false);
    };
    let key = move |letter: char| {
        let cased = move || if capitals.get() { letter.to_ascii_uppercase() } else { letter };
        view! { <Button anchor=format!("letter-{letter}") attr:data-next={letter == 'g'} on_press=move || write(untrack(cased))>{cased}</Button> }
    };
    view! {
        <Window title class="letters repeats" help=HELP close>
            <output>{text}</output>
            {KEYS.chars().map(key).collect_view()}
            <footer>
                <Toggle label="Capital" on=capitals press=move || capitals.update(|on| *on = !*on) />
                <Button anchor="letters-space" on_press=move || write(' ')>"Space"</Button>
                <Button anchor="letters-erase" on_press=move || edit(&|text| _ = text.pop())>"Erase"</Button>
                <Button class="primary" anchor="letters-done" on_press=close>"Done"</Button>
            </footer>
        </Window>
    }
}
