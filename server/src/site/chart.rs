//! Charts: lines as SVG, and bars as rows that reflow.

use app::format;
use leptos::prelude::*;

use super::parts::note;
use crate::axis::Axis;

const WIDTH: f64 = 540.0;
const HEIGHT: f64 = 250.0;
const LEFT: f64 = 66.0;
const RIGHT: f64 = WIDTH - 28.0;
const TOP: f64 = 22.0;
const BOTTOM: f64 = HEIGHT - 28.0;
/// A line of more points than this has no dots.
const MOST_DOTS: usize = 40;

/// The room that a label over marks needs, such as `#100–#102` on a phone.
const MARK_LABEL_WIDTH: f64 = 104.0;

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

pub struct Series {
    pub name: String,
    /// A class that sets `--grade`, or none for gold.
    pub colour: String,
    pub points: Vec<(f64, f64)>,
}

impl Series {
    pub fn new(
        name: impl ToString,
        colour: impl ToString,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        Self { name: name.to_string(), colour: colour.to_string(), points: points.into_iter().collect() }
    }
}

pub struct Lines {
    pub title: String,
    pub series: Vec<Series>,
    pub x: Unit,
    pub y: Unit,
    /// Upright lines, each with a short label. Those that stand close share one.
    pub marks: Vec<(f64, String)>,
}

impl Lines {
    pub fn new(title: impl Into<String>, y: Unit, series: Vec<Series>) -> Self {
        Self { title: title.into(), series, x: plain, y, marks: Vec::new() }
    }

    pub fn view(self) -> AnyView {
        let all = || self.series.iter().flat_map(|series| series.points.iter().copied());
        if all().next().is_none() {
            return note(format!("{}: there is nothing to draw yet.", self.title));
        }
        let xs = all().map(|(x, _)| x).chain(self.marks.iter().map(|&(x, _)| x));
        let across = Axis::over(xs, LEFT, RIGHT, 1.0);
        let up = Axis::over(all().map(|(_, y)| y).chain([0.0]), BOTTOM, TOP, 0.0).rounded();

        let rows = up.ticks().map(|(value, y)| {
            let label = label("end", LEFT - 8.0, y + 4.0, (self.y)(value));
            view! { <path class="grid" d=format!("M{LEFT} {y:.1}H{RIGHT}") />{label} }
        });
        let columns = across.ticks().map(|(value, x)| label("middle", x, BOTTOM + 20.0, (self.x)(value)));
        let marks: Vec<_> = self.marks.iter().map(|(x, name)| (across.at(*x), name.as_str())).collect();
        let uprights =
            marks.iter().map(|(x, _)| view! { <path class="mark" d=format!("M{x:.1} {TOP}V{BOTTOM}") /> });
        let names =
            mark_labels(marks.clone()).into_iter().map(|(x, name)| label("middle", x, TOP - 7.0, name));
        let lines = self.series.iter().map(|series| {
            let places: Vec<_> =
                series.points.iter().map(|&(x, y)| format!("{:.1} {:.1}", across.at(x), up.at(y))).collect();
            let dots = (places.len() <= MOST_DOTS)
                .then(|| view! { <path class="dots" d=format!("M{}h0", places.join("h0M")) /> });
            view! { <g class=series.colour.clone()><path class="line" d=format!("M{}", places.join("L")) />{dots}</g> }
        });
        let legend = self.series.iter().filter(|_| self.series.len() > 1).map(|series| {
            view! { <li class=series.colour.clone()>{series.name.clone()}</li> }
        });
        view! {
            <figure class="chart">
                <figcaption>{self.title.clone()}</figcaption>
                <svg viewBox=format!("0 0 {WIDTH} {HEIGHT}") role="img" aria-label=self.title.clone()>
                    {rows.collect_view()}{columns.collect_view()}{uprights.collect_view()}
                    <g class="marks">{names.collect_view()}</g>{lines.collect_view()}
                </svg>
                <ul class="legend">{legend.collect_view()}</ul>
            </figure>
        }
        .into_any()
    }
}

/// One label for each run of marks, over its first, that names the first and the last.
fn mark_labels(mut marks: Vec<(f64, &str)>) -> Vec<(f64, String)> {
    marks.sort_by(|one, other| one.0.total_cmp(&other.0));
    let (mut labels, mut rest) = (Vec::new(), marks.as_slice());
    while let Some(&(x, first)) = rest.first() {
        let (run, further) = rest.split_at(rest.partition_point(|mark| mark.0 < x + MARK_LABEL_WIDTH).max(1));
        labels.push(match run {
            [_, .., (_, last)] => (x, format!("{first}–{last}")),
            _ => (x, first.to_owned()),
        });
        rest = further;
    }
    labels
}

fn label(anchor: &'static str, x: f64, y: f64, words: String) -> AnyView {
    view! { <text text-anchor=anchor x=format!("{x:.1}") y=format!("{y:.1}")>{words}</text> }.into_any()
}

pub struct Bar {
    pub label: String,
    pub value: f64,
    pub text: String,
    /// As a [`Series`] has.
    pub colour: String,
}

impl Bar {
    pub fn new(label: impl ToString, value: f64, unit: Unit) -> Self {
        Self { label: label.to_string(), value, text: unit(value), colour: String::new() }
    }

    pub fn coloured(self, colour: impl ToString) -> Self {
        Self { colour: colour.to_string(), ..self }
    }
}

/// The longest bar fills its row, unless `full` is greater still.
pub fn bars(full: f64, bars: impl IntoIterator<Item = Bar>) -> AnyView {
    let bars: Vec<_> = bars.into_iter().collect();
    let full = bars.iter().map(|bar| bar.value.abs()).fold(full.max(f64::MIN_POSITIVE), f64::max);
    let row = |Bar { label, value, text, colour }: Bar| {
        let width = format!("width:{:.1}%", value.abs() / full * 100.0);
        view! { <li class=colour><span>{label}</span><i><i style=width></i></i><b>{text}</b></li> }
    };
    view! { <ul class="bars">{bars.into_iter().map(row).collect_view()}</ul> }.into_any()
}
