//! What a full bag does with loot, and who gets the room that is made.

use engine::account::{Account, Creature, GearSlot, Gender, Kind, Place, Slot, Spot};
use engine::autoplay::{Run, Step};
use engine::bags::{Fate, Source, Spoil, protected};
use engine::codex::{Bag, Codex};
use engine::conclusion::Conclusion;
use engine::dice::{Dice, Seed};
use engine::door::{
    Breed, Challenge, ClearOverflow, Dismantle, Engage, Hatch, Lock, Look, Report, Tend, Travel, Unequip,
};
use engine::gear::salvage;
use engine::refusal::Refusal;
use engine::units::{Currency, Grade, LineId, PenNumber, Stat, Uid};

use crate::stock::{creature, egg, item};
use crate::support::{Player, Tables, floor};

const WAITING: Place = Place::Held { kept: false };

/// Neither bag has a free slot, and every kill drops a piece, a stone and an egg.
fn no_room() -> Tables {
    let full = Tables::shipped().pushover().rule("inventory_slots", "0").rule("soul_bag_slots", "1");
    full.rule("drop_scale", "1000")
}

impl Player {
    fn is_protected(&self, uid: Uid) -> bool {
        protected(&self.codex, self.account()).contains(&uid)
    }

    fn in_bag_now(&self, bag: Bag) -> Vec<Uid> {
        self.account().in_bag(bag).map(|thing| thing.uid).collect()
    }
}

#[test]
fn only_the_best_egg_of_a_line_that_is_not_owned_at_its_grade_is_protected() {
    let mut player = Player::new(&no_room().load());
    let [owned, better] =
        [Grade::Worn, Grade::Common].map(|grade| player.stock_at(egg("Bristle", grade), WAITING));
    let [poorer, best, twin] =
        [Grade::Worn, Grade::Rare, Grade::Rare].map(|grade| player.stock_at(egg("Whelp", grade), WAITING));
    let protection =
        |player: &Player| [owned, better, poorer, best, twin].map(|uid| player.is_protected(uid));
    assert_eq!(protection(&player), [false, true, false, true, false]);

    player.stock(Kind::Creature(creature("Whelp", Grade::Rare, 1)));
    assert_eq!(protection(&player), [false, true, false, false, false]);
}

#[test]
fn the_best_piece_for_each_slot_is_protected_if_it_beats_what_is_worn() {
    let mut player = Player::new(&no_room().load());
    let cases = [
        ("Arming Sword", Grade::Worn, false),
        ("Arming Sword", Grade::Common, false),
        ("Arming Sword", Grade::Rare, true),
        // It is above the account's level, and so takes nothing from the one that can be worn today.
        ("Longsword", Grade::Rare, true),
        ("Crystal Staff", Grade::Void, false),
        ("Crude Signet", Grade::Worn, false),
        ("Crude Signet", Grade::Common, true),
        ("Crude Signet", Grade::Rare, true),
        ("Rough Onyx", Grade::Rare, false),
    ];
    let held = cases.map(|(name, grade, _)| player.stock_at(item(name, grade), WAITING));
    for (uid, case) in held.into_iter().zip(cases) {
        assert_eq!(player.is_protected(uid), case.2, "{case:?}");
    }
}

#[test]
fn a_boss_s_loot_is_kept() {
    let mut player = Player::new(&no_room().rule("held_limit", "30").load());
    player.skip_to(10);
    for _ in 0..10 {
        player.stock_at(Kind::key_to(floor(10)), Place::Held { kept: true });
        player.must(Challenge {});
        let spoils = player.finish_with_a_win().spoils;
        assert!(spoils.len() == 2 && spoils.iter().all(|spoil| spoil.fate == Fate::Held(None)), "{spoils:?}");
        player.wait(10);
    }
    assert_eq!(protected(&player.codex, player.account()).len(), 20);
}

#[test]
fn other_drops_are_paid_for_and_counted_until_the_count_is_cleared() {
    let mut player = Player::new(&no_room().load());
    let spoils: Vec<_> = (0..4).flat_map(|_| player.win().spoils).collect();
    let (mut count, mut dust) = (0, 0);
    for Spoil { loot, source, fate, .. } in spoils.iter().filter(|spoil| spoil.loot.item().is_some()) {
        if let Fate::Dismantled(paid) = fate {
            assert_eq!((*source, paid), (Source::Drop, &salvage(&player.codex, loot)));
            count += 1;
            dust += u64::from(paid.0.get(&Currency::Dust).copied().unwrap_or(0));
        }
    }
    let overflow = &player.account().bags.overflow[&Bag::Inventory];
    assert!(count >= 12, "each kill's stone at least");
    assert_eq!((overflow.count(), overflow.paid.get(&Currency::Dust).copied().unwrap_or(0)), (count, dust));
    assert_eq!(player.purse(Currency::Dust), dust);

    player.must(ClearOverflow { bag: Bag::Inventory });
    assert_eq!(player.account().bags.overflow.keys().collect::<Vec<_>>(), [&Bag::Souls]);
}

