use engine::account::{Creature, Egg, Gender, Kind, Meter, PartySlot, Place};
use engine::breeding::{Activity, Tending, best_pair, egg_odds, hatchling_odds};
use engine::codex::Bag;
use engine::door::{Breed, BuyPen, Dismantle, Door, Hatch, Report, SwitchPen, Tend, Unpen};
use engine::gear::salvage;
use engine::refusal::{BreedError, Refusal};
use engine::units::Currency::{self, Ichor, Wraithgold};
use engine::units::{Grade, PenNumber, Time, Uid};

use crate::stock::{creature, egg, form};
use crate::support::{CODEX, Player, Tables};

const PEN: PenNumber = PenNumber::MIN;

fn fund(player: &mut Player, currency: Currency, amount: i64) {
    player.arrange(|account| account.wallet = account.wallet.moved(currency, amount).unwrap());
}

fn breeder(ichor: i64) -> Player {
    let mut player = Player::new(&Tables::shipped().unlocked().load());
    fund(&mut player, Ichor, ichor);
    player
}

fn parent(player: &mut Player, name: &str, grade: Grade, gender: Gender) -> Uid {
    player.stock(Kind::Creature(Creature { gender, ..creature(name, grade, 1) }))
}

/// Two Beasts of different lines. A Worn pair drinks 3 Ichor a minute for 15 minutes.
fn couple(player: &mut Player, pen: PenNumber, grade: Grade) -> Breed {
    let male = parent(player, "Bramblehog", grade, Gender::Male);
    Breed { pen, male, female: parent(player, "Whelp", grade, Gender::Female) }
}

fn breeding(ichor: i64) -> (Player, Breed) {
    let mut player = breeder(ichor);
    let pair = couple(&mut player, PEN, Grade::Worn);
    player.must(pair.clone());
    (player, pair)
}

/// Keeps the game open, with a heartbeat every `beat` seconds. Answers the eggs that were laid.
fn stay(player: &mut Player, seconds: u64, beat: u64) -> Vec<Egg> {
    let beats = (0..seconds / beat).flat_map(|_| {
        player.wait(beat);
        let Report::Laid(laid) = player.must(Tend {}) else { panic!() };
        laid
    });
    beats.map(|laid| laid.egg).collect()
}

fn status(player: &Player, pen: PenNumber) -> (Activity, u64) {
    let tending = Tending::at(&player.codex, player.account(), player.now);
    (tending.activities[pen.index()], tending.pens[pen].meter.millis / 1000)
}

#[test]
fn an_egg_takes_its_time_and_its_price_however_often_the_pen_is_tended() {
    for beat in [1, 29, 31] {
        let (mut player, _) = breeding(100);
        assert_eq!(stay(&mut player, 899, beat), []);
        assert_eq!(stay(&mut player, 1, 1).len(), 1);
        assert_eq!((player.purse(Ichor), status(&player, PEN)), (55, (Activity::Breeding, 0)));
    }
}

#[test]
fn a_closed_game_and_a_clock_that_steps_back_breed_nothing_more() {
    let (mut player, _) = breeding(100);
    stay(&mut player, 86_400, 86_400);
    assert_eq!(status(&player, PEN), (Activity::Breeding, 90));
    for now in [Time(0), player.now] {
        player.now = now;
        player.must(Tend {});
        assert_eq!((player.purse(Ichor), status(&player, PEN)), (95, (Activity::Breeding, 90)));
    }
}

#[test]
fn short_of_ichor_a_pen_goes_as_far_as_it_can_pay_and_resumes_by_itself() {
    let (mut player, _) = breeding(4);
    stay(&mut player, 600, 30);
    assert_eq!((player.purse(Ichor), status(&player, PEN)), (0, (Activity::WantsIchor, 80)));
    fund(&mut player, Ichor, 50);
    stay(&mut player, 30, 30);
    assert_eq!(status(&player, PEN), (Activity::Breeding, 110));
}

