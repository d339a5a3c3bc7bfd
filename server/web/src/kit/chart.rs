//! Charts: lines as SVG, and bars as rows that reflow.

use leptos::prelude::*;
use telemetry::chart::{Axis, Plot};
use telemetry::figures::{Unit, plain};

use super::parts::note;

const WIDTH: f64 = 540.0;
const HEIGHT: f64 = 250.0;
const LEFT: f64 = 66.0;
const RIGHT: f64 = WIDTH - 28.0;
const TOP: f64 = 22.0;
const BOTTOM: f64 = HEIGHT - 28.0;

/// The room that a label over marks needs, such as `#100–#102` on a phone.
const MARK_LABEL_WIDTH: f64 = 104.0;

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

        let mut plot = Plot::new(across, up, self.x, self.y);
        plot.marks(&self.marks, MARK_LABEL_WIDTH);
        self.series.iter().for_each(|series| plot.line(&series.colour, &series.points));
        let legend = self.series.iter().filter(|_| self.series.len() > 1).map(|series| {
            view! { <li class=series.colour.clone()>{series.name.clone()}</li> }
        });
        view! {
            <figure class="chart">
                <figcaption>{self.title.clone()}</figcaption>
                <svg viewBox=format!("0 0 {WIDTH} {HEIGHT}") role="img" aria-label=self.title.clone() inner_html=plot.finish()></svg>
                <ul class="legend">{legend.collect_view()}</ul>
            </figure>
        }
        .into_any()
    }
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
