//! Numbers as players read them.

/// `12,480`.
pub fn count(value: impl Into<u64>) -> String {
    let digits = value.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A stat or damage: `9,999`, then `12K`.
pub fn stat(value: u32) -> String {
    if value < 10_000 { count(value) } else { format!("{}K", count(value.saturating_add(500) / 1000)) }
}

/// `1:05`, rounded up so that it never shows zero while there is time left.
pub fn countdown(millis: u64) -> String {
    let seconds = millis.div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// `30 d`, `23 h` or `12 m`, rounded up like a countdown.
pub fn span(millis: u64) -> String {
    let minutes = millis.div_ceil(60_000);
    match minutes.div_ceil(60) {
        ..=1 => format!("{minutes} m"),
        hours @ ..=48 => format!("{hours} h"),
        hours => format!("{} d", hours.div_ceil(24)),
    }
}

/// `84%`, `0.35%`, `0.004%`. A chance that is not nil never reads as nil.
pub fn percent(chance: f64) -> String {
    let places = match chance * 100.0 {
        10.0.. => 1,
        0.1.. => 2,
        tiny if tiny > 0.0 && tiny < 0.001 => return "<0.001%".to_owned(),
        _ => 3,
    };
    format!("{}%", format!("{:.places$}", chance * 100.0).trim_end_matches('0').trim_end_matches('.'))
}

/// `1 win`, `3 wins`.
pub fn plural(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}
