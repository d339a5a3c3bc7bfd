//! Date and time formatting. All are UTC.

use engine::units::Time;
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

/// `2027-01-15`.
pub fn date(time: Time) -> String {
    utc(time).date().to_string()
}

/// `2027-01-15 08:00`.
pub fn date_and_time(time: Time) -> String {
    format!("{} {:02}:{:02}", date(time), utc(time).hour(), utc(time).minute())
}

fn utc(time: Time) -> OffsetDateTime {
    OffsetDateTime::from_unix_timestamp((time.0 / 1000).cast_signed()).unwrap_or(OffsetDateTime::UNIX_EPOCH)
}

/// `2027-01-15T08:00:00Z`.
pub fn timestamp(time: Time) -> String {
    let utc = OffsetDateTime::from_unix_timestamp((time.0 / 1000).cast_signed());
    utc.ok().and_then(|utc| utc.format(&Rfc3339).ok()).unwrap_or_default()
}
