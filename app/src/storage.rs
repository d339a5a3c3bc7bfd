//! Browser storage for one character. A browser may refuse it, and the game goes on without.

use engine::account::Account;
use leptos::prelude::window;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A named value in the browser's storage.
#[derive(Clone, Copy)]
pub enum Stored {
    /// It outlasts a reload, and goes with the tab.
    InTab(&'static str),
    InBrowser(&'static str),
}

impl Stored {
    fn place(self, account: &Account) -> Option<(web_sys::Storage, String)> {
        let (storage, name) = match self {
            Self::InTab(name) => (window().session_storage(), name),
            Self::InBrowser(name) => (window().local_storage(), name),
        };
        Some((storage.ok()??, format!("{name}/{}", account.hero.name.unique_key())))
    }

    pub fn load<T: DeserializeOwned>(self, account: &Account) -> Option<T> {
        let (storage, key) = self.place(account)?;
        serde_json::from_str(&storage.get_item(&key).ok()??).ok()
    }

    pub fn save(self, account: &Account, value: &impl Serialize) {
        if let (Some((storage, key)), Ok(json)) = (self.place(account), serde_json::to_string(value)) {
            storage.set_item(&key, &json).ok();
        }
    }

    pub fn forget(self, account: &Account) {
        if let Some((storage, key)) = self.place(account) {
            storage.remove_item(&key).ok();
        }
    }
}
