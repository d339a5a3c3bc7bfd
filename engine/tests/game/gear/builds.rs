use engine::account::ClassSoul;
use engine::door::{AttachSoul, DetachSoul, ForgetBuild, JoinParty, SaveBuild, SwitchClass, WearBuild};

use super::*;

#[test]
fn a_build_brings_back_gear_souls_and_party() {
    let mut player = Player::new(&OPEN);
    let (starter, whelp) = (player.loadout().party[0].uid, player.tame("Whelp", Grade::Rare, 5));
    player.refit(AttachSoul { slot: GearSlot::MainHand, creature: whelp });
    player.don(FIRST_TAG, "Crude Fang", Grade::Worn);
    player.must(SaveBuild { number: 5 });
    player.is_told(WearBuild { number: 5 }, Misfit::BuildWorn);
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

    let worn = player.refit(WearBuild { number: 1 }).build;
    assert_eq!(
        (&worn.pieces[..2], saved.missing_from(&worn)),
        ([Some(sword), saved.pieces[1]].as_slice(), 1)
    );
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
    player.is_told(SaveBuild { number: 0 }, Misfit::NoBuild);
    player.is_told(SaveBuild { number: 6 }, Misfit::NoBuild);
    player.must(SaveBuild { number: 1 });
    let rating = player.loadout().rating();

    player.refit(SwitchClass { class: mage });
    player.is_told(WearBuild { number: 1 }, Misfit::NoBuild);
    player.refit(SwitchClass { class: warrior });
    assert_eq!(player.refit(WearBuild { number: 1 }).after, rating);
    player.must(ForgetBuild { number: 1 });
    player.is_told(ForgetBuild { number: 1 }, Misfit::NoBuild);
}
