use engine::codex::Bag;
use engine::door::{JoinParty, Socket, Unequip};
use engine::gear::Source;
use engine::stats::Bonuses;
use engine::units::{Stat, Tier};

use super::*;

#[test]
fn the_main_hand_implicit_grid() {
    const GRID: [[u32; 10]; 10] = [
        [17, 33, 50, 66, 83, 99, 116, 132, 149, 165],
        [18, 37, 55, 74, 92, 111, 129, 148, 166, 185],
        [20, 41, 61, 82, 102, 123, 143, 164, 184, 205],
        [22, 45, 67, 90, 112, 135, 157, 180, 202, 224],
        [24, 49, 73, 98, 122, 147, 171, 195, 220, 244],
        [26, 53, 79, 106, 132, 158, 185, 211, 238, 264],
        [28, 57, 85, 114, 142, 170, 199, 227, 255, 284],
        [30, 61, 91, 121, 152, 182, 213, 243, 273, 304],
        [32, 65, 97, 129, 162, 194, 226, 259, 291, 323],
        [34, 69, 103, 137, 172, 206, 240, 275, 309, 343],
    ];
    for (class, tier) in OPEN.classes.iter().flat_map(|class| Tier::all().map(move |tier| (class, tier))) {
        let weapon = OPEN.catalog.weapons(class.id, tier)[0].unwrap();
        for grade in Grade::ALL {
            let expected = Some((Stat::Attack, GRID[grade.index()][tier.index()]));
            assert_eq!(OPEN.rules.implicit(weapon, grade), expected, "{grade} {}", weapon.name);
        }
    }
}

#[test]
fn a_new_weapon_raises_attack_and_sends_the_old_one_to_the_bag() {
    let mut player = Player::new(&OPEN);
    let old = player.loadout().piece(MAIN_HAND).unwrap().uid;
    player.don(MAIN_HAND, "Arming Sword", Grade::Void);
    // (34 + 117 / 4) x 17/8 + 188
    assert_eq!((player.stats_of(Member::Hero).attack, player.place_of(old)), (322, Place::Bag));
}

#[test]
fn power_is_attack_defense_and_a_fifth_of_hp_over_all_three() {
    let rating = Player::new(&OPEN).loadout().rating();
    let fifths = 5 * (rating.total(Stat::Attack) + rating.total(Stat::Defense)) + rating.total(Stat::Hp);
    assert_eq!(i64::from(rating.power), (fifths + 2) / 5);
}

#[test]
fn a_piece_must_suit_the_slot_the_class_and_the_account_level() {
    let mut player = Player::new(&OPEN);
    let [cowl, staff, veteran] =
        ["Cowl", "Crystal Staff", "Veteran's Arming Sword"].map(|name| player.spare(name, Grade::Worn));
    player.is_told(equip(MAIN_HAND, cowl), GearError::WrongKind);
    player.is_told(equip(MAIN_HAND, staff), GearError::OtherClass("mage".parse().unwrap()));
    player.reach_account_level(9);
    player.is_told(equip(MAIN_HAND, veteran), GearError::AccountLevel(10));
    player.reach_account_level(10);
    player.refit(equip(MAIN_HAND, veteran));
    player.is_told(equip(MAIN_HAND, veteran), GearError::AlreadyThere);
}

#[test]
fn a_full_inventory_allows_a_swap_but_not_an_unequip() {
    let mut player = Player::new(&OPEN);
    player.arrange(|account| account.bags.inventory_slots = 1);
    let piece = player.don(MAIN_HAND, "Arming Sword", Grade::Rare);
    player.is_told(Unequip { piece }, GearError::NoRoom { bag: Bag::Inventory, slots: 1 });
}

#[test]
fn two_worn_accessories_trade_places() {
    let mut player = Player::new(&OPEN);
    let [first, second] = [GearSlot::FirstAccessory, GearSlot::SecondAccessory].map(Slot::Gear);
    let signet = player.don(first, "Crude Signet", Grade::Worn);
    let relic = player.don(second, "Crude Relic", Grade::Worn);
    player.refit(equip(second, signet));
    assert_eq!(player.place_of(relic), first.place());
}

#[test]
fn a_tag_s_rune_multiplies_the_whole_creature_and_no_other() {
    let mut player = Player::new(&OPEN);
    let other = player.stats_of(SECOND);
    let host = player.don(FIRST_TAG, "Crude Heart", Grade::Uncommon);
    player.don(Slot::Tag(TagSlot::FirstB), "Crude Fang", Grade::Worn);
    let stone = player.spare("Faded Rune of Ruin", Grade::Worn);
    player.refit(Socket { host, stone, replacing: None });

    let mut tags = Bonuses::default();
    (tags[Stat::Hp].flat, tags[Stat::Attack].flat, tags[Stat::Attack].increased) = (136.0, 54.0, 0.066);
    let nature = player.loadout().party[0].form.unwrap().into();
    assert_eq!(
        player.stats_of(FIRST),
        OPEN.rules.creature_stats(nature, Level::MIN, Some(Grade::Worn), &tags)
    );
    assert_eq!(player.stats_of(SECOND), other);
}

