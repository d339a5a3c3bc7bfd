//! The three-axis radar of natural grades. It is a shape, and states no figure.

use engine::stats::Nature;
use engine::units::Axis;
use leptos::prelude::*;

const CENTRE: (f64, f64) = (170.0, 165.0);
const RADIUS: f64 = 125.0;

/// Attack points up, Defense to the lower right and Speed to the lower left.
fn corners(shares: [f64; 3]) -> [(f64, f64); 3] {
    let across = 3.0_f64.sqrt() / 2.0;
    let directions = [(0.0, -1.0), (across, 0.5), (-across, 0.5)];
    [0, 1, 2].map(|axis| {
        let ((x, y), reach) = (directions[axis], shares[axis] * RADIUS);
        (CENTRE.0 + x * reach, CENTRE.1 + y * reach)
    })
}

fn outline(shares: [f64; 3]) -> String {
    corners(shares).map(|(x, y)| format!("{x:.1},{y:.1}")).join(" ")
}

/// The shape in words.
fn aptitude(Nature { attack, defense, speed }: Nature) -> String {
    let words = ["poor", "fair", "good", "great"];
    let [attack, defense, speed] = [attack, defense, speed]
        .map(|grade| words[grade.index() * words.len() / usize::from(Axis::MAX.get())]);
    format!("Aptitude: {attack} Attack, {defense} Defense, {speed} Speed")
}

#[component]
pub fn Radar(nature: Nature) -> impl IntoView {
    let Nature { attack, defense, speed } = nature;
    let shares = [attack, defense, speed].map(|grade| grade.as_f64() / Axis::MAX.as_f64());
    let rings = [1.0, 0.75, 0.5, 0.25]
        .map(|share| view! { <polygon class="radar-ring" points=outline([share; 3]) /> });
    let spokes = corners([1.0; 3]).map(|(x, y)| format!("M{} {}L{x:.1} {y:.1}", CENTRE.0, CENTRE.1)).concat();
    let dots = corners(shares).map(|(x, y)| view! { <circle cx=x cy=y r="4" /> });
    view! {
        <svg class="radar" viewBox="0 0 340 270" role="img" aria-label=aptitude(nature)>
            {rings}
            <path class="radar-ring" d=spokes />
            <polygon class="radar-shape" points=outline(shares) />
            {dots}
            <text class="radar-attack" x="170" y="28">"ATK"</text>
            <text class="radar-defense" x="280" y="258">"DEF"</text>
            <text class="radar-speed" x="60" y="258">"SPD"</text>
        </svg>
    }
}
