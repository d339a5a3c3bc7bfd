//! A titled frame over the scene.

use leptos::prelude::*;

use super::input::{focused_on_load, return_focus};
use super::{Button, Corners, Crest, Shell};

/// `class` sets its size and place. Esc and the cross close it; the (i) shows `help`.
#[component]
pub fn Window(
    #[prop(into)] title: String,
    class: &'static str,
    help: &'static str,
    #[prop(into)] close: Callback<()>,
    children: Children,
) -> impl IntoView {
    return_focus();
    let helping = RwSignal::new(false);
    let go_back = move |()| if helping.get_untracked() { helping.set(false) } else { close.run(()) };
    let on_top = Shell::get().layer(Callback::new(go_back));
    let frame = focused_on_load::<leptos::html::Section>();
    view! {
        <div class="scrim" inert=move || !on_top.get()>
            <section class=format!("plate window {class}") role="dialog" aria-label=title.clone() tabindex="-1" node_ref=frame>
                {children()}
                <Corners size=150 />
                <h2 class="plate window-title"><Corners size=56 /><Crest width=250 />{title.clone()}</h2>
                <Button class="window-help" anchor="window-help" label="About this window" on_press=move || helping.update(|on| *on = !*on)>"i"</Button>
                <Button class="primary window-close" anchor="window-close" label="Close" on_press=close>"×"</Button>
                <Show when=move || helping.get()><p class="plate window-note">{help}</p></Show>
            </section>
        </div>
    }
}
