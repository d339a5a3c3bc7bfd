//! Links that open the game on a window.

use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::{Navigation, RunsPage, WindowId};

const TRIAL: &str = "?trial";
const DUEL: &str = "?duel=";

pub fn trial_link() -> String {
    format!("{}/{TRIAL}", origin())
}

pub fn duel_link(code: &str) -> String {
    format!("{}/{DUEL}{code}", origin())
}

fn origin() -> String {
    window().location().origin().unwrap_or_default()
}

impl Navigation {
    /// It only opens the window, and a reload does not open it again.
    pub fn follow_link(self) {
        let query = window().location().search().unwrap_or_default();
        let query = query.split('&').next().unwrap_or_default();
        let code = query.strip_prefix(DUEL);
        let page = match code {
            Some(_) => RunsPage::Duel,
            None if query == TRIAL => RunsPage::Trial,
            None => return,
        };
        self.invitation.set(code.map(str::to_owned));
        self.open(WindowId::Runs(page));
        window()
            .history()
            .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some("/")))
            .ok();
    }
}
