//! Wording for the operator's messages.

/// "1 fault", "2 faults".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
