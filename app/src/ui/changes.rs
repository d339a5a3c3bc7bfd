//! What a change of gear would do to the party.

use engine::gear::Fitting;
use engine::units::Stat;
use leptos::prelude::*;

use super::format;

/// A figure's name, and how far it moves.
pub type Change = (&'static str, i64);

/// The stats that a fitting moves, summed over the three who fight, and then POWER.
pub fn changes(Fitting { before, after, .. }: Fitting) -> Vec<Change> {
    let stats = Stat::ALL.map(|stat| (stat.word(), after.total(stat) - before.total(stat)));
    let power = ("POWER", i64::from(after.power) - i64::from(before.power));
    stats.into_iter().chain([power]).filter(|&(_, change)| change != 0).collect()
}

pub fn changes_view(changes: &[Change]) -> AnyView {
    let change = |&(name, by): &Change| {
        view! { <b class:gain={by > 0} class:loss={by < 0}>{format!("{} {name}", format::signed(by))}</b> }
    };
    view! { <span class="changes">{changes.iter().map(change).collect_view()}</span> }.into_any()
}