#[test]
fn past_its_limit_the_held_list_sheds_its_poorest_and_names_it_but_never_a_locked_thing() {
    let mut player = Player::new(&no_room().rule("held_limit", "2").load());
    let [locked, poorest] = [(); 2].map(|()| player.stock_at(item("Rough Onyx", Grade::Epic), WAITING));
    player.must(Lock { uid: locked, locked: true });
    let spoils = player.win().spoils;
    let displaced: Vec<_> = spoils.iter().filter_map(|spoil| spoil.displaced.clone()).collect();
    assert_eq!(displaced[0], item("Rough Onyx", Grade::Epic));
    assert_eq!([locked, poorest].map(|uid| player.account().things.contains_key(&uid)), [true, false]);
}

#[test]
fn no_battle_begins_while_the_held_list_is_full_of_protected_things() {
    let mut player = Player::new(&no_room().load());
    let gifts: Vec<_> =
        (0..200).map(|_| player.stock_at(item("Cowl", Grade::Worn), Place::Held { kept: true })).collect();
    let refusal = Err(Refusal::HeldListFull { waiting: 200 });
    assert_eq!(player.send(Engage { spawn: player.spawns()[0].id }), refusal);
    assert_eq!(next_step(&player), Step::StopForHeld);

    player.must(Dismantle { uid: gifts[0] });
    player.stock_at(Kind::key_to(floor(10)), Place::Held { kept: true });
    player.skip_to(10);
    assert_eq!(player.send(Challenge {}), refusal);
    player.must(Dismantle { uid: gifts[1] });
    player.must(Challenge {});
}

#[test]
fn a_held_egg_hatches_where_it_is_and_its_hatchling_is_protected() {
    let mut player = Player::new(&no_room().load());
    let uid = player.stock_at(egg("Bristle", Grade::Worn), WAITING);
    let Report::Hatched(hatched) = player.must(Hatch { uid }) else { panic!("nothing hatched") };
    assert!(player.is_protected(hatched[0].uid));
}

#[test]
fn protected_things_move_in_first_and_then_the_oldest() {
    let mut player = Player::new(&no_room().rule("inventory_slots", "1").load());
    let stored = player.stock(item("Rough Onyx", Grade::Worn));
    let [oldest, _] = [(); 2].map(|()| player.stock_at(item("Rough Onyx", Grade::Epic), WAITING));
    let upgrade = player.stock_at(item("Cowl", Grade::Worn), WAITING);
    for (leaver, successor) in [(stored, upgrade), (upgrade, oldest)] {
        player.must(Dismantle { uid: leaver });
        assert_eq!(player.in_bag_now(Bag::Inventory), [successor]);
    }
}

#[test]
fn the_room_that_the_player_made_goes_to_their_own_action() {
    let mut player = Player::new(&no_room().rule("inventory_slots", "1").load());
    let stored = player.stock(item("Cowl", Grade::Worn));
    let held = player.stock_at(item("Rough Onyx", Grade::Epic), WAITING);
    let [sword, shield] =
        [GearSlot::MainHand, GearSlot::OffHand].map(|slot| player.account().worn(slot).unwrap().0);
    assert!(player.send(Unequip { piece: sword }).is_err());

    player.must(Dismantle { uid: stored });
    // Autoplay may well fight on in between.
    player.win();
    player.must(Unequip { piece: sword });
    assert_eq!(player.in_bag_now(Bag::Inventory), [sword]);
    assert!(player.is_protected(held));
    assert!(player.send(Unequip { piece: shield }).is_err());
}

