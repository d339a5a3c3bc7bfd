//! What the committed pictures must be like, whoever drew them.

#![cfg(test)]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use art::raster::{Grid, Image};
use serde_json::Value;

const FORMS: usize = 312;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../public/art")
}

/// A form's opaque pixels, cropped to their bounds and stretched to a square.
fn outline(number: usize) -> Grid<bool> {
    let picture =
        Image::from_webp(&fs::read(folder().join(format!("creatures/DFMC-{number:03}.webp"))).unwrap());
    let solid = picture.unwrap().map(|pixel| if pixel[3] > 127 { [255; 4] } else { [0; 4] });
    solid.cropped(solid.bounds(|pixel| pixel[3] > 0).unwrap()).resized(96, 96).map(|pixel| pixel[3] > 127)
}

/// Intersection over union, as they are or with one flipped.
fn overlap(one: &Grid<bool>, other: &Grid<bool>) -> f64 {
    let flipped = Grid::from_fn(other.width(), other.height(), |x, y| other[(other.width() - 1 - x, y)]);
    let with = |other| {
        let count = |combine: fn(bool, bool) -> bool| {
            one.zip(other, combine).cells().iter().filter(|&&on| on).count()
        };
        count(|a, b| a && b) as f64 / count(|a, b| a || b) as f64
    };
    with(other).max(with(&flipped))
}

#[test]
fn each_form_has_another_outline_than_the_one_before_it() {
    let outlines: Vec<_> = (1..=FORMS).map(outline).collect();
    let steps = outlines.chunks(3).flat_map(|line| line.windows(2).map(|step| overlap(&step[0], &step[1])));
    let mut steps: Vec<_> = steps.collect();
    steps.sort_by(f64::total_cmp);
    let (median, most) = (steps[steps.len() / 2], steps[steps.len() - 1]);
    println!("the median overlap is {median:.2}, and the most {most:.2}");
    assert!(median <= 0.58 && most <= 0.75);
}

#[test]
fn every_figure_has_a_joint_to_strike_with() {
    let rigs: BTreeMap<String, Value> =
        serde_json::from_slice(&fs::read(folder().join("rigs.json")).unwrap()).unwrap();
    assert_eq!(rigs.keys().filter(|name| name.starts_with("creatures/")).count(), FORMS);
    for (name, rig) in rigs {
        let mut joints =
            rig["parts"].as_array().unwrap().iter().flat_map(|part| part["joints"].as_array().unwrap());
        assert!(joints.any(|joint| ["head", "jaw", "arm"].contains(&joint[0].as_str().unwrap())), "{name}");
    }
}

#[test]
fn all_of_them_weigh_under_45_mb() {
    fn weight(path: &Path) -> u64 {
        match fs::read_dir(path) {
            Ok(entries) => entries.map(|entry| weight(&entry.unwrap().path())).sum(),
            Err(_) => path.metadata().unwrap().len(),
        }
    }
    assert!(weight(&folder()) < 45_000_000, "{} bytes", weight(&folder()));
}
