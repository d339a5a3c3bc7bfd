//! Which addresses open in the window, and which in the system's browser.

use anyhow::Context;
use url::Url;

pub fn is_the_games(game: &Url, address: &str) -> bool {
    Url::parse(address).is_ok_and(|url| url.origin() == game.origin())
}

/// A provider's sign-in does not: Google refuses to show it in another program's window.
pub fn opens_inside(game: &Url, address: &str) -> bool {
    is_the_games(game, address) || address.starts_with("about:")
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
    fn the_window_keeps_to_the_game() -> anyhow::Result<()> {
        let game = "https://tower.example/".parse()?;
        for (address, inside) in [
            ("https://tower.example/privacy", true),
            ("blob:https://tower.example/1234", true),
            ("https://tower.example.net/", false),
            ("https://accounts.google.com/o/oauth2/v2/auth", false),
            ("file:///notes.txt", false),
        ] {
            assert_eq!(opens_inside(&game, address), inside, "{address}");
        }
        Ok(())
    }
}
