//! How the report and its charts write figures.

use doors::display::format;

/// How a figure is written.
pub type Unit = fn(f64) -> String;

/// `0.25`, `12.5`, `1,200`, `3.5M`.
pub fn plain(value: f64) -> String {
    let trimmed = |digits: String| digits.trim_end_matches('0').trim_end_matches('.').to_owned();
    match value {
        _ if value < 0.0 => format!("−{}", plain(-value)),
        1e6.. => format!("{}M", trimmed(format!("{:.2}", value / 1e6))),
        100.0.. => format::count(value.round() as u64),
        _ => trimmed(format!("{value:.2}")),
    }
}

/// A difference between two shares, in percentage points.
pub fn points(gap: f64) -> String {
    format!("{:+.1} pp", gap * 100.0).replace('-', "−")
}
