use engine::account::{Enchantment, Item};
use engine::codex::{Band, Category};
use engine::dice::{Dice, Seed};
use engine::door::{Enchant, Lock, Report, Reroll, Socket, Unequip, Unsocket, Upgrade};
use engine::gear::{Gradable, Modifier, enchantment_at, roll_enchantment};
use engine::refusal::Refusal;
use engine::units::{Stat, System, Tier};

use super::*;
use crate::support::CODEX;

fn socket(host: Uid, stone: Uid) -> Socket {
    Socket { host, stone, replacing: None }
}

fn enchantment_of(player: &Player, scroll: Uid) -> Enchantment {
    player.account().things[&scroll].kind.item().unwrap().enchantment.unwrap()
}

#[test]
fn a_stone_loses_its_lock_when_it_is_set() {
    let mut player = Player::new(&OPEN);
    let (host, stone) =
        (player.don(MAIN_HAND, "Arming Sword", Grade::Rare), player.spare("Rough Onyx", Grade::Worn));
    player.must(Lock { uid: stone, locked: true });
    player.refit(socket(host, stone));
    assert!(!player.account().things[&stone].locked);
}

#[test]
fn each_grade_holds_its_count_of_each_kind() {
    let counts = ["000", "100", "110", "111", "211", "221", "222", "322", "332", "333"];
    for (grade, expected) in Grade::ALL.into_iter().zip(counts) {
        let mut player = Player::new(&OPEN);
        let host = player.don(MAIN_HAND, "Arming Sword", grade);
        for _ in 0..4 {
            let [gem, rune, scroll] = ["Rough Onyx", "Faded Rune of Ruin", "Tattered Scroll"]
                .map(|name| player.spare(name, Grade::Worn));
            let intents: [Intent; 3] = [
                socket(host, gem).into(),
                socket(host, rune).into(),
                Enchant { host, scroll, replacing: None }.into(),
            ];
            for refusal in intents.into_iter().filter_map(|intent| player.send(intent).err()) {
                assert_eq!(refusal, GearError::NoSocket.into());
            }
        }
        let loadout = player.loadout();
        let held = Category::STONES
            .map(|kind| loadout.piece(MAIN_HAND).unwrap().stones_of(kind).count().to_string());
        assert_eq!(held.concat(), expected, "{grade}");
    }
}

#[test]
fn a_stone_is_of_its_host_s_tier_or_lower_and_within_the_wearer_s_level() {
    let mut player = Player::new(&OPEN);
    let (cowl, hood) = (player.spare("Cowl", Grade::Epic), player.spare("Hood", Grade::Epic));
    let (rough, cut) = (player.spare("Rough Onyx", Grade::Worn), player.spare("Cut Onyx", Grade::Worn));
    player.is_told(socket(cowl, cut), GearError::TierTooHigh(Tier::MIN));
    player.is_told(socket(hood, cut), GearError::AccountLevel(10));
    player.is_told(socket(hood, cowl), GearError::WrongKind);
    player.refit(socket(hood, rough));
    player.is_told(socket(cowl, rough), GearError::NotInBag);
}

#[test]
fn a_piece_multiplies_its_own_implicit_and_gems_only() {
    let mut player = Player::new(&OPEN);
    let defense = player.stats_of(Member::Hero).defense;
    let host = player.don(MAIN_HAND, "Arming Sword", Grade::Legendary);
    for name in ["Rough Garnet", "Faded Rune of Ruin", "Faded Rune of Aegis"] {
        let stone = player.spare(name, Grade::Worn);
        player.refit(socket(host, stone));
    }
    let enchantment = Some(Enchantment { stat: Stat::Attack, band: Band::More, amount: 200 });
    let scroll = Item { enchantment, ..*item("Tattered Scroll", Grade::Worn).item().unwrap() };
    player.stock_at(Kind::Item(scroll), Place::Socket(host));

    // ((26 + 5) x 1.066 x 1.2 + 117 / 4) x 17/8 + 188
    let stats = player.stats_of(Member::Hero);
    assert_eq!((stats.attack, stats.defense), (334, defense));
    let rune = |stat| Modifier { stat, band: Band::Increased, value: 0.1 };
    let loadout = player.loadout();
    assert_eq!(
        Stat::ALL.map(|stat| loadout.piece(MAIN_HAND).unwrap().wastes(rune(stat))),
        [false, true, true]
    );
}

