//! How many are being served at once. Past a limit, more would only make everyone wait.
//!
//! It counts accounts and not requests, so that one player's flood takes one place.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Mutex, MutexGuard, PoisonError};

use doors::DoorError;
use store::AccountId;

/// About a third of a second's work.
const MOST_AT_ONCE: usize = 1024;
/// Each refusal names a wait of up to this long, so that the refused do not return together.
const LONGEST_WAIT_SECONDS: u64 = 4;

/// Each account's requests under way. Those with no session share a place.
#[derive(Default)]
pub(crate) struct Occupancy(Mutex<HashMap<Option<AccountId>, usize>>);

/// Dropping it ends the request.
pub struct Place<'a> {
    occupancy: &'a Occupancy,
    account: Option<AccountId>,
}

impl Occupancy {
    fn requests(&self) -> MutexGuard<'_, HashMap<Option<AccountId>, usize>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn enter(&self, account: Option<AccountId>) -> Result<Place<'_>, DoorError> {
        let mut requests = self.requests();
        if requests.len() >= MOST_AT_ONCE && !requests.contains_key(&account) {
            let spread = account.map_or(0, |id| id.0.cast_unsigned()) % LONGEST_WAIT_SECONDS;
            return Err(DoorError::Busy { seconds: LONGEST_WAIT_SECONDS - spread });
        }
        *requests.entry(account).or_default() += 1;
        Ok(Place { occupancy: self, account })
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        if let Entry::Occupied(mut requests) = self.occupancy.requests().entry(self.account) {
            *requests.get_mut() -= 1;
            if *requests.get() == 0 {
                requests.remove();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_takes_one_place_and_a_crowd_takes_them_all() {
        let occupancy = Occupancy::default();
        let enter = |id: usize| occupancy.enter(Some(AccountId(id as i64)));
        let mut flood: Vec<_> = (0..2 * MOST_AT_ONCE).map(|_| enter(0).unwrap()).collect();
        let _crowd: Vec<_> = (1..MOST_AT_ONCE).map(|id| enter(id).unwrap()).collect();
        assert_eq!(enter(MOST_AT_ONCE + 1).err(), Some(DoorError::Busy { seconds: 3 }));
        flood.truncate(1);
        assert!(enter(MOST_AT_ONCE).is_err());
        flood.clear();
        assert!(enter(MOST_AT_ONCE).is_ok());
    }
}
