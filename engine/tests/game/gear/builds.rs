use engine::account::ClassSoul;
use engine::codex::Bag;
use engine::door::{
    AttachSoul, DetachSoul, Dismantle, ForgetBuild, JoinParty, Report, SaveBuild, SwitchClass, Unequip,
    WearBuild,
};
use engine::gear::{Role, Skipped};
use engine::refusal::Refusal;

use super::*;

#[test]
fn a_build_brings_back_gear_souls_and_party() {
    let mut player = Player::new(&OPEN);
    let (starter, whelp) = (player.loadout().party[0].uid, player.tame("Whelp", Grade::Rare, 5));
    player.refit(AttachSoul { slot: GearSlot::MainHand, creature: whelp });
    player.don(FIRST_TAG, "Crude Fang", Grade::Worn);
    player.must(SaveBuild { number: 5 });
    player.is_told(WearBuild { number: 5 }, GearError::BuildWorn);
    let saved = player.loadout().build();

    // The soul and the party creature trade roles, and the gear changes around them.
    player.refit(DetachSoul { creature: whelp });
    player.refit(JoinParty { slot: PartySlot::First, creature: whelp });
    player.don(MAIN_HAND, "Arming Sword", Grade::Epic);
    player.don(Slot::Gear(GearSlot::Head), "Cowl", Grade::Worn);
    player.refit(AttachSoul { slot: GearSlot::MainHand, creature: starter });
    assert_eq!(player.refit(WearBuild { number: 5 }).build, saved);
}

#[test]
fn a_piece_that_is_gone_is_skipped() {
    let mut player = Player::new(&OPEN);
    let lost = player.don(MAIN_HAND, "Arming Sword", Grade::Rare);
    player.must(SaveBuild { number: 1 });
    let saved = player.loadout().build();
    let sword = player.don(MAIN_HAND, "Arming Sword", Grade::Epic);
    player.don(Slot::Gear(GearSlot::OffHand), "Kite Shield", Grade::Epic);
    player.arrange(|account| account.things.retain(|&uid, _| uid != lost));

    let Fitting { build, skipped, .. } = player.refit(WearBuild { number: 1 });
    assert_eq!(build.pieces[..2], [Some(sword), saved.pieces[1]]);
    assert_eq!(skipped, [gone(Role::Piece(MAIN_HAND), lost)]);
}

fn gone(role: Role, uid: Uid) -> Skipped {
    Skipped { role, wanted: Some(uid), reason: Refusal::NoSuchThing { uid } }
}

#[test]
fn a_creature_goes_on_though_its_kin_has_the_other_slot_and_its_partner_is_gone() {
    let mut player = Player::new(&OPEN);
    let cowl = player.don(Slot::Gear(GearSlot::Head), "Cowl", Grade::Worn);
    player.must(SaveBuild { number: 1 });
    let [first, second] = player.loadout().build().party;
    let (stranger, kin) = (player.tame("Whelp", Grade::Worn, 1), player.tame("Bristle", Grade::Worn, 1));
    player.refit(JoinParty { slot: PartySlot::First, creature: stranger });
    player.refit(JoinParty { slot: PartySlot::Second, creature: kin });
    player.refit(Unequip { piece: cowl });
    player.must(Dismantle { uid: second });

    let report = player.must(WearBuild { number: 1 });
    assert_eq!(report, Report::Skipped(vec![gone(Role::Party(PartySlot::Second), second)]));
    assert_eq!(player.loadout().build().party, [first, stranger]);
    assert_eq!(player.place_of(cowl), Place::Worn(GearSlot::Head));
}

#[test]
fn a_soul_goes_on_though_a_stand_in_piece_holds_its_kin() {
    let mut player = Player::new(&OPEN);
    let [soul, kin] = [(); 2].map(|()| player.tame("Whelp", Grade::Worn, 1));
    let lost = player.don(Slot::Gear(GearSlot::Head), "Cowl", Grade::Worn);
    player.refit(AttachSoul { slot: GearSlot::MainHand, creature: soul });
    player.must(SaveBuild { number: 1 });
    player.don(Slot::Gear(GearSlot::Head), "Cowl", Grade::Rare);
    player.must(Dismantle { uid: lost });
    player.refit(DetachSoul { creature: soul });
    player.refit(AttachSoul { slot: GearSlot::Head, creature: kin });

    assert_eq!(player.refit(WearBuild { number: 1 }).build.souls[0], Some(soul));
    assert_eq!(player.place_of(kin), Place::Bag);
}

#[test]
fn with_the_inventory_full_only_what_needs_room_is_left_undone() {
    let mut player = Player::new(&Tables::shipped().rule("inventory_slots", "1").load());
    player.must(SaveBuild { number: 1 });
    let saved = player.loadout().build();
    let head = Slot::Gear(GearSlot::Head);
    player.don(head, "Cowl", Grade::Worn);
    player.don(MAIN_HAND, "Arming Sword", Grade::Rare);

    let Fitting { build, skipped, .. } = player.refit(WearBuild { number: 1 });
    let reason = GearError::NoRoom { bag: Bag::Inventory, slots: 1 }.into();
    assert_eq!(build.pieces[0], saved.pieces[0]);
    assert_eq!(skipped, [Skipped { role: Role::Piece(head), wanted: None, reason }]);
}

#[test]
fn a_skipped_slot_keeps_its_soul() {
    let mut player = Player::new(&OPEN);
    let lost = player.don(MAIN_HAND, "Arming Sword", Grade::Rare);
    player.must(SaveBuild { number: 1 });
    player.don(MAIN_HAND, "Arming Sword", Grade::Epic);
    player.don(Slot::Gear(GearSlot::OffHand), "Kite Shield", Grade::Epic);
    let whelp = player.tame("Whelp", Grade::Rare, 5);
    player.refit(AttachSoul { slot: GearSlot::MainHand, creature: whelp });
    player.arrange(|account| account.things.retain(|&uid, _| uid != lost));
    assert_eq!(player.refit(WearBuild { number: 1 }).build.souls[0], Some(whelp));
}

#[test]
fn each_class_keeps_five_builds_of_its_own() {
    let mut player = Player::new(&OPEN);
    let [warrior, mage] = ["warrior", "mage"].map(|key| key.parse().unwrap());
    player.arrange(|account| account.hero.classes.extend([(mage, ClassSoul::default())]));
    player.is_told(SaveBuild { number: 0 }, GearError::NoBuild);
    player.is_told(SaveBuild { number: 6 }, GearError::NoBuild);
    player.must(SaveBuild { number: 1 });
    let rating = player.loadout().rating();

    player.refit(SwitchClass { class: mage });
    player.is_told(WearBuild { number: 1 }, GearError::NoBuild);
    player.refit(SwitchClass { class: warrior });
    assert_eq!(player.refit(WearBuild { number: 1 }).after, rating);
    player.must(ForgetBuild { number: 1 });
    player.is_told(ForgetBuild { number: 1 }, GearError::NoBuild);
}
