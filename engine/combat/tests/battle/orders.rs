use combat::battle::{IllegalOrder, Order, OrderFault, Orders, Reaim, Side};
use combat::dice::Seed;

use crate::driver::*;

/// The hero's first move is cooling, the pet and the first foe are down, and the second has vanished.
fn midfight() -> Fight {
    let hero = knows([attack("").cooldown(2), attack("")]);
    let mut fight =
        Fight::exactly([hero, dummy().hp(1)], [dummy().hp(1), knows([attack("self: vanish for 3")])]);
    fight.round([HERO.uses(0).on(FOE), FOE_2.uses(0).on(PET)]);
    fight
}

#[test]
fn each_illegal_order_is_refused_with_its_cause_and_changes_nothing() {
    let mut fight = midfight();
    let before = fight.battle.clone();
    let legal = fight.orders(Side::Home, &[HERO.uses(1)]);
    for (seat, order, fault) in [
        (HERO, None, OrderFault::Missing),
        (HERO, Some(Order::Wait), OrderFault::MustAct),
        (HERO, HERO.uses(0).order(), OrderFault::Cooling(2)),
        (HERO, HERO.uses(200).order(), OrderFault::NoSuchMove(200)),
        (HERO, HERO.unleashes().order(), OrderFault::NoUltimate),
        (HERO, HERO.uses(1).on(FOE).order(), OrderFault::TargetDown),
        (HERO, HERO.uses(1).on(FOE_2).order(), OrderFault::TargetVanished),
        (HERO, Some(Order::Move { slot: 1, target: Some(3) }), OrderFault::NoSuchTarget(3)),
        (PET, Some(Order::Wait), OrderFault::Down),
    ] {
        let mut orders = legal;
        orders.units[seat.index()] = order;
        let name = before.lineup().fighter(seat).name.clone();
        assert_eq!(
            fight.battle.play(&orders, Seed(1), &mut ()),
            Err(IllegalOrder::Unit { seat, name, fault })
        );
        assert_eq!(fight.battle, before);
    }
}

#[test]
fn a_refusal_names_the_unit_and_the_cause() {
    let refusal = midfight().try_round(&[HERO.uses(0)]).unwrap_err();
    assert_eq!(refusal.to_string(), "Hero cannot use that move for 2 more rounds.");
    assert_eq!(
        serde_json::from_str::<IllegalOrder>(&serde_json::to_string(&refusal).unwrap()).unwrap(),
        refusal
    );
}

#[test]
fn the_away_sides_orders_are_judged_too() {
    let refusal = midfight().try_round(&[HERO.uses(1), FOE_2.uses(3)]).unwrap_err();
    assert!(matches!(refusal, IllegalOrder::Unit { seat: FOE_2, .. }));
}

#[test]
fn legal_orders_leave_out_cooling_moves_and_foes_that_cannot_be_named() {
    let battle = midfight().battle;
    assert_eq!(battle.legal_orders(HERO), [Order::Move { slot: 1, target: Some(2) }]);
    assert_eq!(battle.legal_orders(PET), []);
    assert_eq!(battle.legal_orders(PET_2), [Order::Wait]);
}

#[test]
fn orders_are_flat_json_with_optional_targets() {
    let json = r#"{"units":[{"action":"move","slot":1,"target":2},{"action":"ultimate"},{"action":"wait"}]}"#;
    let units =
        [Order::Move { slot: 1, target: Some(2) }, Order::Ultimate { target: None }, Order::Wait].map(Some);
    assert_eq!(serde_json::from_str::<Orders>(json).unwrap(), Orders { units, reaim: Reaim::FirstLiving });
}
