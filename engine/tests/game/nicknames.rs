//! Creatures' nicknames.

use engine::account::{GearSlot, NameFault, PartySlot};
use engine::door::Nickname;
use engine::pvp::Team;
use engine::refusal::Refusal;

use crate::support::{CODEX, FILES, Player};

#[test]
fn a_nickname_is_used_in_the_tower_and_never_in_the_arena() {
    let mut player = Player::new(&CODEX);
    let (uid, _) = player.account().party_member(PartySlot::First).unwrap();
    player.must(Nickname { uid, name: "  Old   Tom ".into() });
    player.engage();
    assert_eq!(player.account().fight.as_ref().unwrap().lineup.teams[0][1].name, "Old Tom");
    assert_eq!(Team::of(&CODEX, player.account()).unwrap().fighters[1].name, "Bristle");

    player.must(Nickname { uid, name: " ".into() });
    assert_eq!(player.account().things[&uid].nickname, None);
}

#[test]
fn a_nickname_is_filtered_like_a_name_and_only_a_creature_has_one() {
    let mut player = Player::new(&CODEX);
    let (uid, _) = player.account().party_member(PartySlot::First).unwrap();
    let blocked = FILES["blocked_words.csv"].lines().nth(1).unwrap().split(',').next().unwrap();
    for (name, reason) in
        [("<b>Tom", NameFault::Characters), ("Jo", NameFault::Length), (blocked, NameFault::Blocked)]
    {
        assert_eq!(player.send(Nickname { uid, name: name.into() }), Err(Refusal::BadName { reason }));
    }
    let (uid, _) = player.account().worn(GearSlot::MainHand).unwrap();
    assert_eq!(player.send(Nickname { uid, name: "Biter".into() }), Err(Refusal::NotACreature));
}
