//! Days and weeks in UTC, counted from the Unix epoch. The arena and the runs turn with them.

use crate::units::Time;

pub(crate) const WEEK_MILLIS: u64 = 7 * Time::DAY_MILLIS;
/// The epoch fell on a Thursday, and a week begins on Sunday.
const SUNDAY_TO_EPOCH: u64 = 4 * Time::DAY_MILLIS;

pub fn day(time: Time) -> u64 {
    time.0 / Time::DAY_MILLIS
}

pub fn next_day(time: Time) -> Time {
    Time((day(time) + 1) * Time::DAY_MILLIS)
}

pub fn week(time: Time) -> u64 {
    time.plus_millis(SUNDAY_TO_EPOCH).0 / WEEK_MILLIS
}

pub fn week_ends(week: u64) -> Time {
    Time(((week + 1) * WEEK_MILLIS) - SUNDAY_TO_EPOCH)
}
