use engine::account::{Account, Kind, Knowledge, PartySlot};
use engine::bags::mutant_chance;
use engine::collection::{
    bonus_zones, egg_grades, floor_knowledge, mutant_bonus, stat_range, wild_floors, wild_forms, zone_forms,
};
use engine::door::{Dismantle, Forfeit, Hatch};
use engine::units::{FormId, Grade, Stage, Uid};

use crate::stock::{creature, egg, form};
use crate::support::{CODEX, Player, Tables, floor};

fn know(account: &mut Account, forms: impl IntoIterator<Item = FormId>, knowledge: Knowledge) {
    for form in forms {
        let mut collection = account.collection_entry(form.line);
        collection.forms[form.stage.index()] = knowledge;
        account.collection.insert(form.line, collection);
    }
}

#[test]
fn starters_are_acquired_foes_are_seen_even_in_defeat_and_the_rest_is_undiscovered() {
    let mut player = Player::new(&CODEX);
    let known = ["Bristle", "Bramblehog"].map(|name| player.account().knowledge(form(name)));
    assert_eq!(
        (known, player.account().collection.len()),
        ([Knowledge::Acquired, Knowledge::Undiscovered], 2)
    );

    let starters = player.account().clone();
    player.engage();
    let foes = player.account().fight.as_ref().unwrap().foes;
    player.must(Forfeit {});
    for foe in foes.iter().filter_map(|foe| foe.form) {
        assert_eq!(player.account().knowledge(foe), starters.knowledge(foe).max(Knowledge::Seen));
    }
}

#[test]
fn a_hatched_mutant_earns_its_medal_and_no_later_hatch_takes_it_away() {
    let mut player = Player::new(&Tables::shipped().rule("mutant_chance_per_grade", "1").load());
    for codex in [player.codex.clone(), CODEX.clone()] {
        player.codex = codex;
        let uid = player.stock(egg("Whelp", Grade::Worn));
        player.must(Hatch { uid });
        assert_eq!(player.account().knowledge(form("Whelp")), Knowledge::Mutant);
    }
}

#[test]
fn a_form_stays_acquired_after_its_last_creature_is_gone() {
    let mut player = Player::new(&CODEX);
    let uid = player.stock(egg("Whelp", Grade::Worn));
    assert_eq!(player.account().knowledge(form("Whelp")), Knowledge::Undiscovered);
    player.must(Hatch { uid });
    player.must(Dismantle { uid: Uid(player.account().bags.last_uid) });
    assert_eq!(player.account().knowledge(form("Whelp")), Knowledge::Acquired);
}

#[test]
fn only_moves_that_were_used_are_witnessed() {
    let mut player = Player::new(&CODEX);
    // A wild Bristle of a higher level would show more moves.
    let line = CODEX.roster.line(form("Ember").line).unwrap();
    player.engage();
    assert_eq!(player.account().collection_entry(line.id).witnessed, [false; 4]);
    player.finish_battle();
    let known_from_birth = line.kit.each_ref().map(|slot| slot.levels[0].get() == 1);
    assert_eq!(player.account().collection_entry(line.id).witnessed, known_from_birth);
}

#[test]
fn an_upgraded_move_is_witnessed_in_the_version_that_was_used() {
    let mut player = Player::new(&CODEX);
    let (uid, _) = player.account().party_member(PartySlot::First).unwrap();
    let veteran = Kind::Creature(creature("Dusthound", Grade::Void, 100));
    player.arrange(|account| account.things.get_mut(&uid).unwrap().kind = veteran);
    player.engage();
    player.finish_battle();
    let collection = player.account().collection_entry(form("Whelp").line);
    assert!(collection.upgraded.contains(&Some(Stage::MAX)), "{collection:?}");
}

#[test]
fn a_floor_is_as_well_known_as_its_least_known_creature() {
    let mut account = Player::new(&CODEX).account().clone();
    know(&mut account, wild_forms(&CODEX, floor(3)), Knowledge::Mutant);
    assert_eq!(floor_knowledge(&CODEX, &account, floor(3)), Some(Knowledge::Mutant));
    know(&mut account, wild_forms(&CODEX, floor(3)).take(1), Knowledge::Seen);
    assert_eq!(floor_knowledge(&CODEX, &account, floor(3)), Some(Knowledge::Seen));
    assert_eq!(floor_knowledge(&CODEX, &account, floor(10)), None);
}

#[test]
fn each_of_ten_completed_zones_adds_a_hundredth_of_a_percent_to_every_hatch() {
    let mut account = Player::new(&CODEX).account().clone();
    let first_zone = zone_forms(&CODEX, &CODEX.floors.zones()[0]);
    know(&mut account, first_zone.clone(), Knowledge::Acquired);
    assert!((mutant_chance(&CODEX, &account, Grade::Rare) - 0.0005).abs() < 1e-12);
    know(&mut account, first_zone.first().copied(), Knowledge::Seen);
    assert!(mutant_bonus(&CODEX, &account) < 1e-12);

    know(&mut account, bonus_zones(&CODEX).flat_map(|zone| zone_forms(&CODEX, zone)), Knowledge::Acquired);
    assert!((mutant_bonus(&CODEX, &account) - 0.001).abs() < 1e-12);
}

#[test]
fn an_entry_spans_the_levels_of_its_stage_and_names_only_floors_where_it_lives() {
    let hog = form("Bramblehog");
    let [least, most] = stat_range(&CODEX, hog).unwrap();
    assert_eq!((least.0.get(), most.0.get()), (24, 56));
    assert!(least.2.hp < most.2.hp);
    assert!(wild_floors(&CODEX, hog).next().is_some_and(|first| first >= floor(24)));
    assert_eq!(egg_grades(&CODEX, hog.line), Some([Grade::Worn, CODEX.rules.egg_grade_cap]));
}