#[test]
fn a_pen_lays_into_the_room_that_the_player_made() {
    let tables =
        no_room().unlocked().rule("soul_bag_slots", "3").set("breeding.csv", "*", "Minutes_Per_Egg", "1");
    let mut player = Player::new(&tables.load());
    player.arrange(|account| account.wallet = account.wallet.moved(Currency::Ichor, 100).unwrap());
    let [male, female] = Gender::ALL.map(|gender| {
        player.stock(Kind::Creature(Creature { gender, ..creature("Bristle", Grade::Worn, 1) }))
    });
    for _ in 0..3 {
        player.stock_at(egg("Whelp", Grade::Epic), WAITING);
    }
    player.must(Breed { pen: PenNumber::MIN, male, female });
    assert_eq!(player.account().free_slots(Bag::Souls), 0);
    player.wait(60);
    assert!(matches!(player.must(Tend {}), Report::Laid(eggs) if eggs.len() == 1));
    assert_eq!(player.account().held().count(), 2);
}

/// The best grade in which a line is owned, hatched or not.
fn best_of_line(account: &Account, line: LineId) -> Option<Grade> {
    let grades = account.things.values().filter_map(|thing| match thing.kind {
        Kind::Egg(egg) if egg.hatches.line == line => Some(egg.grade),
        Kind::Creature(creature) if creature.form.line == line => Some(creature.grade),
        _ => None,
    });
    grades.max()
}

/// Whether the account has as good as `loot` for every slot or line that it could serve.
fn has_as_good(codex: &Codex, account: &Account, loot: &Kind) -> bool {
    let worth = |kind: &Kind| {
        let base = codex.catalog.base(kind.item()?.base)?;
        let (stat, points) = codex.rules.implicit(base, kind.grade()?)?;
        let points = f64::from(points) * if stat == Stat::Hp { codex.rules.power_per_hp } else { 1.0 };
        base.slot.filter(|_| base.class.is_none_or(|class| class == account.hero.class)).zip(Some(points))
    };
    match (loot, worth(loot)) {
        (Kind::Egg(egg), _) => best_of_line(account, egg.hatches.line) >= Some(egg.grade),
        (_, Some((slot, points))) => {
            let owned = account.things.values().filter_map(|thing| worth(&thing.kind));
            let as_good = owned.filter(|&(other, its_points)| other == slot && its_points >= points);
            as_good.count() >= Slot::all().filter(|other| other.takes() == slot).count()
        }
        (loot, None) => matches!(loot, Kind::Item(_)),
    }
}

#[test]
fn three_thousand_autoplay_battles_with_bags_never_emptied_lose_nothing_protected() {
    let mut player = Player::new(&Tables::shipped().pushover().rule("respawn_seconds", "1").load());
    let (mut battles, mut kept, mut dismantled) = (0, Vec::new(), 0);
    while battles < 3000 {
        player.wait(11);
        // A player who sends autoplay into each den, and on to a new floor every thirty battles.
        let climb = player.account().climb.clone();
        let due = Spot::Floor(floor(1 + battles / 30));
        if climb.spot < due.min(climb.open) {
            player.must(Travel { floor: climb.spot.above().unwrap() });
        }
        match next_step(&player) {
            Step::Challenge => drop(player.must(Challenge {})),
            Step::EndChallenge(_) => {
                player.must(Travel { floor: player.account().climb.spot.above().unwrap() });
                continue;
            }
            Step::Hunt(_) | Step::Advance(_) | Step::Look => {
                player.must(Look {});
                player.engage();
            }
            step => panic!("{step:?} after {battles} battles"),
        }
        battles += 1;
        let Conclusion::Victory(victory) = player.finish_battle() else { continue };
        for spoil in victory.spoils {
            let gone =
                spoil.displaced.or(matches!(spoil.fate, Fate::Dismantled(_)).then(|| spoil.loot.clone()));
            if let Some(gone) = gone {
                assert!(has_as_good(&player.codex, player.account(), &gone), "{gone:?} in battle {battles}");
                dismantled += 1;
            }
            if spoil.source != Source::Drop && !matches!(spoil.loot, Kind::Keys(_)) {
                kept.push(spoil.loot);
            }
        }
    }

    let account = player.account();
    let mut owned: Vec<_> = account.things.values().map(|thing| &thing.kind).collect();
    for loot in &kept {
        owned.swap_remove(
            owned.iter().position(|&kind| kind == loot).unwrap_or_else(|| panic!("{loot:?} is lost")),
        );
    }
    assert_eq!(Bag::ALL.map(|bag| account.free_slots(bag)), [0, 0]);
    assert_eq!(account.bags.overflow.values().map(|overflow| overflow.count()).sum::<u64>(), dismantled);
    assert!(dismantled > 300 && account.held().count() > 100, "{dismantled}, {}", account.held().count());
}

fn next_step(player: &Player) -> Step {
    let mut run = Run::default();
    run.autochallenge = true;
    run.next_step(player.situation(), &mut Dice::new(Seed(1)))
}
