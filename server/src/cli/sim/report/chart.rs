//! One kind of chart, as SVG: dots, each over the band that it should lie in.

use std::ops::RangeInclusive;

use telemetry::chart::{Axis, Plot};

const WIDTH: f64 = 760.0;
const HEIGHT: f64 = 260.0;
const LEFT: f64 = 52.0;
const RIGHT: f64 = WIDTH - 20.0;
const TOP: f64 = 44.0;
const BOTTOM: f64 = HEIGHT - 44.0;
const STYLE: &str = ".grid{stroke:#fff;opacity:.12}.band{fill:#3c8c5a;opacity:.35}\
    .inside,.outside{stroke:#e3c77f;stroke-width:6;stroke-linecap:round}.outside{stroke:#ff5f56}";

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

    let mut plot = Plot::new(across, up, |x| x.to_string(), |y| y.to_string());
    dots.iter().for_each(|Dot { x, band, .. }| plot.band(x - reach..=x + reach, band));
    for &Dot { x, y, ref band } in &dots {
        plot.dot(if band.contains(&y) { "inside" } else { "outside" }, (x, y));
    }
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" font-family="sans-serif" font-size="12" fill="#cfc8bb">
<style>{STYLE}</style>
<rect width="{WIDTH}" height="{HEIGHT}" rx="6" fill="#15131a"/>
<text x="{LEFT}" y="26" font-size="15">{title}</text>
<text x="{middle}" y="{foot}" text-anchor="middle">{x_name}</text>
{plot}
</svg>
"##,
        middle = WIDTH / 2.0,
        foot = HEIGHT - 8.0,
        plot = plot.finish(),
    )
}
