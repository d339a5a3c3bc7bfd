//! Advice, against the doors that carry it out and the battles that follow.

use engine::account::{Account, GearSlot, Goal, Keys, Kind, PartySlot, Place, Slot, Spot};
use engine::conclusion::Conclusion;
use engine::dice::Seed;
use engine::door::{Arrange, Challenge, Lock};
use engine::gear::{Loadout, optimise, party};
use engine::refusal::{GearError, Refusal};
use engine::tower::Earner;
use engine::units::{Grade, System};
use sim::advisor::{Advice, Change, Shortfall, advise};
use sim::{Forecast, Forecaster};

use crate::bot::climbed;
use crate::stock::{creature, item};
use crate::support::{CODEX, Player, floor};

fn advice_for(account: &Account) -> Advice {
    advise(&CODEX, account, account.climb.spot, Seed(0), |_| {}).unwrap()
}

fn odds(account: &Account) -> f64 {
    let (fighters, here) = (party(&CODEX, account).unwrap().0, account.climb.spot.floor(&CODEX));
    let mut forecaster = Forecaster::new(&CODEX, fighters, account.settings.play.orders, here, 0);
    forecaster.fight(Forecast::BATTLES).unwrap().chance()
}

fn take(player: &mut Player, advice: &Advice) {
    advice.check(player.situation()).unwrap();
    advice.doors(player.account().settings).into_iter().for_each(|door| _ = player.must(door));
}

/// The bot as it reached a den, with all that it wore put back in the bags.
fn undressed_at(den: i64) -> Player {
    let mut reached = climbed(&CODEX, "warrior", 7, den).account().unwrap().clone();
    let is_worn = |place| Slot::at(place).is_some() || matches!(place, Place::Soul(_));
    reached
        .things
        .values_mut()
        .filter(|thing| is_worn(thing.place))
        .for_each(|thing| thing.place = Place::Bag);
    (reached.bags.inventory_slots, reached.bags.soul_slots) = (500, 500);
    let mut player = Player::new(&CODEX);
    player.arrange(|account| *account = reached);
    player
}

fn newcomer_at_the_first_den() -> Player {
    let mut player = Player::new(&CODEX);
    player.skip_to(10);
    player
}

#[test]
fn the_advised_chance_is_what_the_doors_then_deliver() {
    const BATTLES: u32 = 600;
    let mut player = undressed_at(20);
    let advice = advice_for(player.account());
    assert!(advice.before.chance < 0.1 && (0.2..0.97).contains(&advice.after.chance), "{advice:?}");
    assert_eq!(odds(player.account()), advice.before.chance);
    take(&mut player, &advice);
    assert_eq!(odds(player.account()), advice.after.chance);

    player.stock(Kind::Keys(Keys { boss: floor(20), count: 1 }));
    let advised = player.account().clone();
    let won = |battle: &u32| {
        // Each is a new battle's number, and so has new seeds, with none of the XP of those before.
        player.arrange(|account| *account = advised.clone());
        player.arrange(|account| account.climb.battles += u64::from(*battle));
        player.wait(1_000_000);
        player.must(Challenge {});
        matches!(player.finish_battle_by(&advised.settings.play.orders), Conclusion::Victory(_))
    };
    let delivered = (0..BATTLES).filter(won).count() as f64 / f64::from(BATTLES);
    assert!((delivered - advice.after.chance).abs() < 0.07, "{delivered} against {:?}", advice.after);
}

#[test]
fn it_beats_auto_optimise_and_neither_destroys_nor_spends() {
    for den in [10, 20, 30] {
        let mut player = undressed_at(den);
        let before = player.account().clone();
        let optimised = optimise(&CODEX, &before, Goal::Power).unwrap().imagine(&before);
        let advice = advice_for(&before);
        assert!(advice.after.chance >= odds(&optimised), "floor {den}: {advice:?}");
        assert!((advice.steps.iter().map(|step| step.share).sum::<f64>() - 1.0).abs() < 1e-9);
        take(&mut player, &advice);
        assert!(player.account().things.keys().eq(before.things.keys()));
        assert_eq!(player.account().wallet, before.wallet);
    }
}

