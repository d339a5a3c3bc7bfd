//! Browser storage for one character. A browser may refuse it, and the game goes on without.

use engine::account::Account;
use leptos::prelude::window;
use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Clone, Copy)]
pub enum Stored {
    /// Autoplay's switches and tally, so that a reload ends no run. They go with the tab.
    Autoplay,
    Findings,
    Journal,
    LastRound,
}

impl Stored {
    const ALL: [Self; 4] = [Self::Autoplay, Self::Findings, Self::Journal, Self::LastRound];

    /// The character is gone, and the next may take its name.
    pub fn forget_all(account: &Account) {
        Self::ALL.into_iter().for_each(|stored| stored.forget(account));
    }

    fn place(self, account: &Account) -> Option<(web_sys::Storage, String)> {
        let (storage, name) = match self {
            Self::Autoplay => (window().session_storage(), "autoplay"),
            Self::Findings => (window().local_storage(), "findings"),
            Self::Journal => (window().local_storage(), "journal"),
            Self::LastRound => (window().local_storage(), "round"),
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
