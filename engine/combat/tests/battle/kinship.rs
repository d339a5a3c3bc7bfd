//! Synergy and Anti.

use combat::battle::Harm;

use crate::driver::*;

/// The hero, of that type, uses the move beside a Beast pet and a Fey one.
fn cast_by(hero_type: &str, used: Draft) -> Fight {
    let team = [knows([used]).typed(hero_type), dummy().typed("Beast"), dummy().typed("Fey")];
    let mut fight = Fight::between(team, [knows([power(4_000, "area")]).speed(99).typed("Undead")]);
    fight.round([FOE.uses(0), HERO.uses(0)]);
    fight
}

fn buffed(fight: &Fight) -> [bool; 3] {
    [HERO, PET, PET_2].map(|ally| !fight.is_clear(ally))
}

#[test]
fn also_applies_on_a_single_target_attack_and_includes_a_user_of_the_type() {
    let rally = attack("").synergy("Beast: also attack +15% for 3");
    assert_eq!(buffed(&cast_by("Ooze", rally.clone())), [false, true, false]);
    assert_eq!(buffed(&cast_by("Beast", rally)), [true, true, false]);
}

#[test]
fn a_synergy_buff_shares_its_moves_key_so_the_stronger_figure_wins() {
    let fight =
        cast_by("Beast", support("self: defense +50% for 3").synergy("Beast: also defense +10% for 3"));
    assert_eq!(fight.statuses(HERO), ["Buff"]);
    assert_eq!([HERO, PET].map(|ally| fight.says(ally, "Buff")), ["+50% Defense.", "+10% Defense."]);
}

#[test]
fn a_synergy_buff_does_not_stretch_a_shorter_one_of_another_kind() {
    let fight = cast_by("Beast", support("self: taken -50% for 1").synergy("Beast: also speed +1 for 3"));
    assert_eq!(fight.says(HERO, "Buff"), "+1 Speed.");
}

#[test]
fn instead_gives_the_type_another_figure_duration_or_charge() {
    let says = |synergy| {
        let fight = cast_by("Ooze", support("team: defense +40% shield 20% for 2").synergy(synergy));
        assert_eq!(fight.says(PET_2, "Buff"), "+40% Defense and a 20% shield against the next hit.");
        (fight.says(PET, "Buff"), fight.rounds_left(PET, "Buff"))
    };
    assert_eq!(
        says("Beast: instead defense +60%"),
        ("+60% Defense and a 20% shield against the next hit.".into(), 1)
    );
    assert_eq!(
        says("Beast: instead charges 2"),
        ("+40% Defense and a 20% shield against the next 2 hits.".into(), 1)
    );
    assert_eq!(says("Beast: instead for 4").1, 3);
}

#[test]
fn heal_adds_to_the_share_for_the_type() {
    let fight = cast_by("Ooze", support("team heal 20%").synergy("Fey: heal +12%"));
    assert_eq!([PET, PET_2].map(|ally| fight.heals_on(ally)), [[2_000], [3_200]]);
}

#[test]
fn adds_needs_a_living_ally_of_the_type() {
    let hero = knows([attack("").synergy("Beast: adds Mired: speed -1 for 2")]);
    let mut fight = Fight::between([hero, dummy().typed("Beast").hp(1)], [striker()]);
    assert_eq!(fight.round([HERO.uses(0), FOE.uses(0).on(PET)]).statuses(FOE), ["Mired"]);
    assert!(fight.is_clear(FOE_2));
    assert!(fight.round([HERO.uses(0)]).is_clear(FOE));
}

#[test]
fn only_buffs_the_type_and_falls_back_on_the_user() {
    let only = |effect, types: &str| support(effect).synergy(&format!("{types}: only"));
    assert_eq!(buffed(&cast_by("Ooze", only("team: attack +40% for 3", "Beast"))), [false, true, false]);
    assert_eq!(buffed(&cast_by("Beast", only("team: attack +40% for 3", "Beast"))), [true, true, false]);
    assert_eq!(buffed(&cast_by("Ooze", only("team: attack +40% for 3", "Avian"))), [true, false, false]);
    assert_eq!(buffed(&cast_by("Ooze", only("ally: attack +40% for 3", "Fey"))), [false, false, true]);
}

#[test]
fn anti_damage_applies_only_to_its_type_and_is_marked_weak() {
    let fight = cast_by("Ooze", attack("area").anti("Undead/Demon: damage +35%"));
    assert_eq!(fight.damage(FOE, |harm| harm == Harm::Hit { weak: true }), [270]);
    assert_eq!(fight.damage(FOE_2, |harm| harm == Harm::Hit { weak: false }), [200]);
}

#[test]
fn anti_double_doubles_a_debuffs_duration_on_its_type() {
    let fight = cast_by("Ooze", support("foes Mired: speed -1 for 3").anti("Undead: double"));
    assert_eq!([FOE, FOE_2].map(|foe| fight.rounds_left(foe, "Mired")), [5, 2]);
}
