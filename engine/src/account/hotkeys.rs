//! The keys that stand in for buttons. Each is a lower-case character.

use serde::{Deserialize, Serialize};

use super::{SettingFault, Settings};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hotkey {
    Autoplay,
    Equipment,
    Inventory,
    /// Locks the tile that is pointed at or has the focus.
    Lock,
    /// The first three also choose a target.
    Move1,
    Move2,
    Move3,
    Move4,
    Ultimate,
    Repeat,
    Log,
    LockIn,
    TakeBack,
}

impl Hotkey {
    pub const GENERAL: [Self; 4] = [Self::Autoplay, Self::Equipment, Self::Inventory, Self::Lock];
    pub const IN_BATTLE: [Self; 9] = [
        Self::Move1,
        Self::Move2,
        Self::Move3,
        Self::Move4,
        Self::Ultimate,
        Self::Repeat,
        Self::Log,
        Self::LockIn,
        Self::TakeBack,
    ];
    pub const MOVES: [Self; 4] = [Self::Move1, Self::Move2, Self::Move3, Self::Move4];
}

/// A key or none for each of [`Hotkey::GENERAL`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hotkeys([Option<char>; Hotkey::GENERAL.len()]);

/// A key or none for each of [`Hotkey::IN_BATTLE`]. One that is also among the [`Hotkeys`] belongs to them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleKeys([Option<char>; Hotkey::IN_BATTLE.len()]);

impl Default for Hotkeys {
    fn default() -> Self {
        Self(['a', 'e', 'i', 'l'].map(Some))
    }
}

impl Default for BattleKeys {
    fn default() -> Self {
        let mut keys = "1234urc".chars();
        Self(Hotkey::IN_BATTLE.map(|_| keys.next()))
    }
}

impl Settings {
    fn bindings(&self) -> impl Iterator<Item = (Hotkey, Option<char>)> {
        let hotkeys = Hotkey::GENERAL.into_iter().chain(Hotkey::IN_BATTLE);
        hotkeys.zip(self.hotkeys.0.into_iter().chain(self.battle_keys.0))
    }

    fn keys_mut(&mut self) -> impl Iterator<Item = &mut Option<char>> {
        self.hotkeys.0.iter_mut().chain(&mut self.battle_keys.0)
    }

    pub fn key_for(&self, hotkey: Hotkey) -> Option<char> {
        let (_, key) = self.bindings().find(|&(bound, _)| bound == hotkey)?;
        key.filter(|&key| self.hotkey_at(key) == Some(hotkey))
    }

    pub fn hotkey_at(&self, key: char) -> Option<Hotkey> {
        self.bindings().find(|&(_, bound)| bound == Some(key)).map(|(hotkey, _)| hotkey)
    }

    /// Takes the key from whatever had it. `None` unbinds.
    pub fn bind(&mut self, hotkey: Hotkey, key: Option<char>) -> Result<(), SettingFault> {
        key.map_or(Ok(()), check_key)?;
        for (index, bound) in self.keys_mut().enumerate() {
            *bound = if index == hotkey as usize { key } else { bound.filter(|&bound| Some(bound) != key) };
        }
        Ok(())
    }

    pub(super) fn check_keys(&self) -> Result<(), SettingFault> {
        for keys in [&self.hotkeys.0[..], &self.battle_keys.0] {
            for (index, key) in keys.iter().enumerate().filter(|(_, key)| key.is_some()) {
                key.map_or(Ok(()), check_key)?;
                if keys[..index].contains(key) {
                    return Err(SettingFault::SharedKey);
                }
            }
        }
        Ok(())
    }
}

fn check_key(key: char) -> Result<(), SettingFault> {
    if key.is_whitespace() || key.is_control() || key.is_ascii_uppercase() {
        return Err(SettingFault::NotAKey);
    }
    Ok(())
}
