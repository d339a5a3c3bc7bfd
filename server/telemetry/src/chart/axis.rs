//! The axis of a chart: maps values to pixels, with ticks at round numbers.

const TICKS: f64 = 6.0;

pub struct Axis {
    low: f64,
    high: f64,
    /// Between ticks: a round number.
    step: f64,
    from: f64,
    to: f64,
}

impl Axis {
    /// `from` and `to` are the pixels of the lowest and the highest value.
    pub fn over(values: impl Iterator<Item = f64>, from: f64, to: f64, least_step: f64) -> Self {
        let ends = values
            .map(|value| (value, value))
            .reduce(|(low, high), (value, _)| (low.min(value), high.max(value)));
        let (low, high) = ends.unwrap_or_default();
        let rough = if high > low { (high - low) / TICKS } else { 1.0 };
        let power = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= rough).unwrap_or(10.0) * power;
        let step = step.max(least_step);
        let low = (low / step).floor() * step;
        Self { low, high: high.max(low + step), step, from, to }
    }

    /// Ends on a tick.
    pub fn rounded(self) -> Self {
        Self { high: (self.high / self.step - 1e-9).ceil() * self.step, ..self }
    }

    /// The pixels of the lowest and the highest value.
    pub fn ends(&self) -> [f64; 2] {
        [self.from, self.to]
    }

    pub fn at(&self, value: f64) -> f64 {
        self.from + (self.to - self.from) * (value - self.low) / (self.high - self.low)
    }

    /// Each value, with its pixel.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, f64)> {
        let steps = ((self.high - self.low) / self.step + 1e-9) as u32;
        (0..=steps).map(|tick| self.low + self.step * f64::from(tick)).map(|value| (value, self.at(value)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(axis: &Axis) -> Vec<(f64, f64)> {
        axis.ticks().collect()
    }

    #[test]
    fn ticks_are_round_and_a_rounded_axis_ends_on_one() {
        let axis = Axis::over([3.0, 71.0].into_iter(), 0.0, 400.0, 1.0).rounded();
        assert_eq!(ticks(&axis), [(0.0, 0.0), (20.0, 100.0), (40.0, 200.0), (60.0, 300.0), (80.0, 400.0)]);
    }

    #[test]
    fn one_value_or_none_still_spans_a_step() {
        assert_eq!(ticks(&Axis::over([5.0].into_iter(), 0.0, 10.0, 1.0)), [(5.0, 0.0), (6.0, 10.0)]);
        assert_eq!(ticks(&Axis::over([].into_iter(), 0.0, 10.0, 1.0)), [(0.0, 0.0), (1.0, 10.0)]);
    }
}
