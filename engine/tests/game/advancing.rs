use engine::account::{Creature, GearSlot, Gender, Kind, Knowledge, PartySlot, Place};
use engine::advancement::{NextVersion, at_stage, moves_gained, ready};
use engine::door::{Advance, AttachSoul, Devour, Dismantle, Forfeit, JoinParty, Lock};
use engine::gear::{hero_fighter, party};
use engine::refusal::Refusal;
use engine::tower::{Earner, XpGain};
use engine::units::{Grade, Level, PenNumber, Stage, Uid};

use crate::stock::{creature, form, item};
use crate::support::{CODEX, Player, Tables};

fn advance(uid: Uid, stage: i64) -> Advance {
    Advance { who: Earner::Creature(uid), stage: Stage::clamped(stage) }
}

fn xp_at(level: i64) -> u32 {
    CODEX.xp(Level::clamped(level)).cumulative
}

/// A player whose first party creature is a Bristle of this level. Bristles advance at 24 and 56.
fn led_by_a_bristle(level: i64) -> (Player, Uid) {
    let mut player = Player::new(&Tables::shipped().unlocked().pushover().load());
    let (uid, _) = player.account().party_member(PartySlot::First).unwrap();
    let bristle = Kind::Creature(creature("Bristle", Grade::Worn, level));
    player.arrange(|account| account.things.get_mut(&uid).unwrap().kind = bristle);
    (player, uid)
}

/// Puts a new creature in the first party slot.
fn swap_in(player: &mut Player, newcomer: Creature) -> Uid {
    let creature = player.stock(Kind::Creature(newcomer));
    player.must(JoinParty { slot: PartySlot::First, creature });
    creature
}

#[test]
fn a_creature_swapped_out_in_battle_is_paid_and_the_newcomer_is_not() {
    let (mut player, fighter) = led_by_a_bristle(2);
    player.engage();
    let newcomer = swap_in(&mut player, creature("Whelp", Grade::Worn, 1));
    player.finish_with_a_win();
    assert!(player.account().creature(fighter).unwrap().xp > xp_at(2));
    assert_eq!(player.account().creature(newcomer).unwrap().xp, 0);
}

#[test]
fn a_fighter_that_is_gone_leaves_its_xp_to_nobody() {
    let (mut player, fighter) = led_by_a_bristle(2);
    player.engage();
    let newcomer = swap_in(&mut player, creature("Whelp", Grade::Worn, 1));
    player.must(Dismantle { uid: fighter });
    assert_eq!(player.finish_with_a_win().gains.len(), 2);
    assert_eq!(player.account().creature(newcomer).unwrap().xp, 0);
}

#[test]
fn an_advancement_follows_its_creature_and_never_the_slot() {
    let (mut player, fighter) = led_by_a_bristle(24);
    let whelp = creature("Whelp", Grade::Worn, 60);
    let newcomer = swap_in(&mut player, whelp);
    player.must(advance(fighter, 2));
    assert_eq!(player.account().creature(fighter).unwrap().form, form("Bramblehog"));
    assert_eq!(player.account().creature(newcomer), Some(&whelp));
}

#[test]
fn a_victory_advances_nothing_and_the_claim_keeps() {
    let (mut player, uid) = led_by_a_bristle(24);
    player.win();
    player.skip_to(2);
    player.win();
    assert_eq!(player.account().creature(uid).unwrap().form, form("Bristle"));
    assert_eq!(ready(&player.codex, player.account()), [(Earner::Creature(uid), Stage::clamped(2))]);
}

#[test]
fn an_advanced_creature_loses_its_arrow_and_fights_in_its_new_form() {
    let (mut player, uid) = led_by_a_bristle(24);
    player.must(advance(uid, 2));
    assert_eq!(ready(&player.codex, player.account()), []);
    assert_eq!(player.send(advance(uid, 2)), Err(Refusal::AdvancesAt { level: Level::clamped(56) }));
    assert_eq!(party(&player.codex, player.account()).unwrap().0[1].name, "Bramblehog");
}

