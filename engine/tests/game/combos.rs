//! Which conditions a party meets, and which spare pieces beat what it wears.

use engine::account::{GearSlot, Kind, PartySlot};
use engine::door::{AttachSoul, JoinParty};
use engine::effect::Need;
use engine::gear::{Combo, ComboState, Helper, Member, combos, is_upgrade, upgrades};
use engine::units::{Grade, Uid};

use crate::stock::{creature, item};
use crate::support::{CODEX, Player, Tables};

/// The Thornback line's Burr pays against a mark that the Dusthound line's first move leaves, and its own only
/// at level 9.
fn player() -> Player {
    let burr = |tables: Tables, column| {
        tables.set("moves.csv", "M-THORNBACK-4", column, "bonus 30% if foe has Scented")
    };
    let bite = |tables: Tables, column| {
        ["M-DUSTHOUND-1", "M-THORNBACK-3"]
            .into_iter()
            .fold(tables, |tables, id| tables.set("moves.csv", id, column, "foe Scented: speed -1 for 2"))
    };
    let columns = ["Effect_S1", "Effect_S2", "Effect_S3"];
    let tables = columns
        .into_iter()
        .fold(Tables::shipped().unlocked(), |tables, column| bite(burr(tables, column), column));
    let tables = ["Synergy", "Anti"]
        .into_iter()
        .fold(tables, |tables, column| tables.set("moves.csv", "M-DUSTHOUND-1", column, ""));
    let mut player = Player::new(&tables.load());
    let bristle = player.stock(Kind::Creature(creature("Bristle", Grade::Worn, 5)));
    player.must(JoinParty { slot: PartySlot::First, creature: bristle });
    player
}

fn burr(player: &Player) -> ComboState {
    let needs_the_mark = |combo: &Combo| combo.need == Need::Debuff("Scented".parse().unwrap());
    combos(&player.codex, player.account()).unwrap().into_iter().find(needs_the_mark).unwrap().state
}

fn whelp(player: &mut Player, level: i64) -> Uid {
    player.stock(Kind::Creature(creature("Whelp", Grade::Worn, level)))
}

#[test]
fn an_idle_condition_names_who_would_meet_it_and_is_met_once_they_join() {
    let mut player = player();
    assert_eq!(burr(&player), ComboState::Idle(Vec::new()));
    let veteran = whelp(&mut player, 20);
    whelp(&mut player, 19);
    assert_eq!(burr(&player), ComboState::Idle(vec![Helper::InParty(veteran)]));
    player.must(JoinParty { slot: PartySlot::Second, creature: veteran });
    assert!(matches!(burr(&player), ComboState::Met(Member::Creature(PartySlot::Second), Some(_))));
}

#[test]
fn a_creature_too_young_for_the_move_would_still_lend_it_as_a_soul() {
    let mut player = player();
    let young = whelp(&mut player, 1);
    assert_eq!(burr(&player), ComboState::Idle(vec![Helper::AsSoul(young, GearSlot::MainHand)]));
    player.must(AttachSoul { slot: GearSlot::MainHand, creature: young });
    assert!(matches!(burr(&player), ComboState::Met(Member::Hero, Some(_))));
}

#[test]
fn a_piece_is_an_upgrade_only_if_it_can_be_worn_today_and_raises_power() {
    let mut player = Player::new(&CODEX);
    let drops = [
        item("Arming Sword", Grade::Rare),
        item("Arming Sword", Grade::Worn),
        item("Champion's Arming Sword", Grade::Void),
        Kind::Creature(creature("Whelp", Grade::Void, 50)),
    ];
    assert_eq!(
        drops.each_ref().map(|drop| is_upgrade(&CODEX, player.account(), drop)),
        [true, false, false, false]
    );
    let [better, ..] = drops.map(|drop| player.stock(drop));
    assert_eq!(upgrades(&CODEX, player.account()), [better].into());
}
