use engine::account::{Consumables, Creature, GearSlot, Gender, Kind, PartySlot, Place};
use engine::codex::Consumable;
use engine::devour::{Meal, Unavailable, fodder_list};
use engine::door::{AttachSoul, Devour, Dismantle, Door, Lock, Report};
use engine::gear::party;
use engine::refusal::{DevourError, DismantleError, MOST_FODDER, NoGain, Refusal};
use engine::units::{Grade, PenNumber, Uid};

use crate::stock::{creature, egg, item};
use crate::support::{CODEX, Player, Tables};

const PEN: Place = Place::Pen(PenNumber::MIN, Gender::Male);

fn player() -> Player {
    Player::new(&Tables::shipped().unlocked().load())
}

fn stack(of: Consumable, count: u32) -> Kind {
    Kind::Consumables(Consumables { of, count })
}

fn mutant(creature: Creature) -> Creature {
    Creature { mutant: true, ..creature }
}

/// What `consumer` becomes. The preview must have promised it, and a refusal must leave the fodder.
fn feed(consumer: Creature, fodder: Kind) -> Result<Creature, Refusal> {
    let mut player = player();
    let door = Devour::one(player.stock(Kind::Creature(consumer)), player.stock(fodder));
    let promised = door.preview(player.situation());
    assert_eq!(player.send(door.clone()), promised.clone().map(Report::Devoured));
    assert_eq!(player.account().things.contains_key(&door.fodder), promised.is_err());
    promised.map(|_| *player.account().creature(door.consumer).unwrap())
}

#[test]
fn grade_and_mutation_pass_between_any_stages_of_one_line() {
    let (elder, young) = (creature("Thornback", Grade::Common, 60), creature("Bristle", Grade::Rare, 9));
    let fused = feed(elder, Kind::Creature(Creature { gender: Gender::Female, ..mutant(young) }));
    assert_eq!(fused, Ok(Creature { xp: elder.xp + young.xp, grade: Grade::Rare, ..mutant(elder) }));
}

#[test]
fn across_lines_only_xp_passes() {
    let (bristle, whelp) = (creature("Bristle", Grade::Worn, 5), mutant(creature("Whelp", Grade::Void, 9)));
    assert_eq!(feed(bristle, Kind::Creature(whelp)), Ok(Creature { xp: bristle.xp + whelp.xp, ..bristle }));
}

#[test]
fn a_lower_grade_pays_its_xp_and_takes_nothing_away() {
    let (fine, poor) = (mutant(creature("Bristle", Grade::Epic, 5)), creature("Bristle", Grade::Worn, 4));
    assert_eq!(feed(fine, Kind::Creature(poor)), Ok(Creature { xp: fine.xp + poor.xp, ..fine }));
}

#[test]
fn a_hatchling_is_worth_devouring_only_for_its_grade_or_mutation() {
    let consumer = creature("Bristle", Grade::Rare, 5);
    let feed = |fodder| feed(consumer, Kind::Creature(fodder));
    assert_eq!(
        feed(mutant(creature("Whelp", Grade::Void, 1))),
        Err(Refusal::NothingToGain { reason: NoGain::OtherLine })
    );
    assert_eq!(
        feed(creature("Bristle", Grade::Rare, 1)),
        Err(Refusal::NothingToGain { reason: NoGain::NoHigherGrade })
    );
    assert_eq!(feed(creature("Bristle", Grade::Epic, 1)), Ok(Creature { grade: Grade::Epic, ..consumer }));
    assert_eq!(feed(mutant(creature("Bristle", Grade::Worn, 1))), Ok(mutant(consumer)));
}

#[test]
fn xp_stops_at_the_last_level_and_the_preview_says_what_is_lost() {
    let mut player = player();
    let (elder, meal) = (creature("Thornback", Grade::Worn, 99), creature("Whelp", Grade::Worn, 90));
    let [consumer, fodder, second] =
        [elder, meal, meal].map(|creature| player.stock(Kind::Creature(creature)));
    let Report::Devoured(Meal { after, xp_lost, .. }) = player.must(Devour::one(consumer, fodder)) else {
        panic!()
    };
    assert_eq!((after.xp, xp_lost), (CODEX.xp_cap(), elder.xp + meal.xp - CODEX.xp_cap()));
    assert_eq!(
        player.send(Devour::one(consumer, second)),
        Err(Refusal::NothingToGain { reason: NoGain::LastLevel })
    );
}

#[test]
fn each_consumable_gives_its_one_thing_or_is_not_spent() {
    let rare = creature("Bristle", Grade::Rare, 5);
    let essence = |grade| stack(Consumable::EssenceOfPower(grade), 1);
    assert_eq!(feed(rare, stack(Consumable::BloodPellet, 1)), Ok(Creature { xp: rare.xp + 1000, ..rare }));
    assert_eq!(feed(rare, stack(Consumable::Mutagen, 1)), Ok(mutant(rare)));
    assert_eq!(
        feed(mutant(rare), stack(Consumable::Mutagen, 1)),
        Err(Refusal::NothingToGain { reason: NoGain::AlreadyMutant })
    );
    assert_eq!(feed(rare, essence(Grade::Divine)), Ok(Creature { grade: Grade::Divine, ..rare }));
    assert_eq!(
        feed(rare, essence(Grade::Rare)),
        Err(Refusal::NothingToGain { reason: NoGain::NoHigherGrade })
    );
}

