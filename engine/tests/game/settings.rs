//! Settings and hotkeys.

use engine::account::{Hotkey, Hotkeys, SettingFault, Settings};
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
        (json!({"hotkeys": ["u", null, null, null]}), SettingFault::BattleKey),
        (json!({"hotkeys": ["q", null, null, "q"]}), SettingFault::SharedKey),
    ] {
        let settings = serde_json::from_value(settings).unwrap();
        assert_eq!(player.send(Configure { settings }), Err(Refusal::BadSetting { reason }));
    }
}

#[test]
fn binding_a_used_key_takes_it() {
    let mut hotkeys = Hotkeys::default();
    hotkeys.bind(Hotkey::Autoplay, "i").unwrap();
    assert_eq!([hotkeys.meaning("i"), hotkeys.meaning("a")], [Some(Hotkey::Autoplay), None]);
    assert_eq!(hotkeys.key(Hotkey::Inventory), None);
}

#[test]
fn a_key_that_cannot_be_bound_changes_nothing() {
    let mut hotkeys = Hotkeys::default();
    for key in [" ", "enter", "", "1"] {
        assert!(hotkeys.bind(Hotkey::Lock, key).is_err(), "{key}");
    }
    assert_eq!(hotkeys, Hotkeys::default());
}
