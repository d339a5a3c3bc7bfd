use engine::battle::Fighter;
use engine::codex::Bag;
use engine::door::{AttachSoul, DetachSoul, JoinParty, Unequip};
use engine::gear::party;
use engine::refusal::Refusal;
use engine::units::System;

use super::*;
use crate::support::CODEX;

fn fighters(player: &Player) -> [Fighter; 3] {
    party(&player.codex, player.account()).unwrap().0
}

fn attach(player: &mut Player, slot: GearSlot, name: &str, grade: Grade) -> Uid {
    let creature = player.tame(name, grade, 1);
    player.refit(AttachSoul { slot, creature });
    creature
}

fn armoured() -> Player {
    let mut player = Player::new(&OPEN);
    let armour = [(GearSlot::Head, "Cowl"), (GearSlot::Gloves, "Handwraps"), (GearSlot::Feet, "Footwraps")];
    for (slot, name) in armour {
        player.don(Slot::Gear(slot), name, Grade::Worn);
    }
    player
}

#[test]
fn an_ability_slot_grants_its_move_by_stage_and_grade_and_strike_goes() {
    let mut player = Player::new(&OPEN);
    let moves = |player: &Player| {
        fighters(player)[0]
            .moves
            .iter()
            .map(|known| format!("{} {}", known.name, known.power))
            .collect::<Vec<_>>()
    };
    assert_eq!(moves(&player), ["Strike 50"]);
    let creature = attach(&mut player, GearSlot::OffHand, "Thornback", Grade::Void);
    attach(&mut player, GearSlot::MainHand, "Whelp", Grade::Worn);
    assert_eq!(moves(&player), ["Pounce 95", "Gutting Tusk 160"]);

    player.refit(DetachSoul { creature });
    player.refit(Unequip { piece: player.loadout().piece(MAIN_HAND).unwrap().uid });
    assert_eq!((moves(&player), player.place_of(creature)), (vec!["Strike 50".to_owned()], Place::Bag));
}

#[test]
fn a_local_soul_multiplies_its_own_piece_by_stage_and_grade() {
    // (16 x 1.35 + 7 + 117 / 4) x 23/8 + 188, and the same with 1 + 0.35 x 1.25 x 2.
    for (name, grade, defense) in [("Bristle", Grade::Worn, 354), ("Thornback", Grade::Void, 378)] {
        let mut player = Player::new(&OPEN);
        player.don(Slot::Gear(GearSlot::Chest), "Padded Jerkin", Grade::Void);
        attach(&mut player, GearSlot::Chest, name, grade);
        assert_eq!(player.stats_of(Member::Hero).defense, defense);
        assert!(fighters(&player).iter().all(|fighter| fighter.passives.is_empty()));
    }
}

#[test]
fn a_plain_stat_soul_is_in_the_stats_and_not_counted_again_in_battle() {
    let mut player = armoured();
    let before = fighters(&player);
    attach(&mut player, GearSlot::Head, "Whelp", Grade::Worn);
    attach(&mut player, GearSlot::Feet, "Yggdrasil", Grade::Worn);
    let changes = before.iter().zip(fighters(&player)).map(|(before, after)| {
        (after.attack > before.attack, after.defense > before.defense, after.passives.len())
    });
    assert_eq!(changes.collect::<Vec<_>>(), [(true, true, 0), (false, true, 0), (false, true, 0)]);
}

#[test]
fn other_passives_go_to_the_hero_or_to_all_three() {
    let mut player = armoured();
    attach(&mut player, GearSlot::Gloves, "Bristle", Grade::Void);
    attach(&mut player, GearSlot::Feet, "Button", Grade::Worn);
    let passives =
        fighters(&player).map(|fighter| fighter.passives.iter().map(ToString::to_string).collect::<Vec<_>>());
    assert_eq!(passives, [vec!["thorns 8%", "taken -2%"], vec!["taken -2%"], vec!["taken -2%"]]);
}

#[test]
fn power_counts_a_passive_as_the_stat_that_it_stands_for_times_its_uptime() {
    let gain = |slot, name| {
        let mut player = armoured();
        let creature = player.tame(name, Grade::Void, 1);
        let Fitting { before, after, .. } = player.refit(AttachSoul { slot, creature });
        (f64::from(after.power - before.power), before.stats.map(|stats| f64::from(stats.attack)))
    };
    // +8% Attack above 70% HP, for the hero.
    let (gained, [hero, ..]) = gain(GearSlot::Head, "Bristle");
    assert!((gained - hero * 0.08 * 0.47).abs() <= 1.0, "{gained}");
    // +10% damage for Beasts, of which the party has one.
    let (gained, [_, beast, _]) = gain(GearSlot::Feet, "Whelp");
    assert!((gained - beast * 0.10).abs() <= 1.0, "{gained}");
}