#[test]
fn a_tag_above_its_new_creature_stays_on_and_gives_nothing() {
    let mut player = Player::new(&OPEN);
    let (starter, bare) = (player.loadout().party[0].uid, player.stats_of(FIRST));
    let (veteran, fang) = (player.tame("Whelp", Grade::Worn, 10), player.spare("Sturdy Fang", Grade::Worn));
    player.reach_account_level(50);
    player.is_told(equip(FIRST_TAG, fang), GearError::CreatureLevel(10));
    player.refit(JoinParty { slot: PartySlot::First, creature: veteran });
    let armed = player.refit(equip(FIRST_TAG, fang)).after;

    player.refit(JoinParty { slot: PartySlot::First, creature: starter });
    assert_eq!((player.place_of(fang), player.stats_of(FIRST)), (FIRST_TAG.place(), bare));
    assert_eq!(player.refit(JoinParty { slot: PartySlot::First, creature: veteran }).after, armed);
}

#[test]
fn a_party_holds_one_creature_of_a_line() {
    let mut player = Player::new(&OPEN);
    let creature = player.tame("Thornback", Grade::Rare, 70);
    player.is_told(JoinParty { slot: PartySlot::Second, creature }, GearError::PartyLineTaken);
    player.refit(JoinParty { slot: PartySlot::First, creature });
    let partner = player.loadout().party[1].uid;
    assert_eq!(
        player.refit(JoinParty { slot: PartySlot::Second, creature }).build.party,
        [partner, creature]
    );
}

#[test]
fn a_fight_keeps_and_pays_the_team_that_it_began_with() {
    let mut player = Player::new(&Tables::shipped().pushover().load());
    let (starter, newcomer) = (player.loadout().party[0].uid, player.tame("Whelp", Grade::Void, 1));
    player.engage();
    let fight = player.account().fight.clone();
    player.don(MAIN_HAND, "Arming Sword", Grade::Void);
    player.refit(JoinParty { slot: PartySlot::First, creature: newcomer });
    assert_eq!(player.account().fight, fight);

    player.finish_with_a_win();
    let earned = [starter, newcomer].map(|uid| player.account().creature(uid).unwrap().xp > 0);
    assert_eq!(earned, [true, false]);
}

#[test]
fn the_sources_of_a_stat_sum_to_it() {
    let mut player = Player::new(&OPEN);
    let host = player.don(MAIN_HAND, "Arming Sword", Grade::Common);
    let stone = player.spare("Rough Garnet", Grade::Worn);
    player.refit(Socket { host, stone, replacing: None });
    player.don(FIRST_TAG, "Crude Fang", Grade::Epic);
    player.arrange(|account| account.hero.classes.values_mut().for_each(|soul| soul.grade = Grade::Void));

    let loadout = player.loadout();
    let attack = [
        (Source::Level, 250),
        (Source::Implicit(MAIN_HAND), 38),
        (Source::Sockets(MAIN_HAND), 11),
        (Source::Grade, 60),
    ];
    assert_eq!(loadout.sources(Member::Hero, Stat::Attack), attack);
    for (member, stat) in Member::ALL.into_iter().flat_map(|member| Stat::ALL.map(|stat| (member, stat))) {
        let sum: i64 = loadout.sources(member, stat).iter().map(|(_, points)| points).sum();
        assert_eq!(sum, i64::from(loadout.stats(member)[stat]), "{member:?} {stat}");
    }
}

#[test]
fn party_members_that_the_codex_has_lost_can_be_swapped_out_one_at_a_time() {
    let mut player = Player::new(&OPEN);
    let party = player.loadout().build().party;
    player.arrange(|account| {
        for (uid, form) in party.into_iter().zip(["DFMC-991", "DFMC-994"]) {
            let Kind::Creature(creature) = &mut account.things.get_mut(&uid).unwrap().kind else { panic!() };
            creature.form = form.parse().unwrap();
        }
    });
    let engage = engine::door::Engage { spawn: player.spawns()[0].id };
    for (slot, name) in PartySlot::ALL.into_iter().zip(["Whelp", "Ember"]) {
        assert!(matches!(player.send(engage.clone()), Err(engine::refusal::Refusal::NotInCodex { .. })));
        let creature = player.tame(name, Grade::Worn, 1);
        player.refit(engine::door::JoinParty { slot, creature });
    }
    player.must(engage);
}
