//! The keys that stand in for buttons.

use serde::{Deserialize, Serialize};

use super::SettingFault;

/// The keys that give orders in battle, which cannot be rebound.
const BATTLE_KEYS: &str = "1234uc";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hotkey {
    Autoplay,
    Equipment,
    Inventory,
    /// Locks the tile under the pointer.
    Lock,
}

impl Hotkey {
    pub const ALL: [Self; 4] = [Self::Autoplay, Self::Equipment, Self::Inventory, Self::Lock];
}

/// A lower-case key or none for each of [`Hotkey::ALL`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hotkeys([Option<char>; Hotkey::ALL.len()]);

impl Default for Hotkeys {
    fn default() -> Self {
        Self(['a', 'e', 'i', 'l'].map(Some))
    }
}

impl Hotkeys {
    pub fn key(self, hotkey: Hotkey) -> Option<char> {
        self.0[hotkey as usize]
    }

    /// What a key press means, given the key's name in lower case.
    pub fn meaning(self, pressed: &str) -> Option<Hotkey> {
        let pressed = pressed.parse().ok()?;
        Hotkey::ALL.into_iter().find(|&hotkey| self.key(hotkey) == Some(pressed))
    }

    /// Binds a key by its name in lower case, and takes it from whatever had it.
    pub fn bind(&mut self, hotkey: Hotkey, pressed: &str) -> Result<(), SettingFault> {
        let key = pressed.parse().map_err(|_| SettingFault::NotAKey)?;
        check_key(key)?;
        self.0 = self.0.map(|bound| bound.filter(|&bound| bound != key));
        self.0[hotkey as usize] = Some(key);
        Ok(())
    }

    pub fn unbind(&mut self, hotkey: Hotkey) {
        self.0[hotkey as usize] = None;
    }

    pub(super) fn check(self) -> Result<(), SettingFault> {
        let bound = || self.0.into_iter().flatten();
        bound().try_for_each(|key| match bound().filter(|&other| other == key).count() {
            1 => check_key(key),
            _ => Err(SettingFault::SharedKey),
        })
    }
}

fn check_key(key: char) -> Result<(), SettingFault> {
    if key.is_whitespace() || key.is_control() || key.is_ascii_uppercase() {
        Err(SettingFault::NotAKey)
    } else if BATTLE_KEYS.contains(key) {
        Err(SettingFault::BattleKey)
    } else {
        Ok(())
    }
}