#[test]
fn consumables_stack_are_spent_one_at_a_time_and_cannot_be_dismantled() {
    let tables = Tables::shipped().unlocked().pushover().edit("first_win_drops.csv", |rows| {
        for (win, grant) in [("1", "Blood Pellet"), ("2", "Blood Pellet"), ("2", "Mutagen")] {
            rows.push(vec![win.into(), grant.into()]);
        }
    });
    let mut player = Player::new(&tables.load());
    player.win();
    player.win();
    let stacks = |player: &Player| -> Vec<_> {
        let things = player.account().things.values();
        things
            .filter(|thing| thing.kind.consumable().is_some())
            .map(|thing| (thing.uid, thing.kind.count()))
            .collect()
    };
    let [(fodder, 2), mutagen] = stacks(&player)[..] else { panic!("{:?}", stacks(&player)) };
    let spared = Refusal::Dismantle { uid: fodder, reason: DismantleError::Consumable };
    assert_eq!(player.send(Dismantle { uid: fodder }), Err(spared));

    let (consumer, _) = player.account().party_member(PartySlot::First).unwrap();
    player.must(Devour::one(consumer, fodder));
    assert_eq!(stacks(&player), [(fodder, 1), mutagen]);
    player.must(Devour::one(consumer, fodder));
    assert_eq!(stacks(&player), [mutagen]);
}

#[test]
fn when_the_consumer_has_moved_the_fodder_is_not_lost() {
    let mut player = player();
    let food = Kind::Creature(creature("Bristle", Grade::Epic, 20));
    let (gone, penned) = (player.stock(food.clone()), player.stock_at(food.clone(), PEN));
    let fodders = [player.stock(food), player.stock(stack(Consumable::BloodPellet, 3))];
    player.must(Dismantle { uid: gone });
    let before = player.account().clone();
    for (consumer, fodder) in [gone, penned].into_iter().zip(fodders) {
        assert_eq!(player.send(Devour::one(consumer, fodder)), Err(Refusal::TargetMoved));
    }
    assert_eq!(player.account(), &before);
}

#[test]
fn a_devoured_uid_is_burned_and_an_equipped_consumer_gains_at_once() {
    let mut player = player();
    let (consumer, _) = player.account().party_member(PartySlot::First).unwrap();
    let fodder = player.stock(Kind::Creature(creature("Bristle", Grade::Void, 1)));
    let attack = |player: &Player| party(&player.codex, player.account()).unwrap().0[1].attack;
    let before = attack(&player);
    player.must(Devour::one(consumer, fodder));
    assert!(attack(&player) > before);
    assert_eq!(player.send(Devour::one(consumer, fodder)), Err(Refusal::TargetMoved));
    assert_eq!(player.account().bags.last_uid, fodder.0);
}

#[test]
fn a_socketed_soul_feeds_in_place_and_strengthens_the_hero_at_once() {
    let mut player = player();
    let [consumer, fodder] =
        [Grade::Worn, Grade::Void].map(|grade| player.stock(Kind::Creature(creature("Bristle", grade, 1))));
    player.must(AttachSoul { slot: GearSlot::MainHand, creature: consumer });
    let equipped = Refusal::Devour { reason: DevourError::Equipped };
    assert_eq!(player.send(Devour::one(fodder, consumer)), Err(equipped));

    let moves = |player: &Player| party(&player.codex, player.account()).unwrap().0[0].moves.clone();
    let before = moves(&player);
    player.must(Devour::one(consumer, fodder));
    assert_ne!(moves(&player), before);
}

#[test]
fn only_an_unlocked_creature_or_consumable_in_the_bag_is_fodder() {
    let mut player = player();
    let food = || Kind::Creature(creature("Bristle", Grade::Epic, 20));
    let (consumer, locked) = (player.stock(food()), player.stock(food()));
    player.must(Lock { uid: locked, locked: true });
    let cases = [
        (consumer, DevourError::Itself),
        (locked, DevourError::Locked),
        (player.account().party_member(PartySlot::First).unwrap().0, DevourError::Equipped),
        (player.stock_at(food(), PEN), DevourError::Breeding),
        (player.stock(egg("Bristle", Grade::Void)), DevourError::NotFood),
        (player.stock(item("Crude Signet", Grade::Void)), DevourError::NotFood),
    ];
    for (fodder, reason) in cases {
        assert_eq!(player.send(Devour::one(consumer, fodder)), Err(Refusal::Devour { reason }));
    }
}

