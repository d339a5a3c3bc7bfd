//! One kind of chart, as SVG: dots, each over the band that it should lie in.

use std::ops::RangeInclusive;

use crate::axis::Axis;

const WIDTH: f64 = 760.0;
const HEIGHT: f64 = 260.0;
const LEFT: f64 = 52.0;
const RIGHT: f64 = WIDTH - 20.0;
const TOP: f64 = 44.0;
const BOTTOM: f64 = HEIGHT - 44.0;

pub struct Dot {
    pub x: f64,
    pub y: f64,
    pub band: RangeInclusive<f64>,
}

/// `reach` is how far a dot's band is drawn to either side of it, along x.
pub fn chart(
    title: &'static str,
    x_name: &'static str,
    reach: f64,
    dots: impl Iterator<Item = Dot>,
) -> String {
    let dots: Vec<_> = dots.collect();
    let across = Axis::over(dots.iter().flat_map(|dot| [dot.x - reach, dot.x + reach]), LEFT, RIGHT, 1.0);
    let heights = dots.iter().flat_map(|dot| [dot.y, *dot.band.start(), *dot.band.end()]);
    let up = Axis::over(heights, BOTTOM, TOP, 1.0).rounded();

    let bands = dots.iter().map(|Dot { x, band, .. }| {
        let (left, right) = (across.at(x - reach), across.at(x + reach));
        let (top, bottom) = (up.at(*band.end()), up.at(*band.start()));
        format!("M{left:.1} {top:.1}H{right:.1}V{bottom:.1}H{left:.1}z")
    });
    let rows = up.ticks().map(|(value, y)| {
        let line = format!(r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#fff" opacity=".12"/>"##);
        format!(r#"{line}<text x="{}" y="{:.1}" text-anchor="end">{value}</text>"#, LEFT - 8.0, y + 4.0)
    });
    let columns =
        across.ticks().map(|(value, x)| format!(r#"<text x="{x:.1}" y="{}">{value}</text>"#, BOTTOM + 18.0));
    let marks = dots.iter().map(|Dot { x, y, band }| {
        let colour = if band.contains(y) { "#e3c77f" } else { "#ff5f56" };
        format!(r#"<circle cx="{:.1}" cy="{:.1}" r="3" fill="{colour}"/>"#, across.at(*x), up.at(*y))
    });
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" font-family="sans-serif" font-size="12" fill="#cfc8bb" text-anchor="middle">
<rect width="{WIDTH}" height="{HEIGHT}" rx="6" fill="#15131a"/>
<text x="{LEFT}" y="26" font-size="15" text-anchor="start">{title}</text>
<text x="{middle}" y="{foot}">{x_name}</text>
<path d="{bands}" fill="#21402f"/>
{rest}
</svg>
"##,
        middle = WIDTH / 2.0,
        foot = HEIGHT - 8.0,
        bands = bands.collect::<String>(),
        rest = rows.chain(columns).chain(marks).collect::<String>(),
    )
}
