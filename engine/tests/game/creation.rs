use engine::account::{GearSlot, Gender, NameFault, PartySlot};
use engine::door::{Create, Look};
use engine::refusal::Refusal;

use crate::support::{CODEX, Player};

fn create(class: &str, name: &str) -> Result<Player, Refusal> {
    let mut player = Player::guest(&CODEX, 1);
    player.send(Create { class: class.parse().unwrap(), name: name.into() }).map(|_| player)
}

#[test]
fn each_starter_class_begins_with_its_creatures_and_weapons() {
    let expected = [
        ("warrior", ["Bristle", "Ember"], ["Arming Sword", "Kite Shield"]),
        ("mage", ["Fledgling", "Button"], ["Crystal Staff", "Handflame Focus"]),
        ("archer", ["Whelp", "Chick"], ["Ash Shortbow", "Scout's Quiver"]),
    ];
    for (class, creatures, weapons) in expected {
        let player = Player::of_class(&CODEX, class, 1);
        let account = player.account();
        let party = PartySlot::ALL
            .map(|slot| &CODEX.roster.form(account.party_member(slot).unwrap().1.form).unwrap().name);
        let hands = [GearSlot::MainHand, GearSlot::OffHand]
            .map(|slot| &CODEX.catalog.base(account.worn(slot).unwrap().1.base).unwrap().name);
        assert_eq!(party, creatures);
        assert_eq!(hands, weapons);
    }
}

#[test]
fn starters_come_in_both_genders() {
    let gender = |seed| {
        Player::of_class(&CODEX, "mage", seed).account().party_member(PartySlot::First).unwrap().1.gender
    };
    let females = (0..100).filter(|&seed| gender(seed) == Gender::Female).count();
    assert!((35..=65).contains(&females), "{females} of 100");
}

#[test]
fn a_class_that_must_be_bought_or_does_not_exist_is_refused() {
    for class in ["brute", "bard"] {
        assert_eq!(create(class, "Aldric").err(), Some(Refusal::BadClass { class: class.parse().unwrap() }));
    }
}

#[test]
fn a_name_is_tidied_and_checked() {
    assert_eq!(create("mage", "  Old   Assassin ").unwrap().account().hero.name.as_str(), "Old Assassin");
    let refused = [
        ("Al", NameFault::Length),
        ("Seventeen letters", NameFault::Length),
        ("<b>Al</b>", NameFault::Characters),
        ("Zoë", NameFault::Characters),
        ("-_-", NameFault::Blank),
        ("The ADMIN", NameFault::Blocked),
        ("a_d_m_i_n", NameFault::Blocked),
    ];
    for (name, reason) in refused {
        assert_eq!(create("mage", name).err(), Some(Refusal::BadName { reason }), "{name}");
    }
}

#[test]
fn an_account_has_exactly_one_character() {
    assert_eq!(Player::guest(&CODEX, 1).send(Look {}), Err(Refusal::NoCharacter));
    let again = Create { class: "mage".parse().unwrap(), name: "Other".into() };
    assert_eq!(Player::new(&CODEX).send(again), Err(Refusal::CharacterExists));
}