#[test]
fn the_level_is_read_from_the_account() {
    let (mut player, uid) = led_by_a_bristle(23);
    assert_eq!(player.send(advance(uid, 2)), Err(Refusal::AdvancesAt { level: Level::clamped(24) }));
}

#[test]
fn two_earned_stages_are_claimed_one_by_one() {
    let (mut player, uid) = led_by_a_bristle(90);
    assert_eq!(player.send(advance(uid, 3)), Err(Refusal::WrongStage { stage: Stage::clamped(2) }));
    player.must(advance(uid, 2));
    assert_eq!(player.send(advance(uid, 2)), Err(Refusal::WrongStage { stage: Stage::MAX }));
    player.must(advance(uid, 3));
    assert_eq!(player.send(advance(uid, 3)), Err(Refusal::FinalStage));
}

#[test]
fn a_bag_creature_fed_past_its_level_advances_where_it_lies_and_keeps_all_else() {
    let (mut player, _) = led_by_a_bristle(1);
    let mutant = Creature { mutant: true, gender: Gender::Female, ..creature("Bristle", Grade::Void, 1) };
    let consumer = player.stock(Kind::Creature(mutant));
    let fodder = player.stock(Kind::Creature(creature("Whelp", Grade::Worn, 30)));
    player.must(Lock { uid: consumer, locked: true });
    player.must(Devour::one(consumer, fodder));
    assert_eq!(ready(&player.codex, player.account()), [(Earner::Creature(consumer), Stage::clamped(2))]);

    player.must(advance(consumer, 2));
    let thing = &player.account().things[&consumer];
    assert_eq!(thing.kind, Kind::Creature(Creature { form: form("Bramblehog"), xp: xp_at(30), ..mutant }));
    assert_eq!((thing.place, thing.locked), (Place::Bag, true));
    assert_eq!(player.account().knowledge(form("Bramblehog")), Knowledge::Mutant);
}

#[test]
fn a_stale_arrow_rewrites_nothing() {
    let (mut player, _) = led_by_a_bristle(1);
    let ripe = || Kind::Creature(creature("Bristle", Grade::Worn, 30));
    let dismantled = player.stock(ripe());
    player.must(Dismantle { uid: dismantled });
    let penned = player.stock_at(ripe(), Place::Pen(PenNumber::MIN, Gender::Male));
    for uid in [dismantled, penned] {
        assert_eq!(player.send(advance(uid, 2)), Err(Refusal::NotAtHand));
    }
}

#[test]
fn an_advancement_waits_for_the_battle_to_end() {
    let (mut player, uid) = led_by_a_bristle(24);
    player.engage();
    assert_eq!(player.send(advance(uid, 2)), Err(Refusal::InBattle));
    assert_eq!(ready(&player.codex, player.account()).len(), 1);
    player.must(Forfeit {});
    player.must(advance(uid, 2));
}

#[test]
fn the_party_advances_first_then_souls_then_the_class_then_the_bag() {
    let (mut player, member) = led_by_a_bristle(24);
    let bagged = player.stock(Kind::Creature(creature("Bristle", Grade::Worn, 24)));
    let soul = player.stock(Kind::Creature(creature("Bristle", Grade::Worn, 24)));
    player.must(AttachSoul { slot: GearSlot::MainHand, creature: soul });
    let class = player.account().hero.class;
    let claim = Advance { who: Earner::Class(class), stage: Stage::clamped(2) };
    assert_eq!(player.send(claim), Err(Refusal::AdvancesAt { level: Level::clamped(33) }));

    player.arrange(|account| account.hero.classes.get_mut(&class).unwrap().xp = xp_at(33));
    let order: Vec<_> = ready(&player.codex, player.account()).into_iter().map(|(who, _)| who).collect();
    assert_eq!(
        order,
        [Earner::Creature(member), Earner::Creature(soul), claim.who, Earner::Creature(bagged)]
    );

    let promised = at_stage(&player.codex, player.account(), claim.who, claim.stage).unwrap();
    player.must(claim);
    let [hero, ..] = party(&player.codex, player.account()).unwrap().0;
    assert_eq!(
        (promised.name.as_str(), promised.max_hp, promised.figure),
        ("Knight", hero.max_hp, hero.figure)
    );
}

