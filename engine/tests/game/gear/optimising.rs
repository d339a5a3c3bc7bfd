use engine::account::{Goal, Item};
use engine::codex::{Bag, ItemSlot};
use engine::dice::{Dice, Seed};
use engine::door::{AttachSoul, JoinParty, Lock, Optimise, Socket, SwitchClass};
use engine::gear::{Piece, Rating, Role, Skipped, optimise};
use engine::refusal::Refusal;
use engine::units::{Stat, System};
use proptest::prelude::{Strategy, any};

use super::*;
use crate::seeded::for_all;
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
    // Fewer things are the first of the same ones, so a failure shrinks to those that matter.
    for_all(30, (any::<u64>().no_shrink(), 0..=60_usize), |(seed, things)| {
        let mut player = hoarder(seed, things, |slot| slot.is_some());
        let count = player.account().things.len();
        for goal in Goal::ALL {
            if let Ok(door) = proposal(&player, goal) {
                let Fitting { before, after, .. } = player.refit(door);
                assert!(measure(after, goal) >= measure(before, goal), "seed {seed}, {goal}");
            }
            assert_eq!(proposal(&player, goal), Err(GearError::NothingBetter.into()), "seed {seed}, {goal}");
            let loadout = player.loadout();
            assert!(Slot::all().all(|slot| {
                loadout.piece(slot).is_none_or(|piece| loadout.wear_error(slot, piece.base).is_none())
            }));
        }
        assert_eq!(player.account().things.len(), count);
    });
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
fn equal_and_illegal_pieces_are_passed_over() {
    let mut player = Player::new(&OPEN);
    for name in ["Arming Sword", "Longsword", "Crystal Staff", "Sturdy Fang"] {
        player.spare(name, Grade::Worn);
    }
    assert_eq!(proposal(&player, Goal::Power), Err(GearError::NothingBetter.into()));
}

const HEAD: Slot = Slot::Gear(GearSlot::Head);

impl Player {
    fn take_up(&mut self, class: &str) {
        let class = class.parse().unwrap();
        self.arrange(|account| _ = account.hero.classes.entry(class).or_default());
        self.refit(SwitchClass { class });
    }

    fn optimise(&mut self) -> Fitting {
        self.refit(proposal(self, Goal::Power).unwrap())
    }

    fn ensoul(&mut self, slot: GearSlot, name: &str) {
        let creature = self.tame(name, Grade::Worn, 1);
        self.refit(AttachSoul { slot, creature });
    }
}

#[test]
fn a_lock_keeps_a_piece_from_being_taken_off_and_not_from_being_put_on() {
    let mut player = Player::new(&OPEN);
    let helmet = player.don(HEAD, "Cowl", Grade::Rare);
    player.must(Lock { uid: helmet, locked: true });
    let power = player.loadout().rating().power;
    player.take_up("mage");
    player.take_up("warrior");
    assert_eq!(player.optimise().after.power, power);

    let (better, _) = (player.spare("Cowl", Grade::Void), player.spare("Handwraps", Grade::Worn));
    let reason = GearError::WornIsLocked.into();
    assert_eq!(
        player.optimise().skipped,
        [Skipped { role: Role::Piece(HEAD), wanted: Some(better), reason }]
    );
    assert_eq!(player.place_of(helmet), HEAD.place());
}

#[test]
fn each_slot_gets_its_soul_back_after_a_change_of_class() {
    let mut player = Player::new(&OPEN);
    // The better accessory is in the second slot, and better ones still lie in the bag.
    player.don(Slot::Gear(GearSlot::FirstAccessory), "Crude Relic", Grade::Worn);
    player.don(Slot::Gear(GearSlot::SecondAccessory), "Crude Signet", Grade::Rare);
    player.ensoul(GearSlot::MainHand, "Ember");
    player.ensoul(GearSlot::FirstAccessory, "Whelp");
    player.ensoul(GearSlot::SecondAccessory, "Button");
    player.spare("Crude Signet", Grade::Worn);
    player.spare("Crystal Staff", Grade::Worn);
    let (souls, moves) = (player.loadout().build().souls, player.loadout().hero_moves());

    for classes in [&["mage", "warrior"][..], &["mage"], &["warrior"]] {
        classes.iter().for_each(|class| player.take_up(class));
        assert_eq!(player.optimise().build.souls, souls, "{classes:?}");
        assert_eq!(player.loadout().hero_moves(), moves);
    }
    assert!(!player.account().hero.former_souls.contains_key(&player.account().hero.class));
}

#[test]
fn a_soul_that_comes_with_a_better_piece_never_costs_the_hero_its_only_attack() {
    let mut player = Player::new(&OPEN);
    let slot = GearSlot::FirstAccessory;
    let supporter = OPEN.roster.lines().iter().find(|line| !line.kit[slot.index()].versions[0].is_attack());
    let host = player.spare("Crude Signet", Grade::Rare);
    let soul = crate::stock::creature(&supporter.unwrap().forms[0].name, Grade::Worn, 1);
    let soul = player.stock_at(Kind::Creature(soul), Place::Soul(host));
    player.optimise();
    assert_eq!([host, soul].map(|uid| player.place_of(uid)), [Place::Worn(slot), Place::Bag]);
}

#[test]
fn a_piece_whose_soul_has_nowhere_to_go_is_named_and_the_rest_go_on() {
    let mut player = Player::new(&Tables::shipped().unlocked().rule("soul_bag_slots", "1").load());
    let (worn, _) = player.account().worn(GearSlot::MainHand).unwrap();
    let [best, next] = [Grade::Epic, Grade::Rare].map(|grade| player.spare("Arming Sword", grade));
    for (host, name) in [(worn, "Whelp"), (best, "Ember")] {
        player.stock_at(Kind::Creature(crate::stock::creature(name, Grade::Worn, 1)), Place::Soul(host));
    }
    let Fitting { build, skipped, .. } = player.optimise();
    let reason = GearError::NoRoom { bag: Bag::Souls, slots: 1 }.into();
    assert_eq!(build.pieces[0], Some(next));
    assert_eq!(skipped, [Skipped { role: Role::Piece(MAIN_HAND), wanted: Some(best), reason }]);
}

#[test]
fn a_better_drop_after_the_preview_refuses_it() {
    let mut player = Player::new(&OPEN);
    player.spare("Cowl", Grade::Worn);
    let door = proposal(&player, Goal::Power).unwrap();
    player.spare("Cowl", Grade::Rare);
    player.is_told(door, GearError::PreviewStale);
}

#[test]
fn optimising_waits_for_its_rung() {
    let mut player = Player::new(&CODEX);
    player.spare("Cowl", Grade::Worn);
    let refusal = player.send(proposal(&player, Goal::Power).unwrap());
    assert!(matches!(refusal, Err(Refusal::Locked { system: System::AutoOptimise, .. })));
}