#[test]
fn devour_is_shut_before_its_floor_and_during_a_battle() {
    let door = Devour::one(Uid(1), Uid(2));
    assert_eq!(Player::new(&CODEX).send(door.clone()).unwrap_err().to_string(), "OPENS AT FLOOR 12");
    let mut player = player();
    player.engage();
    assert_eq!(player.send(door).unwrap_err().to_string(), "NOT DURING A BATTLE");
}

#[test]
fn the_picker_is_ordered_and_ends_with_what_it_cannot_take_and_why() {
    let mut player = player();
    let (consumer, _) = player.account().party_member(PartySlot::First).unwrap();
    let (equipped, _) = player.account().party_member(PartySlot::Second).unwrap();
    let female = Creature { gender: Gender::Female, ..creature("Bramblehog", Grade::Rare, 9) };
    let creatures = [
        creature("Bristle", Grade::Worn, 30),
        creature("Bristle", Grade::Epic, 9),
        creature("Whelp", Grade::Rare, 9),
        creature("Bristle", Grade::Rare, 9),
        creature("Bramblehog", Grade::Rare, 9),
        female,
    ];
    let mut offered: Vec<_> =
        creatures.into_iter().rev().map(|food| player.stock(Kind::Creature(food))).collect();
    offered.push(player.stock(stack(Consumable::Mutagen, 1)));
    offered.reverse();

    let breeding = player.stock_at(Kind::Creature(creature("Bristle", Grade::Void, 99)), PEN);
    let locked = player.stock(Kind::Creature(female));
    player.must(Lock { uid: locked, locked: true });
    let hatchling = player.stock(Kind::Creature(creature("Whelp", Grade::Void, 1)));
    player.stock(egg("Bristle", Grade::Void));

    let rows = fodder_list(&player.codex, player.account(), consumer);
    let blocked = [
        (breeding, Some(Unavailable::DevourError(DevourError::Breeding))),
        (equipped, Some(Unavailable::DevourError(DevourError::Equipped))),
        (hatchling, Some(Unavailable::NoGain(NoGain::OtherLine))),
    ];
    let expected: Vec<_> = offered.into_iter().map(|uid| (uid, None)).chain(blocked).collect();
    assert_eq!(rows.iter().map(|row| (row.uid, row.meal.err())).collect::<Vec<_>>(), expected);
    for row in rows {
        assert_eq!(Devour::one(consumer, row.uid).preview(player.situation()).ok(), row.meal.ok());
    }
}

#[test]
fn many_are_devoured_under_one_preview_as_they_would_be_one_by_one() {
    let stocked = || {
        let mut player = player();
        let consumer = player.stock(Kind::Creature(creature("Bristle", Grade::Worn, 3)));
        let kin = player.stock(Kind::Creature(mutant(creature("Bramblehog", Grade::Rare, 25))));
        let stranger = player.stock(Kind::Creature(creature("Whelp", Grade::Void, 9)));
        let pellets = player.stock(stack(Consumable::BloodPellet, 3));
        (player, consumer, [kin, pellets, stranger, pellets])
    };
    let (mut one_by_one, consumer, fodder) = stocked();
    fodder.iter().for_each(|&fodder| _ = one_by_one.must(Devour::one(consumer, fodder)));

    let (mut at_once, door) = (stocked().0, Devour::all(consumer, &fodder).unwrap());
    let meal = door.preview(at_once.situation()).unwrap();
    assert_eq!(at_once.must(door), Report::Devoured(meal));
    assert_eq!((meal.after.grade, meal.after.mutant, meal.before.grade), (Grade::Rare, true, Grade::Worn));
    assert_eq!(at_once.account().things, one_by_one.account().things);
    assert_eq!(at_once.account().things[&fodder[1]].kind.count(), 1);
}

#[test]
fn one_fault_among_many_fodder_costs_none_of_them() {
    let mut player = player();
    let consumer = player.stock(Kind::Creature(creature("Bristle", Grade::Worn, 1)));
    let [good, locked] =
        [5, 6].map(|level| player.stock(Kind::Creature(creature("Whelp", Grade::Worn, level))));
    let useless = player.stock(Kind::Creature(creature("Whelp", Grade::Void, 1)));
    let pellets = player.stock(stack(Consumable::BloodPellet, 500));
    player.must(Lock { uid: locked, locked: true });
    let before = player.account().clone();
    let refused = |reason| Refusal::Devour { reason };
    for (fodder, refusal) in [
        (vec![good, locked], refused(DevourError::Locked)),
        (vec![good, good], refused(DevourError::NoMore)),
        (vec![good, consumer], refused(DevourError::Itself)),
        (vec![good, useless], Refusal::NothingToGain { reason: NoGain::OtherLine }),
        (vec![pellets; MOST_FODDER + 1], refused(DevourError::TooMany)),
    ] {
        assert_eq!(player.send(Devour::all(consumer, &fodder).unwrap()), Err(refusal));
        assert!(*player.account() == before);
    }
}
