use combat::battle::Event;

use crate::driver::*;

/// A hero of 5 HP that has readied itself to survive, and bears a buff that can be stripped.
fn braced(foe: Unit) -> Fight {
    let brace = support("self: survive for battle sticky; self: speed +1 for 9");
    let mut fight = Fight::between([knows([brace, attack("")]).hp(5)], [foe.speed(99)]);
    fight.round([HERO.uses(0)]);
    fight
}

#[test]
fn survive_holds_against_all_six_kinds_of_killing_blow() {
    for (blow, foe, hero_attacks) in [
        ("a hit", striker(), false),
        ("an area hit", knows([attack("area")]), false),
        ("a tick", knows([support("foe Doom: burn 100% for 1")]), false),
        ("thorns", knows([support("self: thorns 50% for 1")]), true),
        ("a counter", knows([support("self: counter 50 for 1")]), true),
        ("a strip", knows([support("foe strip 1")]).passive("strip-damage 100%"), false),
    ] {
        let mut fight = braced(foe);
        fight.round([FOE.uses(0), HERO.uses(if hero_attacks { 1 } else { 2 })]);
        assert!(fight.events.contains(&Event::Survived { seat: HERO }), "{blow}");
        assert_eq!(fight.hp(HERO), 1, "{blow}");
    }
}

#[test]
fn survive_works_once_a_battle_however_often_it_is_cast() {
    let mut fight = braced(striker());
    assert_eq!(fight.round([FOE.uses(0), HERO.uses(0)]).hp(HERO), 1);
    assert_eq!(fight.round([FOE.uses(0)]).hp(HERO), 0);
}

#[test]
fn the_second_hit_of_a_multi_hit_kills_a_survivor() {
    assert_eq!(braced(knows([attack("hits 2")])).round([FOE.uses(0)]).hp(HERO), 0);
}
