use engine::account::{GearSlot, Kind, Place, Slot, Spot};
use engine::bags::{Fate, Source};
use engine::codex::{Bag, Boon, Category, Codex, Opens};
use engine::door::{BuyBoon, Dismantle, Equip, Forfeit, Hatch, Learn, ReplayLesson, Socket, Travel, Upgrade};
use engine::gear::Gradable;
use engine::opening::{due, unlocks_between};
use engine::refusal::Refusal;
use engine::tower::Victory;
use engine::units::{Currency, Grade, Level, System, Tier, Uid};

use crate::stock::{creature, egg, item};
use crate::support::{CODEX, Player, Tables, floor};

/// Nothing drops but what the opening gives.
fn barren() -> Tables {
    Tables::shipped().pushover().rule("drop_scale", "0").rule("key_scale", "0").edit(
        "first_win_drops.csv",
        |rows| {
            rows.truncate(2);
            rows[1][0] = "999".into();
        },
    )
}

impl Player {
    fn due(&self) -> Vec<&str> {
        due(&self.codex, self.account(), self.now).iter().map(|cue| cue.lesson.name.as_str()).collect()
    }

    fn is_due(&self, lesson: &str) -> bool {
        self.due().contains(&lesson)
    }

    #[track_caller]
    fn subject_of(&self, lesson: &str) -> Uid {
        let cues = due(&self.codex, self.account(), self.now);
        cues.iter().find(|cue| cue.lesson.name == lesson).unwrap().subject.unwrap()
    }

    fn learn(&mut self, lesson: &str) {
        self.must(Learn { lesson: lesson.into() });
    }

    fn clear_and_ascend(&mut self) -> Victory {
        let victory = self.win();
        self.must(Travel { floor: self.account().climb.open });
        victory
    }

    fn weapon_in_hand(&self) -> Uid {
        self.account().worn(GearSlot::MainHand).unwrap().0
    }

    fn take_in_hand(&mut self, piece: Uid) {
        self.must(Equip { slot: Slot::Gear(GearSlot::MainHand), piece, carry_soul: false });
    }

    fn upgrade_weapon(&mut self) {
        let (uid, weapon) = self.account().worn(GearSlot::MainHand).unwrap();
        self.must(Upgrade { subject: Gradable::Item(uid), into: weapon.grade.next().unwrap() });
    }

    fn socket_newest(&mut self) {
        let stone = Uid(self.account().bags.last_uid);
        self.must(Socket { host: self.weapon_in_hand(), stone, replacing: None });
    }
}

fn gifts(victory: &Victory) -> Vec<&Kind> {
    victory.spoils.iter().filter(|spoil| spoil.source == Source::Opening).map(|spoil| &spoil.loot).collect()
}

#[test]
fn the_first_fight_is_taught_a_beat_at_a_time_and_lapses_upstairs() {
    let mut player = Player::new(&barren().load());
    for beat in ["start", "move", "target", "lock"] {
        let lesson = format!("first_fight_{beat}");
        assert_eq!(player.due(), [lesson.as_str(), "class_soul"]);
        player.learn(&lesson);
    }
    player.win();
    assert_eq!(player.due(), ["first_fight_order", "ascend_portal", "weapon_drop", "class_soul"]);
    player.must(Travel { floor: Spot::Floor(floor(2)) });
    assert_eq!(player.due(), ["weapon_drop", "class_soul"]);
}

#[test]
fn every_class_can_follow_each_item_lesson_on_the_gifts_alone() {
    let codex = barren().load();
    for (seed, class) in (1..).zip(["warrior", "mage", "archer"].repeat(4)) {
        let mut player = Player::of_class(&codex, class, seed);
        player.learn("class_soul");
        let first_weapon = player.weapon_in_hand();

        assert_eq!(gifts(&player.clear_and_ascend())[0].grade(), Some(Grade::Common));
        assert_eq!(player.due(), ["weapon_drop"]);
        player.take_in_hand(player.subject_of("weapon_drop"));

        assert_eq!(player.clear_and_ascend().scrap, 1);
        assert_eq!(player.due(), ["materials_drop"]);
        player.upgrade_weapon();
        assert_eq!(player.purse(Currency::Scrap), 0);

        assert_eq!(gifts(&player.clear_and_ascend())[0].grade(), Some(Grade::Common));
        assert_eq!(player.due(), ["gem_drop"]);
        player.socket_newest();

        assert_eq!(gifts(&player.clear_and_ascend())[0].grade(), Some(Grade::Worn));
        assert_eq!(player.due(), ["single_hatch"]);
        let egg = player.account().in_bag(Bag::Souls).find(|thing| matches!(thing.kind, Kind::Egg(_)));
        player.must(Hatch { uid: egg.unwrap().uid });

        assert!(gifts(&player.clear_and_ascend()).is_empty());
        assert_eq!(player.due(), ["single_dismantle", "autoplay"]);
        assert_eq!(player.subject_of("single_dismantle"), first_weapon);
        player.must(Dismantle { uid: first_weapon });
        assert_eq!(player.due(), ["autoplay"]);
    }
}