#[test]
fn it_fields_and_advances_a_strong_creature_from_the_bag_and_credits_it_most() {
    let mut player = newcomer_at_the_first_den();
    let veteran = player.stock(Kind::Creature(creature("Whelp", Grade::Void, 70)));
    let advice = advice_for(player.account());
    let greatest = advice.steps.iter().max_by(|one, other| one.share.total_cmp(&other.share)).unwrap();
    assert!(matches!(greatest.change, Change::Seat(_, uid) if uid == veteran), "{advice:?}");
    assert!(greatest.gains.offence > 0.0 && !greatest.gains.moves.is_empty());
    assert!(advice.steps.iter().any(|step| step.change == Change::Advance(Earner::Creature(veteran))));
    assert!(advice.before.chance < 0.01 && advice.after.chance > 0.9 && advice.shortfall.is_none());
    take(&mut player, &advice);
    assert_eq!(player.account().creature(veteran).unwrap().form.stage.get(), 3);
}

#[test]
fn it_leaves_a_locked_piece_on_and_attaches_no_soul_before_souls_open() {
    let mut player = newcomer_at_the_first_den();
    let (worn, _) = player.account().worn(GearSlot::MainHand).unwrap();
    let better = player.stock(item("Arming Sword", Grade::Void));
    (0..3).for_each(|_| _ = player.stock(Kind::Creature(creature("Leveret", Grade::Void, 1))));
    let changes = |player: &Player| {
        advice_for(player.account()).steps.iter().map(|step| step.change).collect::<Vec<_>>()
    };
    let wear = Change::Wear(Slot::Gear(GearSlot::MainHand), better);
    assert!(changes(&player).contains(&wear));
    player.must(Lock { uid: worn, locked: true });
    assert!(!changes(&player).iter().any(|&change| change == wear || matches!(change, Change::Attach(..))));
}

#[test]
fn when_nothing_owned_is_enough_it_names_levels_that_would_be() {
    let mut player = newcomer_at_the_first_den();
    let advice = advice_for(player.account());
    let Some(Shortfall::Levels(levels, _)) = advice.shortfall else { panic!("{advice:?}") };
    take(&mut player, &advice);
    let with_more = |levels: u8| {
        let (mut account, xp) =
            (player.account().clone(), creature("Whelp", Grade::Worn, (1 + levels).into()).xp);
        account.hero.classes.values_mut().for_each(|soul| soul.xp = xp);
        for thing in account.things.values_mut() {
            if let Kind::Creature(creature) = &mut thing.kind {
                creature.xp = xp;
            }
        }
        odds(&account)
    };
    assert!(with_more(levels) > 0.42 && with_more(levels - 1) < 0.58, "{levels}");
}

#[test]
fn a_party_that_always_wins_is_told_to_change_nothing() {
    let player = undressed_at(30);
    let advice = advise(&CODEX, player.account(), Spot::Floor(floor(1)), Seed(0), |_| {}).unwrap();
    assert_eq!((advice.before.chance, advice.doors(player.account().settings)), (1.0, Vec::new()));
}

#[test]
fn an_arrangement_is_worn_whole_or_not_at_all() {
    let mut player = newcomer_at_the_first_den();
    let sword = player.stock(item("Arming Sword", Grade::Rare));
    let whelp = player.stock(Kind::Creature(creature("Whelp", Grade::Worn, 1)));
    let before = player.account().clone();
    let mut build = Loadout::of(&CODEX, &before).unwrap().build();
    build.pieces[Slot::Gear(GearSlot::MainHand).index()] = Some(sword);

    let mut twice = build;
    twice.party = [whelp; 2];
    assert_eq!(player.send(Arrange { build: twice }), Err(GearError::Unwearable.into()));
    let mut ensouled = build;
    ensouled.souls[0] = Some(whelp);
    assert!(matches!(
        player.send(Arrange { build: ensouled }),
        Err(Refusal::Locked { system: System::Souls, .. })
    ));
    assert!(*player.account() == before);

    build.party[PartySlot::Second.index()] = whelp;
    player.must(Arrange { build });
    assert_eq!(Loadout::of(&CODEX, player.account()).unwrap().build(), build);
}