#[test]
fn stones_stay_through_unequipping_and_end_when_taken_out() {
    let mut player = Player::new(&OPEN);
    let host = player.don(MAIN_HAND, "Arming Sword", Grade::Common);
    let [old, new] = ["Rough Garnet", "Rough Onyx"].map(|name| player.spare(name, Grade::Worn));
    player.refit(socket(host, old));
    player.refit(Unequip { piece: host });
    assert_eq!(player.place_of(old), Place::Socket(host));

    player.is_told(Socket { host, stone: new, replacing: Some(host) }, GearError::NotThere);
    player.is_told(Unsocket { stone: new }, GearError::NotThere);
    player.refit(Socket { host, stone: new, replacing: Some(old) });
    player.refit(Unsocket { stone: new });
    assert!(![old, new].iter().any(|stone| player.account().things.contains_key(stone)));
}

#[test]
fn a_scroll_stays_for_good_and_is_rerolled_for_ink() {
    let mut player = Player::new(&OPEN);
    player.reach_account_level(10);
    let (host, scroll) = (player.spare("Hood", Grade::Rare), player.spare("Coarse Scroll", Grade::Worn));
    player.is_told(socket(host, scroll), GearError::WrongKind);
    player.is_told(Reroll { scroll }, GearError::NotThere);
    let report = player.must(Enchant { host, scroll, replacing: None });
    let first = enchantment_of(&player, scroll);
    assert_eq!(report, Report::Enchanted(first));
    player.is_told(Unsocket { stone: scroll }, GearError::ScrollApplied);
    player
        .is_told(Upgrade { subject: Gradable::Item(scroll), into: Grade::Common }, GearError::ScrollApplied);

    player.endow(Currency::Ink, 11);
    player.must(Reroll { scroll });
    assert_ne!(enchantment_of(&player, scroll), first);
    assert_eq!(player.purse(Currency::Ink), 5);
    assert_eq!(player.send(Reroll { scroll }), Err(Refusal::TooPoor { currency: Currency::Ink }));

    let fresh = player.spare("Tattered Scroll", Grade::Worn);
    player.must(Enchant { host, scroll: fresh, replacing: Some(scroll) });
    assert_eq!(player.account().stones_in(host).map(|stone| stone.uid).collect::<Vec<_>>(), [fresh]);
}

#[test]
fn scrolls_wait_for_their_rung_and_gems_do_not() {
    let mut player = Player::new(&CODEX);
    let host = player.don(MAIN_HAND, "Arming Sword", Grade::Rare);
    let [gem, scroll] = ["Rough Garnet", "Tattered Scroll"].map(|name| player.spare(name, Grade::Worn));
    player.refit(socket(host, gem));
    let refusal = player.send(Enchant { host, scroll, replacing: None });
    assert!(matches!(refusal, Err(Refusal::Locked { system: System::Scrolls, .. })));
}

#[test]
fn enchantments_keep_their_odds_ranges_and_medians() {
    const ROLLS: usize = 40_000;
    for (tier, grade, median) in [(5, Grade::Rare, 32), (10, Grade::Void, 71)] {
        let (tier, mut dice) = (Tier::new(tier).unwrap(), Dice::new(Seed(7)));
        let rolls: Vec<_> =
            (0..ROLLS).map(|_| roll_enchantment(&OPEN, tier, grade, Stat::Hp, &mut dice)).collect();
        for (band, odds) in Band::ALL.into_iter().zip([0.45, 0.40, 0.15]) {
            let share = rolls.iter().filter(|roll| roll.band == band).count() as f64 / ROLLS as f64;
            assert!((share - odds).abs() < 0.01, "{band} came up {share}");
        }
        for stat in Stat::ALL {
            let share = rolls.iter().filter(|roll| roll.band == Band::Flat && roll.stat == stat).count()
                as f64
                / ROLLS as f64;
            assert!((share - 0.15).abs() < 0.01, "Flat {stat} came up {share}");
        }
        assert!(rolls.iter().all(|roll| roll.band == Band::Flat || roll.stat == Stat::Hp));

        let mut flats: Vec<_> =
            rolls.iter().filter(|roll| roll.band == Band::Flat).map(|roll| roll.amount).collect();
        flats.sort_unstable();
        assert_eq!(
            [flats[flats.len() / 2], enchantment_at(&OPEN, tier, grade, Band::Flat, 0.5)],
            [median; 2]
        );
    }
    let ends =
        |band| [0.0, 1.0].map(|end| enchantment_at(&OPEN, Tier::new(5).unwrap(), Grade::Worn, band, end));
    assert_eq!(Band::ALL.map(ends), [[20, 38], [113, 231], [138, 251]]);
}
