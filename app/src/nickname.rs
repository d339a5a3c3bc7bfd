//! The small window in which a creature is given a nickname.

use engine::account::Name;
use engine::door::Nickname;
use engine::units::Uid;
use leptos::prelude::*;

use crate::navigation::Navigation;
use crate::session::Game;
use crate::ui::{Button, Looks, Tile, Window};

const HELP: &str =
    "A nickname follows the rules of your own name. Other players see it only in a replay that you share.";

/// Lies over whichever window opened it.
#[component]
pub fn NicknameWindow() -> impl IntoView {
    let navigation = Navigation::get();
    let close = Callback::new(move |()| navigation.naming.set(None));
    move || navigation.naming.get().map(|uid| view! { <Form uid close /> })
}

#[component]
fn Form(uid: Uid, close: Callback<()>) -> impl IntoView {
    let game = Game::get();
    let thing = game.account.read_untracked().things.get(&uid)?.clone();
    let Looks { name: form_name, tile, grade } = Looks::of(game.codex, &thing.kind);
    let typed = RwSignal::new(thing.nickname.as_ref().map_or("", Name::as_str).to_owned());
    let door = move || Nickname { uid, name: typed.get() };
    let objection = Memo::new(move |_| game.objection(&door()));
    let save = move || game.act_then(untrack(door), move |_| _ = close.try_run(()));
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        if objection.read_untracked().is_none() {
            save();
        }
    };
    // The window takes the keyboard as it opens, so the field waits a frame for it.
    let field = NodeRef::<leptos::html::Input>::new();
    field.on_load(|field| request_animation_frame(move || _ = field.focus()));
    Some(view! {
        <Window title="Nickname" class="nickname" help=HELP close>
            <form on:submit=submit>
                <Tile src=tile grade />
                <input type="text" node_ref=field data-anchor="nickname-input" aria-label="Nickname" placeholder=form_name maxlength=*Name::LENGTH.end() spellcheck="false" prop:value=typed on:input=move |event| typed.set(event_target_value(&event)) />
                <p role="status">{move || objection.get().map_or("Leave it blank for the form's own name.".to_owned(), String::from)}</p>
                <Button class="primary" anchor="nickname-save" objection on_press=save>"Save"</Button>
            </form>
        </Window>
    })
}
