//! Lets one request at a time at each account, and keeps busy accounts in memory.
//!
//! Neither is needed for correctness, which rests on the revision in the store. They spare a busy
//! account from being read whole at each door, and racing doors from being redone.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::{Mutex as Turns, OwnedMutexGuard};

use crate::store::{AccountId, Stored};

const CAPACITY: usize = 8192;

/// One account's turn, with its copy from an earlier turn if there is one.
pub type Seat = OwnedMutexGuard<Option<Stored>>;

#[derive(Default)]
pub struct Seats(Mutex<Hall>);

#[derive(Default)]
struct Hall {
    seats: HashMap<AccountId, Place>,
    visits: u64,
}

#[derive(Default)]
struct Place {
    seat: Arc<Turns<Option<Stored>>>,
    last_visit: u64,
}

impl Seats {
    pub async fn take(&self, id: AccountId) -> Seat {
        let seat = self.0.lock().unwrap_or_else(PoisonError::into_inner).visit(id);
        seat.lock_owned().await
    }
}

impl Hall {
    fn visit(&mut self, id: AccountId) -> Arc<Turns<Option<Stored>>> {
        if self.seats.len() >= CAPACITY {
            self.clear_the_stalest();
        }
        self.visits += 1;
        let place = self.seats.entry(id).or_default();
        place.last_visit = self.visits;
        Arc::clone(&place.seat)
    }

    /// Clears a quarter at once, so that the sort is rare. A seat in use always stays.
    fn clear_the_stalest(&mut self) {
        let mut visits: Vec<_> = self.seats.values().map(|place| place.last_visit).collect();
        let (_, &mut oldest_kept, _) = visits.select_nth_unstable(CAPACITY / 4);
        self.seats.retain(|_, place| place.last_visit >= oldest_kept || Arc::strong_count(&place.seat) > 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_clears_stale_seats_but_none_in_use() {
        let mut hall = Hall::default();
        let in_use = hall.visit(AccountId(0));
        for id in 1..3 * CAPACITY as i64 {
            hall.visit(AccountId(id));
        }
        assert!(hall.seats.len() <= CAPACITY);
        assert!(!hall.seats.contains_key(&AccountId(1)));
        assert!(Arc::ptr_eq(&in_use, &hall.visit(AccountId(0))));
    }
}
