use engine::battle::Autoplay;
use engine::conclusion::Conclusion;
use engine::dice::{Dice, Seed};
use engine::door::Look;
use engine::gear::party;
use sim::{Forecast, Forecaster};

use crate::support::{CODEX, Player, Tables, floor};

#[test]
fn the_forecast_matches_what_the_doors_then_deliver() {
    // Makes the enemies sturdier until the outcome is in real doubt.
    let mut forecasts = (4..30).map(|tenths| {
        let factor = (f64::from(tenths) / 10.0).to_string();
        let codex = Tables::shipped().set("wild_quality_weights.csv", "*", "HP_Factor", &factor).load();
        let (fighters, _) = party(&codex, Player::new(&codex).account()).unwrap();
        let forecast =
            Forecaster::new(&codex, fighters, Autoplay::default(), floor(1), 0).fight(1_000).unwrap();
        (codex, forecast)
    });
    let (codex, forecast) = forecasts.find(|(_, forecast)| (0.2..0.8).contains(&forecast.chance())).unwrap();

    let mut wins = 0;
    for seed in 0..=255 {
        for revision in 0..3 {
            let mut player = Player::of_class(&codex, "warrior", seed);
            for _ in 0..revision {
                player.must(Look {});
            }
            player.engage();
            wins += u32::from(matches!(player.finish_battle(), Conclusion::Victory(_)));
        }
    }
    let delivered = f64::from(wins) / 768.0;
    assert!((delivered - forecast.chance()).abs() < 0.07, "{delivered} against {forecast:?}");
}

#[test]
fn a_forecast_is_the_same_in_slices_as_in_one_go() {
    let codex = Tables::shipped().load();
    let (fighters, _) = party(&codex, Player::new(&codex).account()).unwrap();
    let start = || Forecaster::new(&codex, fighters.clone(), Autoplay::default(), floor(5), 0);
    let mut sliced = start();
    sliced.fight(70).unwrap();
    assert_eq!(sliced.fight(130), start().fight(200));
}

#[test]
fn a_slice_ends_with_the_battle_that_uses_up_its_rounds() {
    let (fighters, _) = party(&CODEX, Player::new(&CODEX).account()).unwrap();
    for number in [5, 10] {
        let start = || Forecaster::new(&CODEX, fighters.clone(), Autoplay::default(), floor(number), 0);
        let mut sliced = start();
        let slice = sliced.fight_until(200, 100).unwrap();
        assert!(slice.rounds >= 100 && start().fight(slice.battles - 1).unwrap().rounds < 100, "{slice:?}");
        assert_eq!(sliced.fight_until(200, u32::MAX), start().fight(200));
    }
}

#[test]
fn the_streak_formula_agrees_with_tossing_coins() {
    let forecast = Forecast { battles: 10, wins: 8, rounds: 0 };
    let mut dice = Dice::new(Seed(5));
    let mut tosses = 0;
    for _ in 0..20_000 {
        let mut streak = 2;
        while streak < 5 {
            streak = if dice.chance(0.8) { streak + 1 } else { 0 };
            tosses += 1;
        }
    }
    assert!((f64::from(tosses) / 20_000.0 - forecast.battles_to_clear(2, 5)).abs() < 0.15);
    assert_eq!(Forecast { wins: 10, ..forecast }.battles_to_clear(2, 5), 3.0);
    assert_eq!(Forecast { wins: 0, ..forecast }.battles_to_clear(2, 5), f64::INFINITY);
}