#[test]
fn with_the_bag_full_a_finished_pen_waits_for_nothing_but_a_slot() {
    let (mut player, pair) = breeding(100);
    let room = player.account().free_slots(Bag::Souls);
    let filler: Vec<_> = (0..room).map(|_| player.stock(egg("Whelp", Grade::Worn))).collect();
    assert_eq!(stay(&mut player, 3000, 30), []);
    assert_eq!((player.purse(Ichor), status(&player, PEN)), (55, (Activity::WantsRoom, 900)));
    assert_eq!(player.send(Unpen { uid: pair.male }), Err(Refusal::NoRoomForParent));
    player.must(Dismantle { uid: filler[0] });
    assert_eq!(stay(&mut player, 1, 1).len(), 1);
}

#[test]
fn a_parent_who_came_off_the_held_list_leaves_one_slot_and_not_two() {
    let (mut player, pair) = breeding(100);
    let male = parent(&mut player, "Bramblehog", Grade::Rare, Gender::Male);
    for _ in 0..player.account().free_slots(Bag::Souls) {
        player.stock(egg("Whelp", Grade::Worn));
    }
    stay(&mut player, 3000, 30);
    player.arrange(|account| account.things.get_mut(&male).unwrap().admitted = true);
    player.must(Breed { male, ..pair });
    let account = player.account();
    assert_eq!(account.used_slots(Bag::Souls), usize::from(account.bags.slots(Bag::Souls)));
}

#[test]
fn a_pen_that_is_off_keeps_its_bar_and_is_not_credited_for_the_pause() {
    let (mut player, _) = breeding(100);
    player.wait(20);
    player.must(SwitchPen { pen: PEN, on: false });
    player.wait(60);
    assert_eq!(status(&player, PEN), (Activity::Off, 20));
    player.must(SwitchPen { pen: PEN, on: true });
    assert_eq!((player.purse(Ichor), status(&player, PEN)), (99, (Activity::Breeding, 20)));
}

#[test]
fn changing_or_removing_a_parent_empties_the_bar_without_a_refund() {
    let (mut player, pair) = breeding(100);
    stay(&mut player, 60, 30);
    assert_eq!(player.send(pair.clone()), Err(Refusal::AlreadyPaired));
    let male = parent(&mut player, "Bristle", Grade::Void, Gender::Male);
    player.must(Breed { male, ..pair });
    assert_eq!(player.account().things[&pair.male].place, Place::Bag);
    assert_eq!((player.purse(Ichor), player.account().pens[PEN].meter), (97, Meter::default()));

    stay(&mut player, 60, 30);
    player.must(Unpen { uid: male });
    assert_eq!((player.purse(Ichor), status(&player, PEN)), (85, (Activity::NoPair, 0)));
    assert_eq!(player.send(SwitchPen { pen: PEN, on: true }), Err(Refusal::NoPair));
}

#[test]
fn a_pair_is_a_male_and_a_female_from_the_bag_with_a_type_in_common() {
    let mut player = breeder(0);
    let pair = couple(&mut player, PEN, Grade::Worn);
    let bird = parent(&mut player, "Chick", Grade::Worn, Gender::Female);
    let (member, _) = player.account().party_member(PartySlot::First).unwrap();
    let cases = [
        (Breed { female: pair.male, ..pair }, BreedError::Genders),
        (Breed { female: bird, ..pair }, BreedError::NoSharedType),
        (Breed { male: member, ..pair }, BreedError::NotInBag),
    ];
    for (door, reason) in cases {
        assert_eq!(player.send(door), Err(Refusal::Breed { reason }));
    }
}

#[test]
fn the_best_pair_is_the_highest_that_can_breed_and_its_grade_rounds_down() {
    let mut player = breeder(0);
    assert_eq!(best_pair(&player.codex, player.account(), PEN), None);
    couple(&mut player, PEN, Grade::Common);
    parent(&mut player, "Chick", Grade::Void, Gender::Female);
    let male = parent(&mut player, "Bristle", Grade::Legendary, Gender::Male);
    let female = parent(&mut player, "Bristle", Grade::Epic, Gender::Female);
    assert_eq!(best_pair(&player.codex, player.account(), PEN), Some([male, female]));
    assert_eq!(Breed { pen: PEN, male, female }.preview(player.situation()).unwrap().grade, Grade::Epic);
}

