//! The orders that the player is putting together. Which are legal is the engine's to say.

use engine::battle::{Action, Battle, Order, Orders, Seat, Side};
use engine::effect::{Aim, Move};

#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    units: [Option<Order>; 3],
    /// The units with more than one legal order, in the order that they are asked. The others have theirs.
    choosers: Vec<Seat>,
    /// Whose moves are shown.
    pub active: Seat,
    /// The action that waits for its target.
    pub aiming: Option<Action>,
}

impl Plan {
    pub fn new(battle: &Battle, side: Side) -> Self {
        let seats = side.seats();
        let legal = seats.map(|seat| battle.legal_orders(seat));
        let has_choice = |seat: &Seat| legal[place(*seat)].len() > 1;
        let choosers: Vec<_> = seats.into_iter().filter(has_choice).collect();
        Self {
            units: legal.each_ref().map(|orders| orders.first().copied().filter(|_| orders.len() == 1)),
            active: choosers.first().copied().unwrap_or(seats[0]),
            choosers,
            aiming: None,
        }
    }

    pub fn order(&self, seat: Seat) -> Option<Order> {
        self.units[place(seat)]
    }

    pub fn can_choose(&self, seat: Seat) -> bool {
        self.choosers.contains(&seat)
    }

    /// Orders given, and orders needed.
    pub fn progress(&self) -> (usize, usize) {
        (self.choosers.iter().filter(|&&seat| self.order(seat).is_some()).count(), self.choosers.len())
    }

    /// The finished orders.
    pub fn orders(&self) -> Option<Orders> {
        let (given, needed) = self.progress();
        (given == needed && self.aiming.is_none()).then(|| Orders { units: self.units, ..Orders::default() })
    }

    /// Whom the action being aimed may be given.
    pub fn targets(&self, battle: &Battle) -> Vec<Seat> {
        let Some(action) = self.aiming else { return Vec::new() };
        let orders = orders_for(battle, self.active, action).into_iter();
        orders.filter_map(|order| target_of(battle, self.active, order)).collect()
    }

    /// An action with only one target needs no aiming.
    pub fn choose(&mut self, battle: &Battle, action: Action) {
        match orders_for(battle, self.active, action)[..] {
            [] => {}
            [order] => self.give(order),
            _ => self.aiming = Some(action),
        }
    }

    /// Gives each unit that has no order the first of its `past` ones that it can use now. One whose target
    /// is gone goes to the first that is left. Answers whether any was given.
    pub fn repeat(&mut self, battle: &Battle, past: &[Orders]) -> bool {
        let (given, _) = self.progress();
        for seat in self.choosers.clone() {
            let again = past.iter().find_map(|orders| {
                let old = orders.units[place(seat)]?;
                let legal = orders_for(battle, seat, old.action()?);
                if legal.contains(&old) { Some(old) } else { legal.first().copied() }
            });
            if let Some(order) = again.filter(|_| self.order(seat).is_none()) {
                self.active = seat;
                self.give(order);
            }
        }
        self.progress().0 > given
    }

    pub fn aim(&mut self, battle: &Battle, target: Seat) {
        if let Some(action) = self.aiming.filter(|_| self.targets(battle).contains(&target)) {
            self.give(Order::new(action, Some(target)));
        }
    }

    /// Turns to a unit, to give or change its order.
    pub fn select(&mut self, seat: Seat) {
        if self.can_choose(seat) {
            (self.active, self.aiming) = (seat, None);
        }
    }

    pub fn can_go_back(&self) -> bool {
        self.aiming.is_some() || self.progress().0 > 0
    }

    /// Stops aiming, or else takes back the nearest order.
    pub fn go_back(&mut self) {
        if self.aiming.take().is_some() {
            return;
        }
        let ordered = || self.choosers.iter().copied().filter(|&seat| self.order(seat).is_some());
        if let Some(seat) = ordered().rfind(|&seat| seat <= self.active).or_else(|| ordered().next_back()) {
            self.units[place(seat)] = None;
            self.active = seat;
        }
    }

    fn give(&mut self, order: Order) {
        self.units[place(self.active)] = Some(order);
        self.aiming = None;
        self.active =
            self.choosers.iter().copied().find(|&seat| self.order(seat).is_none()).unwrap_or(self.active);
    }
}

fn orders_for(battle: &Battle, seat: Seat, action: Action) -> Vec<Order> {
    battle.legal_orders(seat).into_iter().filter(|order| order.action() == Some(action)).collect()
}

fn place(seat: Seat) -> usize {
    seat.position().into()
}

pub fn move_for(battle: &Battle, seat: Seat, action: Action) -> Option<&Move> {
    match action {
        Action::Move(slot) => battle.moves(seat).find(|held| held.slot == slot).map(|held| &**held.known),
        Action::Ultimate => battle.lineup().fighter(seat).ultimate.as_deref(),
    }
}

pub fn target_of(battle: &Battle, seat: Seat, order: Order) -> Option<Seat> {
    let at_foe = move_for(battle, seat, order.action()?)?.aim() == Aim::Foe;
    Seat::new(if at_foe { seat.side().other() } else { seat.side() }, order.target()?.into())
}
