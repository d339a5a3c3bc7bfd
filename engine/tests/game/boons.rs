use engine::codex::Boon;
use engine::door::{BuyBoon, Look};
use engine::refusal::Refusal;
use engine::tower::{next_spawn, respawn_wait};
use engine::units::Currency;

use crate::support::{Player, Tables, floor};

const DAY: u64 = 86_400;

fn trial(boon: Boon) -> BuyBoon {
    BuyBoon { boon, trial: true }
}

fn month(boon: Boon) -> BuyBoon {
    BuyBoon { boon, trial: false }
}

/// A player with 2 Scrap and 25 Wraithgold.
fn shopper(tables: Tables) -> Player {
    let mut player = Player::new(&tables.pushover().rule("drop_scale", "0").load());
    player.arrange(|account| {
        account.wallet =
            account.wallet.moved(Currency::Scrap, 2).unwrap().moved(Currency::Wraithgold, 25).unwrap();
    });
    player
}

fn empty_the_floor(player: &mut Player) {
    while !player.spawns().is_empty() {
        player.win();
    }
}

fn seconds_to_next(player: &Player) -> u64 {
    next_spawn(&player.codex, player.account(), floor(1)).unwrap().millis_since(player.now) / 1000
}

fn days_left(player: &Player, boon: Boon) -> Option<u64> {
    player
        .account()
        .boons
        .lasts_until(boon, player.now)
        .map(|until| until.millis_since(player.now) / 1000 / DAY)
}

#[test]
fn each_boon_halves_the_wait_and_the_floor_still_holds_ten() {
    let mut player = shopper(Tables::shipped());
    empty_the_floor(&mut player);
    assert_eq!(seconds_to_next(&player), 60);
    player.must(trial(Boon::Incense));
    assert_eq!(seconds_to_next(&player), 30);
    player.must(trial(Boon::Bait));
    assert_eq!(respawn_wait(&player.codex, &player.account().boons, player.now), 15_000);
    for (seconds, count) in [(44, 2), (1, 3), (3600, 10)] {
        player.wait(seconds);
        player.must(Look {});
        assert_eq!(player.spawns().len(), count);
    }
}

#[test]
fn time_already_waited_counts_at_the_old_rate() {
    let mut player = shopper(Tables::shipped());
    empty_the_floor(&mut player);
    player.wait(160);
    player.must(trial(Boon::Incense));
    player.must(Look {});
    assert_eq!(player.spawns().len(), 2);
    assert_eq!(seconds_to_next(&player), 10, "the 20 s still owed are halved");
}

#[test]
fn a_boon_that_runs_out_mid_wait_counts_while_it_lasted() {
    let mut player = shopper(Tables::shipped());
    player.must(trial(Boon::Bait));
    player.wait(DAY - 10);
    player.win();
    assert_eq!(seconds_to_next(&player), 50);
}

#[test]
fn a_floor_left_alone_remembers_a_boon_that_came_and_went() {
    let mut player = shopper(Tables::shipped().rule("respawn_seconds", &DAY.to_string()));
    empty_the_floor(&mut player);
    player.wait(DAY);
    player.must(trial(Boon::Incense));
    player.wait(2 * DAY);
    player.must(month(Boon::Incense));
    player.must(Look {});
    assert_eq!(player.spawns().len(), 1 + 2 + 1);
}

#[test]
fn the_first_costs_one_scrap_once_and_buying_again_adds_days() {
    let mut player = shopper(Tables::shipped());
    player.must(trial(Boon::Incense));
    assert_eq!((days_left(&player, Boon::Incense), days_left(&player, Boon::Bait)), (Some(1), None));
    assert_eq!(player.send(trial(Boon::Incense)), Err(Refusal::TrialSpent));
    player.must(month(Boon::Incense));
    player.must(month(Boon::Incense));
    assert_eq!(days_left(&player, Boon::Incense), Some(61));
    assert_eq!([Currency::Scrap, Currency::Wraithgold].map(|currency| player.purse(currency)), [1, 5]);
    assert_eq!(player.send(month(Boon::Bait)), Err(Refusal::TooPoor { currency: Currency::Wraithgold }));

    player.wait(61 * DAY);
    assert_eq!(days_left(&player, Boon::Incense), None);
    assert_eq!(player.send(trial(Boon::Incense)), Err(Refusal::TrialSpent));
}
