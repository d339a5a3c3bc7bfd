use engine::account::ClassSoul;
use engine::codex::Bag;
use engine::door::{AttachSoul, BuyClass, SwitchClass};
use engine::refusal::Refusal;
use engine::units::{ClassId, System};

use super::*;
use crate::support::CODEX;

fn class(key: &str) -> ClassId {
    key.parse().unwrap()
}

fn also_a_mage(codex: &Arc<Codex>) -> Player {
    let mut player = Player::new(codex);
    player.endow(Currency::Scrap, 100);
    player.must(BuyClass { class: class("mage") });
    player
}

#[test]
fn a_class_costs_its_price_and_brings_two_weapons_and_no_creature() {
    let prices = [
        ("archer", Currency::Scrap, 100),
        ("brute", Currency::Scrap, 750),
        ("assassin", Currency::Scrap, 750),
        ("professor", Currency::Ink, 100),
    ];
    for (key, currency, price) in prices {
        let (mut player, door) = (Player::new(&OPEN), BuyClass { class: class(key) });
        player.endow(currency, price - 1);
        assert_eq!(player.send(door.clone()), Err(Refusal::TooPoor { currency }));
        player.endow(currency, 1);
        player.must(door.clone());
        let wielders = player
            .account()
            .things_at(Place::Bag)
            .map(|thing| OPEN.catalog.base(thing.kind.item()?.base)?.class);
        assert_eq!(wielders.collect::<Vec<_>>(), [Some(door.class); 2]);
        assert_eq!((player.purse(currency), player.account().hero.class), (0, class("warrior")));
        player.is_told(door, GearError::ClassOwned);
    }
}

#[test]
fn buying_waits_for_its_rung_and_for_room() {
    let (mut player, door) = (Player::new(&CODEX), BuyClass { class: class("mage") });
    player.endow(Currency::Scrap, 100);
    assert!(matches!(player.send(door.clone()), Err(Refusal::Locked { system: System::Classes, .. })));
    player.skip_to(50);
    player.arrange(|account| (account.bags.inventory_slots, account.bags.soul_slots) = (1, 1));
    player.is_told(door.clone(), GearError::NoRoom { bag: Bag::Inventory, slots: 1 });
    player.arrange(|account| account.bags.inventory_slots = 2);
    player.is_told(door, GearError::NoRoom { bag: Bag::Souls, slots: 1 });
}

#[test]
fn switching_strips_the_hero_and_leaves_tags_and_souls_where_they_are() {
    let mut player = also_a_mage(&OPEN);
    let sword = player.loadout().piece(MAIN_HAND).unwrap().uid;
    let (fang, creature) =
        (player.don(FIRST_TAG, "Crude Fang", Grade::Worn), player.tame("Whelp", Grade::Worn, 1));
    player.refit(AttachSoul { slot: GearSlot::MainHand, creature });
    player.is_told(SwitchClass { class: class("brute") }, GearError::ClassNotOwned);

    let build = player.refit(SwitchClass { class: class("mage") }).build;
    assert_eq!(build.pieces.into_iter().flatten().collect::<Vec<_>>(), [fang]);
    assert_eq!([sword, creature].map(|uid| player.place_of(uid)), [Place::Bag, Place::Soul(sword)]);
    player.is_told(SwitchClass { class: class("mage") }, GearError::AlreadyThere);
}

#[test]
fn switching_is_refused_whole_when_the_inventory_lacks_room() {
    let mut player = also_a_mage(&OPEN);
    player.arrange(|account| account.bags.inventory_slots = 3);
    player.is_told(SwitchClass { class: class("mage") }, GearError::NoRoom { bag: Bag::Inventory, slots: 1 });
    player.arrange(|account| account.bags.inventory_slots = 4);
    player.refit(SwitchClass { class: class("mage") });
}

#[test]
fn each_class_keeps_its_own_level_and_a_fight_pays_the_one_that_began_it() {
    let mut player = also_a_mage(&Tables::shipped().unlocked().pushover().load());
    player.engage();
    player.refit(SwitchClass { class: class("mage") });
    player.finish_with_a_win();
    assert_eq!(player.account().hero.soul(), ClassSoul::default());
    player.refit(SwitchClass { class: class("warrior") });
    assert!(player.account().hero.soul().xp > 0);
}
