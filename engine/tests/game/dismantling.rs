use std::collections::BTreeSet;

use engine::account::{Creature, GearSlot, Gender, Item, Keys, Kind, PartySlot, Place};
use engine::bags::{Investment, Pick};
use engine::codex::Bag;
use engine::door::{Dismantle, Door, Lock, Report, SaveBuild, Sweep, Unequip};
use engine::gear::Salvage;
use engine::refusal::{DismantleError, Refusal};
use engine::units::{Currency, Grade, Level, Stage, System, Tier, Uid};

use crate::stock::{creature, egg, item};
use crate::support::{CODEX, Player, Tables, floor};

fn sweeper() -> Player {
    Player::new(&Tables::shipped().unlocked().load())
}

fn picked(player: &Player, bag: Bag, pick: &Pick) -> BTreeSet<Uid> {
    pick.take(&player.codex, player.account(), bag)
}

#[test]
fn each_kind_pays_what_its_preview_showed() {
    let cases: [(Kind, Salvage); 7] = [
        (item("Arming Sword", Grade::Rare), [(Currency::Scrap, 22)].into()),
        (item("Crude Fang", Grade::Uncommon), [(Currency::Scrap, 4), (Currency::Essence, 1)].into()),
        (item("Sublime Garnet", Grade::Rare), [(Currency::Dust, 40)].into()),
        (item("Etched Rune of Aegis", Grade::Common), [(Currency::Essence, 4)].into()),
        (item("Tattered Scroll", Grade::Void), [(Currency::Ink, 10)].into()),
        (egg("Bristle", Grade::Epic), [(Currency::Ichor, 46)].into()),
        (Kind::Creature(creature("Thornback", Grade::Rare, 80)), [(Currency::Ichor, 70)].into()),
    ];
    for (kind, pays) in cases {
        let mut player = Player::new(&CODEX);
        let door = Dismantle { uid: player.stock(kind) };
        assert_eq!(door.preview(player.situation()).unwrap().pays, pays);
        assert_eq!(player.must(door.clone()), Report::Dismantled(pays.clone()));
        assert!(pays.0.iter().all(|(&currency, &amount)| player.purse(currency) == u64::from(amount)));
        assert_eq!(player.send(door.clone()), Err(Refusal::NoSuchThing { uid: door.uid }));
    }
}

#[test]
fn a_graded_piece_pays_by_the_grade_it_dropped_with() {
    let mut player = Player::new(&CODEX);
    let base = item("Arming Sword", Grade::Worn).item().unwrap().base;
    let uid = player.stock(Kind::Item(Item { grade: Grade::Void, ..Item::new(base, Grade::Worn) }));
    player.must(Dismantle { uid });
    assert_eq!(player.purse(Currency::Scrap), 2);
}

#[test]
fn keys_go_one_at_a_time() {
    let mut player = Player::new(&CODEX);
    let uid = player.stock(Kind::Keys(Keys { boss: floor(30), count: 2 }));
    player.must(Dismantle { uid });
    assert_eq!((player.account().key_count(floor(30)), player.purse(Currency::Scrap)), (1, 18));
    player.must(Dismantle { uid });
    assert!(!player.account().things.contains_key(&uid));
}

#[test]
fn what_is_worn_in_the_party_locked_or_a_mutant_is_refused() {
    let mut player = Player::new(&CODEX);
    let worn = player.account().worn(GearSlot::MainHand).unwrap().0;
    let member = player.account().party_member(PartySlot::First).unwrap().0;
    let mutant =
        player.stock(Kind::Creature(Creature { mutant: true, ..creature("Bristle", Grade::Worn, 1) }));
    let locked = player.stock(item("Cowl", Grade::Worn));
    player.must(Lock { uid: locked, locked: true });
    for (uid, reason) in [
        (worn, DismantleError::InUse),
        (member, DismantleError::InUse),
        (mutant, DismantleError::Mutant),
        (locked, DismantleError::Locked),
    ] {
        assert_eq!(player.send(Dismantle { uid }), Err(Refusal::Dismantle { uid, reason }));
    }
    player.must(Lock { uid: locked, locked: false });
    player.must(Dismantle { uid: locked });
}