#[test]
fn a_gift_comes_once_however_often_its_floor_is_won() {
    let mut player = Player::new(&barren().load());
    for _ in 1..=4 {
        player.clear_and_ascend();
    }
    for number in 1..=4 {
        player.must(Travel { floor: Spot::Floor(floor(number)) });
        let victory = player.win();
        assert_eq!((gifts(&victory).len(), victory.scrap), (0, 0));
    }
    assert_eq!(player.account().things_at(Place::Bag).count(), 3);
}

#[test]
fn dismantling_the_gift_weapon_strands_no_later_lesson() {
    let mut player = Player::new(&barren().load());
    player.clear_and_ascend();
    player.must(Dismantle { uid: player.subject_of("weapon_drop") });
    assert!(!player.is_due("weapon_drop"), "there is nothing to point at");
    player.clear_and_ascend();
    assert!(player.is_due("materials_drop"));
    player.upgrade_weapon();
    player.clear_and_ascend();
    assert!(player.is_due("gem_drop"), "the upgrade gave the first weapon a socket");
    player.socket_newest();
    assert!(!player.is_due("gem_drop"));
}

#[test]
fn the_scrap_covers_the_weapon_in_hand_and_its_lesson_waits_if_it_is_spent() {
    let mut player = Player::new(&barren().load());
    player.clear_and_ascend();
    let uid = player.weapon_in_hand();
    player.arrange(|account| {
        let Kind::Item(weapon) = &mut account.things.get_mut(&uid).unwrap().kind else { panic!() };
        weapon.grade = Grade::Epic;
    });
    assert_eq!(player.clear_and_ascend().scrap, 5);
    player.must(BuyBoon { boon: Boon::Incense, trial: true });
    assert!(!player.is_due("materials_drop"));
    player.must(Dismantle { uid: player.subject_of("weapon_drop") });
    assert!(player.is_due("materials_drop"));
}

#[test]
fn a_full_bag_holds_a_gift_until_there_is_room() {
    let mut player = Player::new(&barren().rule("inventory_slots", "0").load());
    assert_eq!(player.win().spoils[0].fate, Fate::Held(None));
    assert!(!player.is_due("weapon_drop"));
    player.arrange(|account| account.bags.inventory_slots = 1);
    player.learn("ascend_portal");
    assert!(player.is_due("weapon_drop"));
}

#[test]
fn what_the_player_has_done_unprompted_is_not_taught() {
    let mut player = Player::new(&barren().load());
    let uid = player.stock(egg("Wisp", Grade::Worn));
    player.must(Hatch { uid });
    player.skip_to(4);
    assert_eq!(gifts(&player.win()).len(), 1);
    assert!(!player.is_due("single_hatch"));
    player.must(ReplayLesson { lesson: "single_hatch".into() });
    assert_eq!(player.due()[0], "single_hatch");
}

#[test]
fn the_ultimate_is_taught_in_the_first_fight_that_has_one() {
    let mut player = Player::new(&CODEX);
    player.engage();
    assert!(!player.is_due("ultimate"));
    player.must(Forfeit {});
    let xp = CODEX.xp(Level::new(10).unwrap()).cumulative;
    player.arrange(|account| account.hero.classes.values_mut().for_each(|soul| soul.xp = xp));
    assert!(!player.is_due("ultimate"));
    player.engage();
    assert!(player.is_due("ultimate"));
}