#[test]
fn one_soul_of_a_line_is_worn_even_by_way_of_a_spare_piece() {
    let mut player = armoured();
    attach(&mut player, GearSlot::Head, "Whelp", Grade::Worn);
    let creature = player.tame("Dusthound", Grade::Worn, 1);
    player.is_told(AttachSoul { slot: GearSlot::Feet, creature }, GearError::SoulLineTaken);

    let head = Slot::Gear(GearSlot::Head);
    let cowl = player.loadout().piece(head).unwrap().uid;
    player.refit(Unequip { piece: cowl });
    player.refit(AttachSoul { slot: GearSlot::Feet, creature });
    player.is_told(equip(head, cowl), GearError::SoulLineTaken);
}

#[test]
fn a_creature_is_a_soul_or_in_the_party_and_never_both() {
    let mut player = Player::new(&OPEN);
    let (starter, soul) =
        (player.loadout().party[0].uid, attach(&mut player, GearSlot::MainHand, "Whelp", Grade::Worn));
    player.is_told(AttachSoul { slot: GearSlot::OffHand, creature: starter }, GearError::NotInBag);
    player.is_told(JoinParty { slot: PartySlot::First, creature: soul }, GearError::NotInBag);
    player.is_told(AttachSoul { slot: GearSlot::Head, creature: soul }, GearError::NoHost);
    player.is_told(DetachSoul { creature: starter }, GearError::NotThere);
    player.arrange(|account| account.bags.soul_slots = 1);
    player.is_told(DetachSoul { creature: soul }, GearError::NoRoom { bag: Bag::Souls, slots: 1 });
}

#[test]
fn a_soul_stays_on_its_piece_unless_it_is_carried_across() {
    let mut player = Player::new(&OPEN);
    let old = player.loadout().piece(MAIN_HAND).unwrap().uid;
    let first = attach(&mut player, GearSlot::MainHand, "Whelp", Grade::Worn);
    player.don(MAIN_HAND, "Arming Sword", Grade::Rare);
    assert_eq!(player.place_of(first), Place::Soul(old));

    let second = attach(&mut player, GearSlot::MainHand, "Button", Grade::Worn);
    player.refit(Equip { slot: MAIN_HAND, piece: old, carry_soul: true });
    assert_eq!([first, second].map(|soul| player.place_of(soul)), [Place::Bag, Place::Soul(old)]);
}

#[test]
fn a_worn_soul_earns_what_the_party_earns_and_a_spare_one_nothing() {
    let mut player = Player::new(&Tables::shipped().unlocked().pushover().load());
    let spare = attach(&mut player, GearSlot::MainHand, "Button", Grade::Worn);
    player.don(MAIN_HAND, "Arming Sword", Grade::Rare);
    let worn = attach(&mut player, GearSlot::MainHand, "Whelp", Grade::Worn);
    player.win();
    let earned = player.loadout().party[0].creature.xp;
    assert!(earned > 0);
    assert_eq!([worn, spare].map(|uid| player.account().creature(uid).unwrap().xp), [earned, 0]);
}

#[test]
fn souls_wait_for_their_rung() {
    let mut player = Player::new(&CODEX);
    let door = AttachSoul { slot: GearSlot::MainHand, creature: player.tame("Whelp", Grade::Worn, 1) };
    player.skip_to(11);
    assert!(matches!(player.send(door.clone()), Err(Refusal::Locked { system: System::Souls, .. })));
    player.skip_to(12);
    player.refit(door);
}

#[test]
fn souls_that_are_carried_across_keep_their_slots_when_two_accessories_trade_places() {
    let mut player = Player::new(&OPEN);
    let [first, second] = [GearSlot::FirstAccessory, GearSlot::SecondAccessory];
    let signet = player.don(Slot::Gear(first), "Crude Signet", Grade::Worn);
    let relic = player.don(Slot::Gear(second), "Crude Relic", Grade::Worn);
    let boar = attach(&mut player, first, "Thornback", Grade::Worn);
    let hound = attach(&mut player, second, "Whelp", Grade::Worn);
    player.refit(Equip { carry_soul: true, ..equip(Slot::Gear(second), signet) });
    assert_eq!([boar, hound].map(|soul| player.place_of(soul)), [relic, signet].map(Place::Soul));
}