#[test]
fn sweeps_open_at_floor_eight() {
    let mut player = Player::new(&CODEX);
    let sweep = Sweep { bag: Bag::Inventory, uids: [player.stock(item("Cowl", Grade::Worn))].into() };
    player.skip_to(7);
    let lock = Refusal::Locked { system: System::DismantleAll, floor: floor(8), maxf: floor(7) };
    assert_eq!(player.send(sweep.clone()), Err(lock));
    player.skip_to(8);
    player.must(sweep);
}

#[test]
fn a_sweep_never_takes_a_key_a_locked_worn_or_held_thing_or_anything_from_the_other_bag() {
    let mut player = sweeper();
    let loose = [item("Cowl", Grade::Worn), item("Crude Fang", Grade::Worn)].map(|kind| player.stock(kind));
    let spared = [
        (player.stock(Kind::key_to(floor(10))), DismantleError::Key),
        (player.stock(egg("Bristle", Grade::Worn)), DismantleError::Elsewhere),
        (player.account().worn(GearSlot::MainHand).unwrap().0, DismantleError::InUse),
        (player.stock(item("Cowl", Grade::Worn)), DismantleError::Locked),
    ];
    player.must(Lock { uid: spared[3].0, locked: true });
    let held =
        (player.stock_at(item("Cowl", Grade::Worn), Place::Held { kept: true }), DismantleError::Elsewhere);

    let everything = Pick::Marked(player.account().things.keys().copied().collect());
    for pick in [everything, Pick::Grades(Grade::ALL.into()), Pick::Tiers(Tier::all().collect())] {
        assert_eq!(picked(&player, Bag::Inventory, &pick), loose.into());
    }
    for (uid, reason) in spared.into_iter().chain([held]) {
        let sweep = Sweep { bag: Bag::Inventory, uids: [loose[0], uid].into() };
        assert_eq!(player.send(sweep), Err(Refusal::Dismantle { uid, reason }));
    }
    let paid = player.must(Sweep { bag: Bag::Inventory, uids: loose.into() });
    assert_eq!(paid, Report::Dismantled([(Currency::Scrap, 4), (Currency::Essence, 1)].into()));
    assert_eq!(player.send(Sweep { bag: Bag::Inventory, uids: [].into() }), Err(Refusal::NothingToDismantle));
}

#[test]
fn grades_tiers_and_stages_pick_only_their_own() {
    let mut player = sweeper();
    let [rough, sublime, rare] =
        [("Rough Onyx", Grade::Worn), ("Sublime Onyx", Grade::Worn), ("Rough Onyx", Grade::Rare)]
            .map(|(name, grade)| player.stock(item(name, grade)));
    let [young, grown] =
        ["Bristle", "Thornback"].map(|name| player.stock(Kind::Creature(creature(name, Grade::Worn, 1))));
    let laid = player.stock(egg("Bristle", Grade::Worn));

    let worn = Pick::Grades(vec![Grade::Worn]);
    assert_eq!(picked(&player, Bag::Inventory, &worn), [rough, sublime].into());
    assert_eq!(picked(&player, Bag::Inventory, &Pick::Tiers(vec![Tier::MIN])), [rough, rare].into());
    assert_eq!(picked(&player, Bag::Souls, &worn), [young, grown, laid].into());
    assert_eq!(picked(&player, Bag::Souls, &Pick::Stages(vec![Stage::MIN])), [young].into());
}

