//! A titled frame over the scene.

use leptos::prelude::*;

use super::{Button, Corners, Crest, Shell, Toggle, focused_on_load, return_focus};

/// `class` sets its size and place. Esc and the cross close it; the (i) shows `help`.
#[component]
pub fn Window(
    #[prop(into)] title: String,
    class: &'static str,
    help: &'static str,
    #[prop(into)] close: Callback<()>,
    /// The tabs by which the compact arrangement shows one part at a time. Each part has its tab's index
    /// as its `data-pane`.
    #[prop(optional)]
    panes: &'static [&'static str],
    children: Children,
) -> impl IntoView {
    return_focus();
    let helping = RwSignal::new(false);
    let go_back = move |()| if helping.get_untracked() { helping.set(false) } else { close.run(()) };
    let shell = Shell::get();
    let on_top = shell.layer(Callback::new(go_back));
    let shown = RwSignal::new(0);
    let tab = move |(index, &label): (usize, &&'static str)| {
        view! { <Toggle class="tab" label on=Signal::derive(move || shown.get() == index) press=move || shown.set(index) attr:data-pane-tab=index /> }
    };
    let tabs = move || {
        (shell.is_compact.get() && !panes.is_empty())
            .then(|| view! { <nav class="tabs pane-tabs" aria-label="Parts">{panes.iter().enumerate().map(tab).collect_view()}</nav> })
    };
    let frame = focused_on_load::<leptos::html::Section>();
    view! {
        <div class="scrim" inert=move || !on_top.get()>
            <section class=format!("plate window {class}") role="dialog" aria-label=title.clone() tabindex="-1" data-shown-pane=shown node_ref=frame>
                {tabs}
                {children()}
                <Corners size=150 />
                <h2 class="plate window-title"><Corners size=56 /><Crest width=250 />{title.clone()}</h2>
                <Button class="window-help" anchor="window-help" label="About this window" on_press=move || helping.update(|on| *on = !*on)>"i"</Button>
                <Button class="primary window-close" anchor="window-close" label="Close" on_press=close>"×"</Button>
                <Show when=move || helping.get()><p class="plate window-note" role="alert" translate="yes">{help}</p></Show>
            </section>
        </div>
    }
}
