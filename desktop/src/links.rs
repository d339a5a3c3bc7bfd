//! Which addresses open in the window, and which in the system's browser.

use std::cell::Cell;

use anyhow::Context;
use url::{Origin, Url};

/// A sign-in must come back to the window's own cookie, so these open in it.
const SIGN_IN_PAGES: [&str; 3] = [
    "https://steamcommunity.com/openid/",
    "https://accounts.google.com/o/oauth2/",
    "https://discord.com/oauth2/",
];

pub struct Porter {
    game: Origin,
    /// A provider passes the player among hosts of its own until it hands them back.
    signing_in: Cell<bool>,
}

impl Porter {
    pub fn new(game: &Url) -> Self {
        Self { game: game.origin(), signing_in: Cell::new(false) }
    }

    pub fn is_the_games(&self, address: &str) -> bool {
        Url::parse(address).is_ok_and(|url| url.origin() == self.game)
    }

    pub fn admits(&self, address: &str) -> bool {
        let Ok(url) = Url::parse(address) else { return false };
        if self.is_the_games(address) {
            self.signing_in.set(false);
            return true;
        }
        if SIGN_IN_PAGES.iter().any(|page| url.as_str().starts_with(page)) {
            self.signing_in.set(true);
        }
        url.scheme() == "about" || (self.signing_in.get() && url.scheme() == "https")
    }
}

/// Only web addresses are handed over: any other could start a program.
pub fn open_outside(address: &str) {
    let Some(url) = Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https")) else {
        return;
    };
    if let Err(error) = open::that_detached(url.as_str()).with_context(|| format!("cannot open {url}")) {
        crate::complain(&error);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_keeps_to_the_game_except_during_a_sign_in() -> anyhow::Result<()> {
        let porter = Porter::new(&"https://tower.example/".parse()?);
        let walk = [
            ("https://tower.example/privacy", true),
            ("blob:https://tower.example/1234", true),
            ("https://tower.example.net/", false),
            ("https://login.provider.example/", false),
            ("https://steamcommunity.com/openid/login?openid.mode=checkid_setup", true),
            ("https://login.provider.example/", true),
            ("file:///notes.txt", false),
            ("https://tower.example/auth/steam", true),
            ("https://login.provider.example/", false),
        ];
        for (address, admitted) in walk {
            assert_eq!(porter.admits(address), admitted, "{address}");
        }
        Ok(())
    }
}
