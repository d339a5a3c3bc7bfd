use engine::account::Item;
use engine::codex::ItemSlot;
use engine::dice::{Dice, Seed};
use engine::door::{AttachSoul, JoinParty, Optimise, Socket};
use engine::gear::{Goal, Piece, Rating, optimise};
use engine::refusal::Refusal;
use engine::units::{Stat, System};

use super::*;
use crate::support::CODEX;

fn proposal(player: &Player, goal: Goal) -> Result<Optimise, Refusal> {
    optimise(&player.codex, player.account(), goal).map(|fitting| Optimise { goal, previewed: fitting.build })
}

fn measure(rating: Rating, goal: Goal) -> i64 {
    goal.word().parse::<Stat>().map_or(rating.power.into(), |stat| rating.total(stat))
}

/// A level 20 account with one level 20 creature, and random things of the first four tiers.
fn hoarder(seed: u64, count: usize, wanted: fn(Option<ItemSlot>) -> bool) -> Player {
    let (mut player, mut dice) = (Player::new(&OPEN), Dice::new(Seed(seed)));
    player.reach_account_level(20);
    let creature = player.tame("Whelp", Grade::Rare, 20);
    player.must(JoinParty { slot: PartySlot::Second, creature });
    let bases: Vec<_> =
        OPEN.catalog.bases().iter().filter(|base| base.tier.get() <= 4 && wanted(base.slot)).collect();
    for _ in 0..count {
        let host = player
            .stock(Kind::Item(Item::new(dice.pick(&bases).unwrap().id, *dice.pick(&Grade::ALL).unwrap())));
        let stones =
            ["Faded Rune of Ruin", "Faded Rune of Aegis", "Faded Rune of Vitality", "Rough Bloodstone"];
        let stone = item(dice.pick(&stones).unwrap(), *dice.pick(&Grade::ALL).unwrap());
        player.stock_at(stone, Place::Socket(host));
        if dice.chance(0.2) {
            let soul = crate::stock::creature(
                dice.pick(&["Bristle", "Button", "Yggdrasil"]).unwrap(),
                Grade::Epic,
                1,
            );
            if OPEN.catalog.base(player.account().things[&host].kind.item().unwrap().base).unwrap().slot
                != Some(ItemSlot::Tag)
            {
                player.stock_at(Kind::Creature(soul), Place::Soul(host));
            }
        }
    }
    player
}

#[test]
fn the_goal_never_falls_nothing_is_lost_and_a_second_run_proposes_nothing() {
    for seed in 0..20 {
        let mut player = hoarder(seed, 50, |slot| slot.is_some());
        let count = player.account().things.len();
        for goal in Goal::ALL {
            if let Ok(door) = proposal(&player, goal) {
                let Fitting { before, after, .. } = player.refit(door);
                assert!(measure(after, goal) >= measure(before, goal), "seed {seed}, {goal}");
            }
            assert_eq!(proposal(&player, goal), Err(Misfit::NothingBetter.into()), "seed {seed}, {goal}");
            let loadout = player.loadout();
            assert!(Slot::all().all(|slot| {
                loadout.piece(slot).is_none_or(|piece| loadout.misfit(slot, piece.base).is_none())
            }));
        }
        assert_eq!(player.account().things.len(), count);
    }
}

#[test]
fn it_finds_the_tags_that_trying_every_arrangement_finds() {
    for (seed, goal) in (0..12).zip(Goal::ALL.into_iter().cycle()) {
        let player = hoarder(seed, 6, |slot| slot == Some(ItemSlot::Tag));
        let account = player.account();
        let tags: Vec<_> = account
            .things_at(Place::Bag)
            .filter_map(|tag| Piece::gather(&OPEN, tag, account.things.values()))
            .collect();
        let (mut trial, mut best) = (player.loadout(), 0);
        for code in 0..tags.len().pow(4) {
            let picks = [0, 1, 2, 3].map(|digit| code / tags.len().pow(digit) % tags.len());
            if (1..4).all(|at| !picks[..at].contains(&picks[at])) {
                for (slot, pick) in TagSlot::ALL.into_iter().zip(picks) {
                    trial.pieces[Slot::Tag(slot).index()] = Some(tags[pick].clone());
                }
                best = best.max(measure(trial.rating(), goal));
            }
        }
        assert_eq!(measure(optimise(&OPEN, account, goal).unwrap().after, goal), best, "seed {seed}, {goal}");
    }
}

#[test]
fn a_candidate_counts_its_stones_and_takes_the_slot_s_soul() {
    let mut player = Player::new(&OPEN);
    let creature = player.tame("Whelp", Grade::Worn, 1);
    player.refit(AttachSoul { slot: GearSlot::MainHand, creature });
    player.spare("Arming Sword", Grade::Rare);
    let (host, stone) =
        (player.spare("Arming Sword", Grade::Common), player.spare("Rough Garnet", Grade::Rare));
    player.refit(Socket { host, stone, replacing: None });

    player.refit(proposal(&player, Goal::Power).unwrap());
    assert_eq!([host, creature].map(|uid| player.place_of(uid)), [MAIN_HAND.place(), Place::Soul(host)]);
}

#[test]
fn the_goal_picks_the_accessories() {
    for (goal, name) in [(Goal::Attack, "Crude Signet"), (Goal::Hp, "Crude Relic")] {
        let mut player = Player::new(&OPEN);
        for spare in ["Crude Signet", "Crude Relic"].repeat(2) {
            player.spare(spare, Grade::Worn);
        }
        player.refit(proposal(&player, goal).unwrap());
        let loadout = player.loadout();
        let worn = [GearSlot::FirstAccessory, GearSlot::SecondAccessory]
            .map(|slot| &loadout.piece(Slot::Gear(slot)).unwrap().base.name);
        assert_eq!(worn, [name; 2]);
    }
}

#[test]
fn equal_locked_and_illegal_pieces_are_passed_over() {
    let mut player = Player::new(&OPEN);
    for name in ["Arming Sword", "Longsword", "Crystal Staff", "Sturdy Fang"] {
        player.spare(name, Grade::Worn);
    }
    let locked = player.spare("Cowl", Grade::Void);
    player.arrange(|account| account.things.get_mut(&locked).unwrap().locked = true);
    assert_eq!(proposal(&player, Goal::Power), Err(Misfit::NothingBetter.into()));
}

#[test]
fn a_better_drop_after_the_preview_refuses_it() {
    let mut player = Player::new(&OPEN);
    player.spare("Cowl", Grade::Worn);
    let door = proposal(&player, Goal::Power).unwrap();
    player.spare("Cowl", Grade::Rare);
    player.is_told(door, Misfit::PreviewStale);
}

#[test]
fn optimising_waits_for_its_rung() {
    let mut player = Player::new(&CODEX);
    player.spare("Cowl", Grade::Worn);
    let refusal = player.send(proposal(&player, Goal::Power).unwrap());
    assert!(matches!(refusal, Err(Refusal::Locked { system: System::AutoOptimise, .. })));
}
