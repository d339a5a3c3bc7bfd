//! Good orders, found by looking ahead.
//!
//! Each candidate is played, and the rest of the battle is left to autoplay, a few times over. The
//! planner rolls its own dice, so it knows no more of the next round than a player does.

use engine::battle::{Action, Autoplay, Battle, Order, Orders, Side, Targeting};
use engine::dice::{Dice, Seed};

/// The battles played out for each candidate.
const PLAYOUTS: usize = 6;
/// What a win counts for, beside a whole team's HP.
const WIN_WORTH: f64 = 0.5;

/// The home side's orders for the next round.
pub fn plan(battle: &Battle, dice: &mut Dice) -> Orders {
    // Every candidate meets the same rolls, so a difference between two is seldom luck.
    let seeds: [Seed; PLAYOUTS] = std::array::from_fn(|_| dice.seed());
    let value = |orders: &Orders, settings: &Autoplay| -> f64 {
        seeds.iter().map(|&seed| play_out(battle, orders, settings, seed)).sum()
    };
    let openings = [Targeting::Lowest, Targeting::Highest].map(|targeting| {
        let settings = Autoplay { targeting, ..Autoplay::default() };
        let orders = battle.autoplay(Side::Home, &settings, dice);
        (value(&orders, &settings), orders, settings)
    });
    let [lowest, highest] = openings;
    let (mut to_beat, mut chosen, settings) = if highest.0 > lowest.0 { highest } else { lowest };

    for seat in Side::Home.seats() {
        for order in battle.legal_orders(seat) {
            let mut orders = chosen;
            orders.units[usize::from(seat.position())] = Some(order);
            let worth = if orders == chosen { to_beat } else { value(&orders, &settings) };
            if worth > to_beat {
                (to_beat, chosen) = (worth, orders);
            }
        }
    }
    chosen
}

/// Orders given without a thought: each unit's first ready move, at the first foe that stands.
pub fn first_ready(battle: &Battle) -> Orders {
    let order = |seat| {
        let ready = battle.moves(seat).find(|held| held.cooldown_left == 0);
        ready.map_or(Order::Wait, |held| Order::new(Action::Move(held.slot), None))
    };
    let units = Side::Home.seats().map(|seat| (battle.hp(seat) > 0).then(|| order(seat)));
    Orders { units, ..Orders::default() }
}

/// How well the battle ends for the home side.
fn play_out(battle: &Battle, orders: &Orders, settings: &Autoplay, seed: Seed) -> f64 {
    let (mut battle, mut dice) = (battle.clone(), Dice::new(seed));
    if battle.play(orders, dice.seed(), &mut ()).is_err() {
        return f64::NEG_INFINITY;
    }
    battle.play_out(settings, &mut dice);
    let won = f64::from(battle.outcome() == Some(Side::Home));
    WIN_WORTH * won + battle.hp_left(Side::Home) - battle.hp_left(Side::Away)
}
