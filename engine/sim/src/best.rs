//! Choosing by score.

/// The option of the highest score, if that is above `to_beat`.
pub(crate) fn best<T>(options: impl IntoIterator<Item = (f64, T)>, to_beat: f64) -> Option<T> {
    let better = options.into_iter().filter(|(score, _)| *score > to_beat);
    better.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, option)| option)
}
