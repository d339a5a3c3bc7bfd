//! The manual's reference of the doors, held against the doors themselves.

use std::collections::BTreeMap;

use doors::routes;
use serde_json::{Value, json};

use super::sample::{discover, unreadable};
use crate::driver::{Options, Player, Tower};

const MANUAL: &str = include_str!("../../../../docs/programmers/doors.md");

/// The arguments of each door in the reference's tables.
fn documented() -> BTreeMap<&'static str, Vec<&'static str>> {
    let quoted = |cell: &'static str| cell.split('`').skip(1).step_by(2).collect::<Vec<_>>();
    let rows = MANUAL.split_once("## Reference").unwrap().1.lines().filter(|line| line.starts_with("| `"));
    let cells = rows.map(|row| row.split('|').map(quoted).collect::<Vec<_>>());
    cells.map(|cells| (cells[1][0], cells[2].clone())).collect()
}

/// Whether a value of no possible type is refused under that name, or it can stand in for another argument.
async fn reads(guest: &Player, door: &str, sample: &Value, name: &str) -> bool {
    let mut spoiled = sample.clone();
    spoiled[name] = json!([[[[0.5]]]]);
    if unreadable(guest, door, &spoiled).await.is_some() {
        return true;
    }
    let mut is_read = false;
    for (other, value) in sample.as_object().unwrap() {
        let mut swapped = sample.clone();
        swapped.as_object_mut().unwrap().remove(other);
        let is_needed = unreadable(guest, door, &swapped).await.is_some();
        swapped[name] = value.clone();
        is_read |= is_needed && unreadable(guest, door, &swapped).await.is_none();
    }
    is_read
}

#[test]
fn the_reference_lists_every_door_and_no_other() {
    let mut doors: Vec<_> = routes().collect();
    doors.sort_unstable();
    assert_eq!(documented().into_keys().collect::<Vec<_>>(), doors);
}

#[tokio::test]
async fn the_reference_lists_what_each_door_needs_and_nothing_that_it_ignores() {
    let tower = Tower::with(Options::default()).await;
    for (door, listed) in documented() {
        let sample = discover(&tower.guest().await, door).await;
        for name in sample.as_object().unwrap().keys().filter(|&name| name != "request_id") {
            assert!(listed.contains(&name.as_str()), "the reference leaves out `{name}` of `{door}`");
        }
        // The door may have ended the first one's session.
        let guest = tower.guest().await;
        for name in listed {
            assert!(reads(&guest, door, &sample, name).await, "`{door}` does not read `{name}`");
        }
    }
}
