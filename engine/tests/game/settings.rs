//! Settings and hotkeys.

use engine::account::{Hotkey, SettingFault, Settings};
use engine::door::Configure;
use engine::refusal::Refusal;
use serde_json::json;

use crate::support::{CODEX, Player};

#[test]
fn settings_can_change_in_mid_battle_and_those_left_out_take_their_defaults() {
    let mut player = Player::new(&CODEX);
    player.engage();
    let settings = serde_json::from_value(json!({"play": {"double_speed": true}})).unwrap();
    player.must(Configure { settings });
    let mut expected = Settings::default();
    expected.play.double_speed = true;
    assert_eq!(player.account().settings, expected);
}

#[test]
fn impossible_settings_are_refused_by_name() {
    let mut player = Player::new(&CODEX);
    for (settings, reason) in [
        (json!({"audio": {"music": 101}}), SettingFault::TooLoud),
        (json!({"hotkeys": [" ", null, null, null]}), SettingFault::NotAKey),
        (json!({"battle_keys": ["1", "2", "3", "4", "u", "r", "c", "u", null]}), SettingFault::SharedKey),
        (json!({"hotkeys": ["q", null, null, "q"]}), SettingFault::SharedKey),
    ] {
        let settings = serde_json::from_value(settings).unwrap();
        assert_eq!(player.send(Configure { settings }), Err(Refusal::BadSetting { reason }));
    }
}

#[test]
fn binding_a_used_key_takes_it_in_battle_too() {
    let mut settings = Settings::default();
    settings.bind(Hotkey::Ultimate, Some('i')).unwrap();
    settings.bind(Hotkey::Autoplay, Some('1')).unwrap();
    let meanings = ['i', '1', 'u', 'a'].map(|key| settings.hotkey_at(key));
    assert_eq!(meanings, [Some(Hotkey::Ultimate), Some(Hotkey::Autoplay), None, None]);
    assert_eq!([Hotkey::Inventory, Hotkey::Move1].map(|hotkey| settings.key_for(hotkey)), [None, None]);
}

#[test]
fn a_hotkey_keeps_a_key_that_the_battle_has_by_default() {
    let settings: Settings = serde_json::from_value(json!({"hotkeys": ["r", "e", "i", "l"]})).unwrap();
    assert_eq!(settings.check(), Ok(()));
    assert_eq!((settings.hotkey_at('r'), settings.key_for(Hotkey::Repeat)), (Some(Hotkey::Autoplay), None));
}

#[test]
fn a_key_that_cannot_be_bound_changes_nothing() {
    let mut settings = Settings::default();
    for key in [' ', '\n', 'A'] {
        assert_eq!(settings.bind(Hotkey::Lock, Some(key)), Err(SettingFault::NotAKey), "{key}");
    }
    assert_eq!(settings, Settings::default());
}