#[test]
fn pens_are_bought_in_order_and_drink_in_order() {
    let (mut player, _) = breeding(12_003);
    let [second, third] = [2, 3].map(PenNumber::clamped);
    let pair = couple(&mut player, second, Grade::Worn);
    assert_eq!(player.send(pair.clone()), Err(Refusal::PenClosed { pen: second }));
    assert_eq!(player.send(BuyPen { pen: third }), Err(Refusal::PenClosed { pen: second }));
    player.must(BuyPen { pen: second });
    assert_eq!(player.send(BuyPen { pen: second }), Err(Refusal::PenOwned));
    assert_eq!(player.send(BuyPen { pen: third }), Err(Refusal::TooPoor { currency: Wraithgold }));

    player.must(pair);
    stay(&mut player, 40, 40);
    assert_eq!([PEN, second].map(|pen| status(&player, pen).1), [40, 20]);

    fund(&mut player, Wraithgold, 35);
    for pen in PenNumber::all().skip(2) {
        player.must(BuyPen { pen });
    }
    assert_eq!(player.purse(Wraithgold), 0);
}

#[test]
fn the_odds_shown_roll_the_matrix_once_for_the_egg_and_again_for_the_hatchling() {
    assert!((egg_odds(&CODEX, Grade::Worn)[Grade::Worn] - 0.84).abs() < 1e-9);
    let by_hand = 0.84 * 0.84 + 0.12 * 0.24 + 0.025 * 0.1 + 0.01 * 0.04 + 0.005 * 0.015;
    assert!((hatchling_odds(&CODEX, Grade::Worn)[Grade::Worn] - by_hand).abs() < 1e-9);
}

#[test]
fn no_breed_and_dismantle_cycle_gains_ichor() {
    let pays = |kind: Kind| f64::from(salvage(&CODEX, &kind).0[&Ichor]);
    let mean = |row: Grade, worth: &dyn Fn(Grade) -> f64| -> f64 {
        Grade::ALL.into_iter().map(|grade| egg_odds(&CODEX, row)[grade] * worth(grade)).sum()
    };
    let hatched = |grade| mean(grade, &|hatchling| pays(Kind::Creature(creature("Whelp", hatchling, 1))));
    // The shrewdest player hatches exactly those eggs whose hatchling is likely to pay more.
    let shrewd = |grade| pays(egg("Whelp", grade)).max(hatched(grade));
    for pair in Grade::ALL {
        let (income, price) = (mean(pair, &shrewd), CODEX.breeding_rate(pair).ichor_per_egg() as f64);
        assert!(income < price, "a {pair} pair pays {income:.1} for {price}");
    }
}

#[test]
fn a_day_of_breeding_lays_both_lines_and_loses_ichor_whether_or_not_eggs_are_hatched() {
    for hatches in [false, true] {
        let (mut player, _) = breeding(5000);
        let mut lines = Vec::new();
        for _ in 0..96 {
            lines.extend(stay(&mut player, 900, 90).iter().map(|egg| egg.hatches));
            let newest = |player: &Player| Uid(player.account().bags.last_uid);
            if hatches {
                player.must(Hatch { uid: newest(&player) });
            }
            player.must(Dismantle { uid: newest(&player) });
        }
        assert!(player.purse(Ichor) < 5000 - 96 * 15, "{} Ichor is left", player.purse(Ichor));
        let [his, hers] =
            ["Bristle", "Whelp"].map(|name| lines.iter().filter(|&&line| line == form(name)).count());
        assert!(his + hers == 96 && his.abs_diff(hers) < 30, "{his} and {hers}");
    }
}
