//! An action in one breath, for a screen reader.

use super::{Event, Lineup, Seat};

/// Who used what, and then one sentence for each unit that it touched. `action` is a run of events from
/// [`Transcript::actions`](super::Transcript::actions).
pub fn summary(action: &[Event], lineup: &Lineup) -> String {
    let told_whole = |event: &&Event| {
        matches!(
            event,
            Event::Acted { .. } | Event::Echoed { .. } | Event::Skipped { .. } | Event::Signature { .. }
        )
    };
    let mut sentences: Vec<_> =
        action.iter().filter(told_whole).map(|event| event.describe(lineup)).collect();
    sentences.dedup();
    sentences.extend(Seat::ALL.into_iter().filter_map(|seat| outcome(action, lineup, seat)));
    sentences.join(" ")
}

fn outcome(action: &[Event], lineup: &Lineup, unit: Seat) -> Option<String> {
    let (mut damage, mut healing, mut changes) = (0_u32, 0_u32, Vec::new());
    for event in action {
        let change = match *event {
            Event::Damaged { seat, amount, .. } if seat == unit => {
                damage = damage.saturating_add(amount);
                continue;
            }
            Event::Healed { seat, amount, .. } if seat == unit => {
                healing = healing.saturating_add(amount);
                continue;
            }
            Event::StatusGained { seat, status } if seat == unit => {
                format!("{} {}", if status.hostile { "suffers" } else { "gains" }, status.label(lineup))
            }
            Event::Survived { seat } if seat == unit => "holds on".to_owned(),
            Event::Downed { seat } if seat == unit => "falls".to_owned(),
            Event::Revived { seat, .. } if seat == unit => "rises".to_owned(),
            _ => continue,
        };
        changes.push(change);
    }
    changes.dedup();
    let totals = [("takes", damage), ("recovers", healing)].into_iter().filter(|&(_, total)| total > 0);
    let parts: Vec<_> = totals.map(|(verb, total)| format!("{verb} {total}")).chain(changes).collect();
    (!parts.is_empty()).then(|| format!("{} {}.", lineup.fighter(unit).name, parts.join(", ")))
}
