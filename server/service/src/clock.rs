//! The server's clock.

use std::time::{SystemTime, UNIX_EPOCH};

use engine::units::Time;

pub trait Clock: Send + Sync {
    fn now(&self) -> Time;
}

pub struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Time {
        let elapsed = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        Time(u64::try_from(elapsed.as_millis()).unwrap_or(u64::MAX))
    }
}
