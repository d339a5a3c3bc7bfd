use engine::account::{Foe, Kind, PartySlot};
use engine::bags::Source;
use engine::dice::{Dice, Seed};
use engine::tower::{Earner, roll_spawn, wild_drops};
use engine::units::{Currency, Grade};

use crate::support::{CODEX, Player, Tables, floor};

#[test]
fn a_win_pays_the_account_in_full_and_the_party_less_its_penalty() {
    let mut player = Player::new(&Tables::shipped().pushover().load());
    player.skip_to(61);
    player.engage();
    let foes = player.account().fight.as_ref().unwrap().foes;
    let victory = player.finish_with_a_win();

    let kills = foes.map(|foe| CODEX.xp(foe.level).kill[foe.rarity]);
    let tenth: u32 = kills.iter().map(|xp| (xp + 5) / 10).sum();
    let account = player.account();
    assert_eq!(account.hero.xp, u64::from(kills.iter().sum::<u32>()));
    assert_eq!(account.hero.soul().xp, tenth, "enemies 50 levels up pay a tenth");
    for slot in PartySlot::ALL {
        let (uid, creature) = account.party_member(slot).unwrap();
        assert_eq!(creature.xp, tenth);
        assert!(victory.gains.iter().any(|gain| gain.earner == Earner::Creature(uid) && gain.after == tenth));
    }
    assert!((9..=15).contains(&victory.ichor));
    assert_eq!(account.wallet.balance(Currency::Ichor), u64::from(victory.ichor));
}

#[test]
fn the_first_ten_wins_climb_the_ladder() {
    let mut player = Player::new(&Tables::shipped().pushover().load());
    let wins: Vec<Vec<_>> = (0..11)
        .map(|_| {
            let grants = player.win().spoils.into_iter().filter(|spoil| spoil.source == Source::FirstWin);
            let family =
                |loot: Kind| loot.item().map_or("egg", |item| &CODEX.catalog.base(item.base).unwrap().family);
            grants
                .inspect(|spoil| assert_eq!(spoil.loot.grade(), Some(Grade::Worn)))
                .map(|spoil| family(spoil.loot))
                .collect()
        })
        .collect();
    let mut accessories = [wins[0][1], wins[3][0]];
    accessories.sort_unstable();
    assert_eq!(accessories, ["relic", "signet"]);
    assert_eq!(
        [wins[0][0], wins[1][0], wins[2][0], wins[6][0], wins[7][0], wins[8][0]],
        ["egg", "head", "gloves", "chest", "feet", "egg"]
    );
    for win in [4, 5, 9] {
        assert!(["garnet", "onyx", "bloodstone"].contains(&wins[win][0]));
    }
    assert!(wins[10].is_empty());
}

#[test]
fn gear_enhancements_and_eggs_each_drop_once_in_ten_battles() {
    const BATTLES: usize = 40_000;
    let mut dice = Dice::new(Seed(3));
    for number in [1, 55, 119] {
        let mut counts = [0; 3];
        for _ in 0..BATTLES {
            let foes = [(); 3].map(|()| {
                let spawn = roll_spawn(&CODEX, floor(number), &mut dice);
                Foe {
                    level: spawn.level,
                    rarity: CODEX.roster.form(spawn.form).unwrap().rarity,
                    form: Some(spawn.form),
                }
            });
            for loot in wild_drops(&CODEX, floor(number), &foes, &mut dice) {
                match loot {
                    Kind::Item(item) => {
                        counts[usize::from(CODEX.catalog.base(item.base).unwrap().category.is_stone())] += 1;
                    }
                    Kind::Egg(egg) if egg.grade <= Grade::Legendary => counts[2] += 1,
                    Kind::Keys(keys) => assert_eq!(keys.boss, CODEX.floors.next_boss(floor(number))),
                    other => panic!("{other:?}"),
                }
            }
        }
        assert!(counts.iter().all(|count| (3_780..4_220).contains(count)), "floor {number}: {counts:?}");
    }
}