#[test]
fn keep_best_pairs_keeps_each_lines_best_male_and_female_and_whatever_is_precious() {
    let mut player = sweeper();
    let mut add = |name, grade, level, gender, mutant| {
        player.stock(Kind::Creature(Creature { gender, mutant, ..creature(name, grade, level) }))
    };
    let (male, female) = (Gender::Male, Gender::Female);
    let _best_male = add("Bristle", Grade::Void, 1, male, false);
    let abyssal = add("Bristle", Grade::Abyssal, 1, male, false);
    let lesser_male = add("Bristle", Grade::Rare, 1, male, false);
    let _trained = add("Bristle", Grade::Worn, 2, male, false);
    let _mutant = add("Bristle", Grade::Void, 1, female, true);
    let earlier_stage = add("Bristle", Grade::Common, 1, female, false);
    let _best_female = add("Bramblehog", Grade::Common, 1, female, false);
    let lower_level = add("Ember", Grade::Worn, 1, male, false);
    let _higher_level = add("Ember", Grade::Worn, 5, male, false);
    let _only_female = add("Ember", Grade::Worn, 1, female, false);
    player.stock(egg("Bristle", Grade::Worn));

    let with = |grades| picked(&player, Bag::Souls, &Pick::AllButBestPairs(grades));
    assert_eq!(with(Pick::usual_pair_grades(&CODEX)), [lesser_male, earlier_stage, lower_level].into());
    assert_eq!(with(vec![Grade::Abyssal, Grade::Void]), [abyssal].into());
}

#[test]
fn a_piece_takes_its_stones_with_it_but_never_in_a_sweep_and_never_with_a_soul() {
    let mut player = sweeper();
    let [set, ensouled] = [(); 2].map(|()| player.stock(item("Cowl", Grade::Rare)));
    let stone = player.stock_at(item("Rough Onyx", Grade::Void), Place::Socket(set));
    let soul = player.stock_at(Kind::Creature(creature("Bristle", Grade::Worn, 1)), Place::Soul(ensouled));
    assert_eq!(picked(&player, Bag::Inventory, &Pick::Grades(Grade::ALL.into())), [].into());
    let refusal = Refusal::Dismantle { uid: set, reason: DismantleError::HoldsStones };
    assert_eq!(player.send(Sweep { bag: Bag::Inventory, uids: [set].into() }), Err(refusal));
    for (uid, reason) in
        [(ensouled, DismantleError::HoldsSoul), (stone, DismantleError::InUse), (soul, DismantleError::InUse)]
    {
        assert_eq!(player.send(Dismantle { uid }), Err(Refusal::Dismantle { uid, reason }));
    }

    assert_eq!(Dismantle { uid: set }.preview(player.situation()).unwrap().stones, [stone]);
    assert_eq!(player.must(Dismantle { uid: set }), Report::Dismantled([(Currency::Scrap, 22)].into()));
    assert!(!player.account().things.contains_key(&stone));
}

#[test]
fn a_sweep_spares_what_is_trained_upgraded_or_in_a_build_unless_it_is_marked() {
    let mut player = sweeper();
    let [_, veteran, junior] =
        [1, 48, 2].map(|level| player.stock(Kind::Creature(creature("Bristle", Grade::Worn, level))));
    let everything: BTreeSet<_> = player.account().things.keys().copied().collect();
    let trained = |level| Investment::Trained(Level::new(level).unwrap());
    for pick in [Pick::Grades(vec![Grade::Worn]), Pick::Listed(everything.clone())] {
        assert_eq!(picked(&player, Bag::Souls, &pick).len(), 1);
        assert_eq!(
            pick.passed_over(&player.codex, player.account(), Bag::Souls),
            [(trained(48), veteran), (trained(2), junior)]
        );
    }
    assert_eq!(picked(&player, Bag::Souls, &Pick::Marked(everything)).len(), 3);

    let (sword, _) = player.account().worn(GearSlot::MainHand).unwrap();
    player.must(SaveBuild { number: 1 });
    player.must(Unequip { piece: sword });
    let Kind::Item(cowl) = item("Cowl", Grade::Worn) else { panic!() };
    let cowl = player.stock(Kind::Item(Item { grade: Grade::Rare, ..cowl }));
    let left =
        Pick::Tiers(Tier::all().collect()).passed_over(&player.codex, player.account(), Bag::Inventory);
    assert_eq!(left, [(Investment::Upgraded, cowl), (Investment::InBuild, sword)]);
}
