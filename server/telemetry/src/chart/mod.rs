//! Charts as SVG, for the site's pages and the balance report. Each shape has a class, and no style.

mod axis;

use std::ops::RangeInclusive;

pub use axis::Axis;
use html_escape::encode_text;

/// A line of more points than this has no dots.
const MOST_DOTS: usize = 40;

/// The inside of an `<svg>`, drawn in the values' own units.
pub struct Plot {
    across: Axis,
    up: Axis,
    svg: String,
}

impl Plot {
    /// Begins with the grid and the axes' figures, which `x` and `y` write.
    pub fn new(across: Axis, up: Axis, x: impl Fn(f64) -> String, y: impl Fn(f64) -> String) -> Self {
        let ([left, right], [bottom, _]) = (across.ends(), up.ends());
        let rows = up.ticks().map(|(value, at)| {
            path("grid", format!("M{left} {at:.1}H{right}")) + &label("end", left - 8.0, at + 4.0, &y(value))
        });
        let columns = across.ticks().map(|(value, at)| label("middle", at, bottom + 20.0, &x(value)));
        let svg = rows.chain(columns).collect();
        Self { across, up, svg }
    }

    pub fn line(&mut self, class: &str, points: &[(f64, f64)]) {
        let places: Vec<_> = points.iter().map(|&point| self.place(point)).collect();
        let mut shapes = path("line", format!("M{}", places.join("L")));
        if places.len() <= MOST_DOTS {
            shapes += &path("dots", format!("M{}h0", places.join("h0M")));
        }
        self.svg += &format!(r#"<g class="{class}">{shapes}</g>"#);
    }

    pub fn dot(&mut self, class: &str, point: (f64, f64)) {
        self.svg += &path(class, format!("M{}h0", self.place(point)));
    }

    pub fn band(&mut self, x: RangeInclusive<f64>, y: &RangeInclusive<f64>) {
        let (right, bottom) = (self.across.at(*x.end()), self.up.at(*y.start()));
        let (corner, left) = (self.place((*x.start(), *y.end())), self.across.at(*x.start()));
        self.svg += &path("band", format!("M{corner}H{right:.1}V{bottom:.1}H{left:.1}z"));
    }

    /// Upright lines, each with a short label. Those within `label_width` of one another share one.
    pub fn marks(&mut self, marks: &[(f64, String)], label_width: f64) {
        let [bottom, top] = self.up.ends();
        let mut marks: Vec<_> = marks.iter().map(|(x, name)| (self.across.at(*x), name)).collect();
        marks.sort_by(|one, other| one.0.total_cmp(&other.0));
        self.svg.extend(marks.iter().map(|(x, _)| path("mark", format!("M{x:.1} {top}V{bottom}"))));

        let (mut labels, mut rest) = (String::new(), marks.as_slice());
        while let Some(&(x, first)) = rest.first() {
            let (run, further) = rest.split_at(rest.partition_point(|mark| mark.0 < x + label_width).max(1));
            let name = if let [_, .., (_, last)] = run { format!("{first}–{last}") } else { first.clone() };
            labels += &label("middle", x, top - 7.0, &name);
            rest = further;
        }
        self.svg += &format!(r#"<g class="marks">{labels}</g>"#);
    }

    pub fn finish(self) -> String {
        self.svg
    }

    fn place(&self, (x, y): (f64, f64)) -> String {
        format!("{:.1} {:.1}", self.across.at(x), self.up.at(y))
    }
}

fn path(class: &str, outline: String) -> String {
    format!(r#"<path class="{class}" d="{outline}"></path>"#)
}

fn label(anchor: &str, x: f64, y: f64, words: &str) -> String {
    format!(r#"<text text-anchor="{anchor}" x="{x:.1}" y="{y:.1}">{}</text>"#, encode_text(words))
}