#[test]
fn an_empty_floor_teaches_incense_and_ten_minutes_later_bait() {
    let mut player = Player::new(&barren().rule("pool_cap", "1").load());
    let droughts = |player: &Player| ["drought_incense", "drought_bait"].map(|lesson| player.is_due(lesson));
    assert_eq!(droughts(&player), [false, false]);
    player.win();
    assert_eq!(droughts(&player), [true, false]);
    player.learn("drought_incense");
    player.wait(599);
    assert_eq!(droughts(&player), [false, false]);
    player.wait(1);
    assert_eq!(droughts(&player), [false, true]);
}

#[test]
fn each_rung_is_taught_on_its_floor_and_not_before() {
    for system in System::ALL {
        let mut player = Player::new(&CODEX);
        let uid = player.weapon_in_hand();
        player.arrange(|account| {
            let Kind::Item(weapon) = &mut account.things.get_mut(&uid).unwrap().kind else { panic!() };
            weapon.grade = Grade::Rare;
        });
        let of = |category| CODEX.catalog.of_tier(Tier::MIN).find(|base| base.category == category).unwrap();
        let stock =
            [Category::Armour, Category::Scroll].map(|category| item(&of(category).name, Grade::Worn));
        let souls = [egg("Wisp", Grade::Worn), Kind::Creature(creature("Wisp", Grade::Worn, 1))];
        for kind in [stock.clone(), stock, souls.clone(), souls].concat() {
            player.stock(kind);
        }
        let (name, opens) = (system.word(), CODEX.opens_at(system));
        let before = opens.previous().unwrap();
        player.skip_to(before.get().into());
        assert!(!player.is_due(name), "{name}");
        let locked = Refusal::Locked { system, floor: opens, maxf: before };
        assert_eq!(player.send(Learn { lesson: name.into() }), Err(locked));

        player.skip_to(opens.get().into());
        assert!(player.is_due(name), "{name}");
        assert!(unlocks_between(&CODEX, before, opens).any(|lesson| lesson.name == name));
        assert_eq!(unlocks_between(&CODEX, opens, opens).count(), 0);
        player.learn(name);
        assert!(!player.is_due(name), "{name}");
    }
}

#[test]
fn a_rung_with_nothing_to_practise_on_waits() {
    let mut player = Player::new(&CODEX);
    player.skip_to(50);
    assert_eq!(player.account().in_bag(Bag::Inventory).count(), 0);
    let rungs = due(&CODEX, player.account(), player.now).into_iter().map(|cue| cue.lesson);
    let rungs = rungs.filter(|lesson| matches!(lesson.opens, Opens::WithSystem { .. }));
    let names: Vec<_> = rungs.map(|lesson| lesson.name.as_str()).collect();
    assert_eq!(names, ["autoplay", "auto_pvp", "grading", "upgrade_all", "trader", "classes"]);
}

#[test]
fn a_lapsed_lesson_can_be_replayed_but_not_one_still_ahead() {
    let mut player = Player::new(&CODEX);
    player.skip_to(2);
    player.must(ReplayLesson { lesson: "first_fight_target".into() });
    assert_eq!(player.due()[0], "first_fight_target");
    assert_eq!(
        player.send(ReplayLesson { lesson: "gem_drop".into() }),
        Err(Refusal::LessonAhead { floor: floor(3) })
    );
    assert_eq!(player.send(ReplayLesson { lesson: "flying".into() }), Err(Refusal::NoSuchLesson));
    assert_eq!(player.send(Learn { lesson: "weapon_drop".into() }), Err(Refusal::LearntByDoing));
}

#[test]
fn a_lesson_that_could_not_be_shown_or_ended_is_a_fault() {
    for (row, column, value) in [
        ("2", "After", "first_fight_lock"),
        ("10", "Deed", ""),
        ("10", "Grade", ""),
        ("10", "Cleared", ""),
        ("10", "Via", "menu>>\"]"),
        ("10", "Anchor", ""),
        ("10", "Beat", "autoplay"),
        ("10", "Line", &"long ".repeat(20)),
    ] {
        let faults =
            Codex::load(&Tables::shipped().set("opening.csv", row, column, value).0).unwrap_err().listed;
        let places: Vec<_> =
            faults.iter().map(|fault| (fault.file.as_str(), fault.column.as_deref())).collect();
        assert_eq!(places, [("opening.csv", Some(column))]);
    }
}
