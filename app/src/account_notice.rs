//! The notice shown after the reload that follows a reset, a deletion or leaving an account.

use doors::account::Consequences;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use web_sys::Storage;

use crate::browser::reload;
use crate::ui::{Button, Corners};

const KEY: &str = "account-notice";

#[derive(Clone, Serialize, Deserialize)]
pub struct Notice {
    title: String,
    text: String,
    /// A recovery code, or nothing.
    code: String,
}

impl Notice {
    fn new(title: &str, text: String) -> Self {
        Self { title: title.to_owned(), text, code: String::new() }
    }

    pub fn of_a_reset(Consequences { reset, .. }: &Consequences) -> Self {
        Self::new("Progress reset", format!("Gone: {}. Kept: {}.", reset.goes, reset.stays))
    }

    /// The page that asked for the reset may hear of it this way too, and has more to say.
    pub fn of_a_reset_elsewhere() -> Self {
        let text = "An admin, or another device of yours, has reset this account's character.";
        Self::stored().unwrap_or_else(|| Self::new("Progress reset", text.to_owned()))
    }

    pub fn of_a_deletion(
        Consequences { deletion, erased_on, .. }: &Consequences,
        has_way_back: bool,
    ) -> Self {
        let undoing = if has_way_back { " Sign in before then to keep it." } else { "" };
        let text = format!("It will be erased on {erased_on}, with {}.{undoing}", deletion.goes);
        Self::new("Account deleted", text)
    }

    pub fn of_a_code(left: &str, code: String) -> Self {
        let text =
            format!("{left} is kept, and only this recovery code opens it. It is shown only this once.");
        Self { code, ..Self::new("Write this down", text) }
    }

    /// Without storage it would be lost, so the browser's own dialog says it first.
    pub fn show_after_reload(self) {
        let json = serde_json::to_string(&self).unwrap_or_default();
        if storage().is_none_or(|storage| storage.set_item(KEY, &json).is_err()) {
            window().alert_with_message(&format!("{}\n{}", self.text, self.code)).ok();
        }
        reload();
    }

    fn stored() -> Option<Self> {
        serde_json::from_str(&storage()?.get_item(KEY).ok()??).ok()
    }
}

fn storage() -> Option<Storage> {
    window().session_storage().ok()?
}

/// A code stays, through reloads too, until it is put away. Anything else also goes once `is_playing`.
#[component]
pub fn NoticePlate(is_playing: Signal<bool>) -> impl IntoView {
    let notice = RwSignal::new(Notice::stored());
    let put_away = move || {
        storage().map(|storage| storage.remove_item(KEY));
        notice.set(None);
    };
    Effect::new(move || {
        if is_playing.get() && notice.read().as_ref().is_some_and(|notice| notice.code.is_empty()) {
            put_away();
        }
    });
    move || {
        let Notice { title, text, code } = notice.get()?;
        Some(view! {
            <section class="plate account-notice" role="alert" data-anchor="account-notice">
                <Corners size=56 />
                <h2>{title}</h2>
                <p>{text}</p>
                {(!code.is_empty()).then(|| view! { <code class="account-code">{code}</code> })}
                <Button anchor="account-notice-close" on_press=put_away>"OK"</Button>
            </section>
        })
    }
}
