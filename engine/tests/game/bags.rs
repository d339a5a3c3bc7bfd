use engine::account::{Creature, DropFilter, Kind, Thing};
use engine::bags::{Ability, BagTab, Fate, Listing, Occupant, Order, Source};
use engine::codex::{Bag, Codex};
use engine::door::{Expand, MarkSeen, SetDropFilter};
use engine::gear::salvage;
use engine::refusal::Refusal;
use engine::units::{Currency, Grade, Tier, Type, Uid};

use crate::stock::{creature, egg, item};
use crate::support::{CODEX, Player, Tables, floor};

fn name(codex: &Codex, thing: &Thing) -> String {
    match &thing.kind {
        Kind::Creature(creature) => codex.roster.form(creature.form).unwrap().name.clone(),
        Kind::Item(item) => codex.catalog.base(item.base).unwrap().name.clone(),
        _ => "Unnamed".into(),
    }
}

fn listed(player: &Player, bag: Bag, edit: impl FnOnce(&mut Listing)) -> Vec<Uid> {
    let mut listing = Listing::default();
    edit(&mut listing);
    listing.list(&CODEX, player.account(), bag, name).into_iter().filter_map(Occupant::uid).collect()
}

#[test]
fn the_soul_bag_lists_classes_mutants_creatures_and_eggs_by_level_then_grade_then_line() {
    let mut player = Player::new(&CODEX);
    let in_order = [
        Kind::Creature(Creature { mutant: true, ..creature("Bristle", Grade::Worn, 1) }),
        Kind::Creature(creature("Bristle", Grade::Worn, 9)),
        Kind::Creature(creature("Bristle", Grade::Void, 3)),
        Kind::Creature(creature("Ember", Grade::Rare, 3)),
        Kind::Creature(creature("Bristle", Grade::Rare, 3)),
        egg("Bristle", Grade::Void),
        egg("Bristle", Grade::Worn),
    ];
    let mut expected: Vec<_> =
        in_order.into_iter().rev().map(|kind| Occupant::Thing(player.stock(kind))).collect();
    expected.push(Occupant::Class(player.account().hero.class));
    expected.reverse();
    assert_eq!(Listing::default().list(&CODEX, player.account(), Bag::Souls, name), expected);
}

#[test]
fn the_inventory_filters_searches_and_sorts() {
    let mut player = Player::new(&CODEX);
    let key = player.stock(Kind::key_to(floor(20)));
    let onyx = player.stock(item("Sublime Onyx", Grade::Worn));
    let sword = player.stock(item("Arming Sword", Grade::Common));
    let cowl = player.stock(item("Cowl", Grade::Epic));
    let with = |edit: &dyn Fn(&mut Listing)| listed(&player, Bag::Inventory, edit);

    for (order, expected) in [
        (Order::Kind, [sword, cowl, onyx, key]),
        (Order::Grade, [cowl, sword, onyx, key]),
        (Order::Level, [onyx, key, sword, cowl]),
        (Order::Name, [sword, cowl, onyx, key]),
        (Order::Newest, [cowl, sword, onyx, key]),
    ] {
        assert_eq!(with(&|listing| listing.order = order), expected, "{order}");
    }
    assert_eq!(with(&|listing| listing.tab = Some(BagTab::Gems)), [onyx]);
    assert_eq!(with(&|listing| listing.grades = vec![Grade::Worn, Grade::Epic]), [cowl, onyx]);
    assert_eq!(with(&|listing| listing.tiers = vec![Tier::MIN]), [sword, cowl]);
    assert_eq!(with(&|listing| listing.search = " SWORD  common".into()), [sword]);
    assert_eq!(with(&|listing| listing.search = "sword epic".into()), []);
}

#[test]
fn type_ability_and_search_read_the_whole_line_for_creatures_and_eggs() {
    let mut player = Player::new(&CODEX);
    let healers =
        CODEX.roster.lines().iter().filter(|line| line.kit.iter().any(|slot| slot.versions[2].heals()));
    let healer = healers.map(|line| &line.forms[0]).find(|form| !form.types().contains(Type::Beast)).unwrap();
    let healer = player.stock(Kind::Creature(creature(&healer.name, Grade::Worn, 1)));
    let laid = player.stock(egg("Bristle", Grade::Worn));
    let with = |edit: &dyn Fn(&mut Listing)| listed(&player, Bag::Souls, edit);

    assert_eq!(with(&|listing| listing.types = vec![Type::Beast]), [laid]);
    assert_eq!(with(&|listing| listing.abilities = vec![Ability::Heal]), [healer]);
    assert!(with(&|listing| listing.abilities = vec![Ability::Buff]).contains(&laid));
    assert_eq!(with(&|listing| listing.search = "thornb".into()), [laid]);
}

#[test]
fn loot_is_new_until_it_is_marked_seen() {
    let mut player = Player::new(&Tables::shipped().pushover().load());
    assert!(player.account().things.values().all(|thing| !thing.new));
    player.win();
    let new_in = |player: &Player, bag| listed(player, bag, |listing| listing.new_only = true);
    let found = new_in(&player, Bag::Inventory);
    assert!(!found.is_empty());

    player.must(MarkSeen { uids: found.into_iter().chain([Uid(9999)]).collect() });
    assert_eq!(new_in(&player, Bag::Inventory), []);
    assert!(!new_in(&player, Bag::Souls).is_empty());
}

#[test]
fn each_bag_grows_by_blocks_to_its_most() {
    for (bag, step, blocks, most) in [(Bag::Inventory, 10, 32, 400), (Bag::Souls, 30, 19, 600)] {
        let mut player = Player::new(&CODEX);
        let next = |player: &Player| Expand { bag, slots: player.account().bags.slots(bag) + step };
        assert_eq!(player.send(next(&player)), Err(Refusal::TooPoor { currency: Currency::Wraithgold }));

        player.arrange(|account| account.wallet = account.wallet.moved(Currency::Wraithgold, 40).unwrap());
        let first = next(&player);
        player.must(first.clone());
        assert_eq!(player.send(first.clone()), Err(Refusal::WrongBlock { slots: first.slots + step }));
        for _ in 1..blocks {
            player.must(next(&player));
        }
        assert_eq!(
            (player.account().bags.slots(bag), player.purse(Currency::Wraithgold)),
            (most, 40 - blocks)
        );
        assert_eq!(player.send(next(&player)), Err(Refusal::BagAtMost));
    }
}

#[test]
fn the_drop_filter_dismantles_drops_at_or_below_its_grade_but_never_a_grant() {
    let mut player = Player::new(&Tables::shipped().pushover().rule("drop_scale", "1000").load());
    player.must(SetDropFilter(DropFilter { gear: Some(Grade::Worn), stones: None, eggs: Some(Grade::Void) }));
    let mut caught = 0;
    for spoil in (0..8).flat_map(|_| player.win().spoils) {
        let unwanted = match BagTab::of(&CODEX, &spoil.loot).unwrap() {
            BagTab::Eggs => true,
            tab => tab <= BagTab::Tags && spoil.loot.grade() == Some(Grade::Worn),
        };
        if unwanted && spoil.source == Source::Drop {
            assert_eq!(spoil.fate, Fate::Filtered(salvage(&CODEX, &spoil.loot)));
            caught += 1;
        } else {
            assert_eq!(spoil.fate, Fate::Bagged, "{spoil:?}");
        }
    }
    assert!(caught > 24, "every egg, and some of the gear");
}
