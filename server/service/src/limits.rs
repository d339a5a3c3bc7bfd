//! Rate limits, far beyond honest play. Each server counts for itself.
//!
//! Every door has its own allowance, so flooding one never stops a player from reading their account.

use std::hash::Hash;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use doors::{AccountError, DoorError};
use engine::units::Time;
use governor::clock::Clock as _;
use governor::middleware::NoOpMiddleware;
use governor::state::keyed::HashMapStateStore;
use governor::{Quota, RateLimiter};
use store::AccountId;

use crate::clock::Clock;

/// Autoplay at double speed opens one door every two seconds.
const PLAYER: Quota = Quota::per_second(times(40)).allow_burst(times(600));
/// A whole school may arrive from one address.
const STRANGER: Quota = Quota::per_minute(times(20)).allow_burst(times(300));
/// Pages of the codex site, and replays. A crawler may read the whole site at once.
const READER: Quota = Quota::per_second(times(10)).allow_burst(times(2000));

/// Tries at a recovery code.
const GUESSER: Quota = Quota::per_hour(times(12)).allow_burst(times(10));
/// Each may have the planner draft.
const DUELLIST: Quota = Quota::per_minute(times(4)).allow_burst(times(20));
const DRAFT_DUEL: &str = "pvp_draft_duel";
/// Each may read an account's whole ledger.
const DOWNLOADER: Quota = Quota::per_minute(times(2)).allow_burst(times(20));

const fn times(count: u32) -> NonZeroU32 {
    NonZeroU32::new(count).expect("a quota allows something")
}

pub struct RateLimits {
    players: Limit<(AccountId, &'static str)>,
    strangers: Limit<(IpAddr, &'static str)>,
    readers: Limit<IpAddr>,
    guessers: Limit<IpAddr>,
    duellists: Limit<AccountId>,
    downloaders: Limit<AccountId>,
}

impl RateLimits {
    pub fn new(clock: &Arc<dyn Clock>) -> Self {
        Self {
            players: Limit::new(PLAYER, clock),
            strangers: Limit::new(STRANGER, clock),
            readers: Limit::new(READER, clock),
            guessers: Limit::new(GUESSER, clock),
            duellists: Limit::new(DUELLIST, clock),
            downloaders: Limit::new(DOWNLOADER, clock),
        }
    }

    pub fn admit_player(&self, account: AccountId, route: &'static str) -> Result<(), DoorError> {
        if route == DRAFT_DUEL {
            self.duellists.admit(&account)
        } else {
            self.players.admit(&(account, route))
        }
    }

    pub fn admit_anonymous(&self, address: IpAddr, route: &'static str) -> Result<(), DoorError> {
        self.strangers.admit(&(address_prefix(address), route))
    }

    pub fn admit_reader(&self, address: IpAddr) -> Result<(), DoorError> {
        self.readers.admit(&address_prefix(address))
    }

    /// By address, since a guesser can be a new guest each time.
    pub fn admit_guess(&self, address: IpAddr) -> Result<(), AccountError> {
        self.guessers.admit(&address_prefix(address)).map_err(|refusal| AccountError::TooManyGuesses {
            minutes: refusal.retry_after().unwrap_or_default().as_secs().div_ceil(60),
        })
    }

    pub fn admit_download(&self, account: AccountId) -> Result<(), DoorError> {
        self.downloaders.admit(&account)
    }

    /// Keeps the tables as small as the number of callers.
    pub fn forget_idle(&self) {
        self.players.0.retain_recent();
        self.strangers.0.retain_recent();
        self.readers.0.retain_recent();
        self.guessers.0.retain_recent();
        self.duellists.0.retain_recent();
        self.downloaders.0.retain_recent();
    }
}

/// One IPv6 customer has a whole /64 to choose from.
pub fn address_prefix(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

struct Limit<K: Hash + Eq + Clone>(RateLimiter<K, HashMapStateStore<K>, Stopwatch, NoOpMiddleware<Duration>>);

impl<K: Hash + Eq + Clone> Limit<K> {
    fn new(quota: Quota, clock: &Arc<dyn Clock>) -> Self {
        let stopwatch =
            Stopwatch { clock: Arc::clone(clock), last: Mutex::new((clock.now(), Duration::ZERO)) };
        Self(RateLimiter::hashmap_with_clock(quota, stopwatch))
    }

    fn admit(&self, key: &K) -> Result<(), DoorError> {
        self.0.check_key(key).map_err(|refused| {
            let wait = refused.wait_time_from(self.0.clock().now());
            DoorError::RateLimited { seconds: (wait.as_secs_f64().ceil() as u64).max(1) }
        })
    }
}

/// The game's clock without its steps back, each of which would shut everyone out for as long.
struct Stopwatch {
    clock: Arc<dyn Clock>,
    /// The latest reading, and the time that had passed by then.
    last: Mutex<(Time, Duration)>,
}

impl governor::clock::Clock for Stopwatch {
    type Instant = Duration;

    fn now(&self) -> Duration {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        let now = self.clock.now();
        *last = (now, last.1 + Duration::from_millis(now.millis_since(last.0)));
        last.1
    }
}