#[test]
fn the_soul_of_a_piece_that_is_not_worn_holds_nobody_up() {
    let (mut player, _) = led_by_a_bristle(1);
    let piece = player.stock(item("Cowl", Grade::Worn));
    let soul = player.stock_at(Kind::Creature(creature("Bristle", Grade::Worn, 24)), Place::Soul(piece));
    let bagged = player.stock(Kind::Creature(creature("Bristle", Grade::Worn, 24)));
    let order: Vec<_> = ready(&player.codex, player.account()).into_iter().map(|(who, _)| who).collect();
    assert_eq!(order, [bagged, soul].map(Earner::Creature));
}

#[test]
fn a_leap_in_levels_reports_each_changed_move_once_with_its_old_version() {
    let (mut player, uid) = led_by_a_bristle(100);
    player.must(advance(uid, 2));
    player.must(advance(uid, 3));
    let gained = |before, after| {
        let gain = XpGain { earner: Earner::Creature(uid), before: xp_at(before), after: xp_at(after) };
        let gains = moves_gained(&player.codex, player.account(), gain);
        gains
            .iter()
            .map(|gain| (gain.old.as_ref().map(|old| old.version), gain.new.version))
            .collect::<Vec<_>>()
    };
    let mut whole_life = gained(1, 100);
    whole_life.sort();
    assert_eq!(whole_life, [None, None, None, Some(Stage::MIN)].map(|old| (old, Stage::MAX)));
    assert_eq!(gained(95, 100), []);
}

#[test]
fn a_worn_soul_reports_no_move_for_its_levels() {
    let (mut player, _) = led_by_a_bristle(1);
    let uid = player.stock(Kind::Creature(creature("Whelp", Grade::Worn, 1)));
    let gain = XpGain { earner: Earner::Creature(uid), before: xp_at(1), after: xp_at(100) };
    assert_eq!(moves_gained(&player.codex, player.account(), gain).len(), 3);
    player.must(AttachSoul { slot: GearSlot::MainHand, creature: uid });
    assert!(moves_gained(&player.codex, player.account(), gain).is_empty());
}

#[test]
fn a_moves_version_needs_its_form_in_the_party() {
    let (mut player, uid) = led_by_a_bristle(100);
    for stage in Stage::all() {
        if stage > Stage::MIN {
            player.must(advance(uid, stage.get().into()));
        }
        let [_, bristle, _] = party(&player.codex, player.account()).unwrap().0;
        assert_eq!(bristle.moves.iter().map(|known| known.version).collect::<Vec<_>>(), [stage; 4]);
    }
}

#[test]
fn an_unadvanced_hafgufa_lends_no_move_of_the_krakens() {
    let (mut player, _) = led_by_a_bristle(1);
    let uid = player.stock(Kind::Creature(creature("Hafgufa", Grade::Worn, 100)));
    player.must(AttachSoul { slot: GearSlot::MainHand, creature: uid });
    let lent = |player: &Player| hero_fighter(&player.codex, player.account()).unwrap().moves[0].name.clone();
    assert_ne!(lent(&player), "Collapse of the Trench");
    player.must(advance(uid, 3));
    assert_eq!(lent(&player), "Collapse of the Trench");
}

#[test]
fn a_next_version_names_the_level_and_the_form_that_it_still_needs() {
    let filler = &CODEX.roster.lines()[0].kit[1];
    let needs = |level, stage| {
        let next = NextVersion::of(filler, Level::clamped(level), Stage::clamped(stage))?;
        Some((next.needs_level.map(Level::get), next.needs_stage.map(Stage::get)))
    };
    assert_eq!(needs(23, 1), Some((Some(24), Some(2))));
    assert_eq!(needs(90, 1), Some((None, Some(2))));
    assert_eq!(needs(30, 2), Some((Some(56), Some(3))));
    assert_eq!(needs(56, 3), None);
}
