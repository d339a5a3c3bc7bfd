//! The Shadow Trader.

use engine::codex::Codex;
use engine::door::{Door, Trade, TradeLine};
use engine::refusal::{Refusal, TradeError};
use engine::tower::expected_yield;
use engine::trader::{Rate, WARES, Week};
use engine::units::Currency::{self, Dust, Essence, Ichor, Ink, Scrap, Wraithgold};
use engine::units::{Floor, System, Time};

use crate::support::{CODEX, Player, Tables, floor};

/// Monday 5 January 1970 was a week of Ichor, and so is every fifth after it.
const ICHOR_MONDAY: Time = Time((4 + 35 * 600) * Time::DAY_MILLIS);

fn customer(best: i64) -> Player {
    let mut player = Player::new(&CODEX);
    player.now = ICHOR_MONDAY;
    player.arrange(|account| {
        account.climb.best = floor(best);
        for currency in Currency::ALL {
            account.wallet = account.wallet.moved(currency, 1000).unwrap();
        }
    });
    player
}

fn for_ichor<const N: usize>(offers: [(Currency, u64); N]) -> Trade {
    Trade { payout: Ichor, offers: offers.into() }
}

#[test]
fn a_battles_yield_is_what_the_design_prints() {
    let codex = Tables::shipped().rule("drop_scale", "2").load();
    let printed = [
        (59, [2.63, 15.2, 0.528, 0.588, 0.528]),
        (99, [4.83, 20.6, 1.31, 1.47, 1.31]),
        (119, [30.2, 27.6, 3.43, 3.79, 3.43]),
    ];
    for (number, yields) in printed {
        let found =
            [Scrap, Ichor, Dust, Essence, Ink].map(|ware| expected_yield(&codex, floor(number), ware));
        let agrees = found.iter().zip(yields).all(|(found, printed)| (found / printed - 1.0).abs() < 0.005);
        assert!(agrees, "floor {number} yields {found:?}, not {yields:?}");
    }
    assert_eq!(expected_yield(&codex, floor(60), Scrap), expected_yield(&codex, floor(59), Scrap));
}

#[test]
fn the_payout_turns_at_midnight_before_each_monday() {
    let week = Week::at(ICHOR_MONDAY);
    assert_eq!((week.start(), Week::at(Time(ICHOR_MONDAY.0 - 1)).payout()), (ICHOR_MONDAY, Ink));
    let payouts = std::iter::successors(Some(week), |week| Some(week.next())).map(Week::payout);
    assert_eq!(payouts.take(6).collect::<Vec<_>>(), [Ichor, Scrap, Dust, Essence, Ink, Ichor]);
}

#[test]
fn he_gives_whole_units_and_takes_only_their_cost() {
    let mut player = customer(59);
    player.now = Week::at(ICHOR_MONDAY).next().next().start();
    let rate = 1.25 * expected_yield(&CODEX, floor(59), Ichor) / expected_yield(&CODEX, floor(59), Dust);
    let (units, trade) = ((500.0 / rate) as u64, Trade { payout: Dust, offers: [(Ichor, 500)].into() });
    let cost = (units as f64 * rate).ceil() as u64;
    assert!(units > 0 && cost < 500);
    assert_eq!(trade.preview(player.situation()), Ok(vec![TradeLine { given: Ichor, cost, units }]));
    player.must(trade);
    assert_eq!([Ichor, Dust].map(|ware| player.purse(ware)), [1000 - cost, 1000 + units]);

    player.wait(30);
    let crumb = Trade { payout: Dust, offers: [(Scrap, 500), (Ichor, 1)].into() };
    assert_eq!(player.send(crumb), Err(Refusal::Trade { reason: TradeError::TooLittle(Ichor) }));
    assert_eq!(player.purse(Scrap), 1000, "all lines succeed or none");
}

#[test]
fn no_round_trip_at_one_floor_gains_anything() {
    let pairs = WARES.into_iter().flat_map(|given| WARES.map(|payout| (given, payout)));
    for (given, payout) in pairs.filter(|(given, payout)| given != payout) {
        for best in Floor::all().filter(|&best| best >= CODEX.opens_at(System::Trader)) {
            let there = Rate::at(&CODEX, best, given, payout).unwrap();
            let back = Rate::at(&CODEX, best, payout, given).unwrap();
            for offer in (1..300).chain([99_999, 1 << 40]) {
                let units = there.units_within(offer);
                assert!(there.cost(units) <= offer && there.cost(units + 1) > offer);
                let (spent, returned) = (there.cost(units), back.units_within(units));
                assert!(units == 0 || returned < spent, "{spent} {given} became {returned} on {best}");
            }
        }
    }
}

#[test]
fn he_refuses_what_he_does_not_deal_in() {
    let mut player = customer(40);
    let rebuffs = [
        (for_ichor([(Wraithgold, 10)]), TradeError::Unwanted(Wraithgold)),
        (for_ichor([(Ichor, 10)]), TradeError::Unwanted(Ichor)),
        (for_ichor([(Scrap, 0)]), TradeError::NoOffer),
        (Trade { payout: Wraithgold, offers: [(Scrap, 10)].into() }, TradeError::PaysIn(Ichor)),
    ];
    for (trade, reason) in rebuffs {
        assert_eq!(player.send(trade), Err(Refusal::Trade { reason }));
    }
    assert_eq!(player.send(for_ichor([(Ink, u64::MAX)])), Err(Refusal::TooPoor { currency: Ink }));
    let locked = Refusal::Locked { system: System::Trader, floor: floor(40), maxf: floor(39) };
    assert_eq!(customer(39).send(for_ichor([(Scrap, 10)])), Err(locked));
}

#[test]
fn he_rests_after_each_trade() {
    let mut player = customer(40);
    player.must(for_ichor([(Scrap, 10)]));
    player.wait(29);
    assert_eq!(player.send(for_ichor([(Scrap, 10)])), Err(Refusal::Trade { reason: TradeError::Resting(1) }));
    player.wait(1);
    player.must(for_ichor([(Scrap, 10)]));
}

#[test]
fn a_codex_cannot_make_him_generous() {
    let faults = Codex::load(&Tables::shipped().rule("trader_markup", "0.9").0).unwrap_err();
    assert!(faults.to_string().contains("must be above 1"), "{faults}");
    let dropless = Tables::shipped().rule("drop_scale", "0").load();
    assert_eq!(Rate::at(&dropless, floor(40), Scrap, Ichor), None);
    assert_eq!(Rate::at(&dropless, floor(40), Ichor, Scrap), None);
}

#[test]
fn an_offer_above_the_purse_goes_through_while_its_cost_is_within_it() {
    let mut player = customer(59);
    player.now = Week::at(ICHOR_MONDAY).next().next().start();
    let rate = Rate::at(&CODEX, floor(59), Ichor, Dust).unwrap();
    let units = rate.units_within(1000);
    player.must(Trade { payout: Dust, offers: [(Ichor, rate.cost(units + 1) - 1)].into() });
    assert_eq!((player.purse(Ichor), player.purse(Dust)), (1000 - rate.cost(units), 1000 + units));
}
