//! What a change of gear would do to the party.

use engine::gear::Fitting;
use engine::units::Stat;
use leptos::prelude::*;

use super::format;

#[derive(Clone, Copy, PartialEq)]
pub struct Change {
    name: &'static str,
    by: i64,
    /// A stat's total over the party beforehand. A class multiplies its gear, so the change alone
    /// would seem to disagree with the pieces' own figures.
    total: Option<i64>,
}

/// The stats that a fitting moves, summed over the three who fight, and then POWER.
pub fn changes(Fitting { before, after, .. }: Fitting) -> Vec<Change> {
    let stats = Stat::ALL.map(|stat| Change {
        name: stat.word(),
        by: after.total(stat) - before.total(stat),
        total: Some(before.total(stat)),
    });
    let power = Change { name: "POWER", by: i64::from(after.power) - i64::from(before.power), total: None };
    stats.into_iter().chain([power]).filter(|change| change.by != 0).collect()
}

pub fn changes_view(changes: &[Change]) -> AnyView {
    let change = |&Change { name, by, total }: &Change| {
        let totals = total.map(|total| {
            let [before, after] = [total, total + by].map(|total| format::count(total.unsigned_abs()));
            view! { <small>{format!(" party {before} › {after}")}</small> }
        });
        view! { <span><b class:gain={by > 0} class:loss={by < 0}>{format!("{} {name}", format::signed(by))}</b>{totals}</span> }
    };
    view! { <span class="changes">{changes.iter().map(change).collect_view()}</span> }.into_any()
}
