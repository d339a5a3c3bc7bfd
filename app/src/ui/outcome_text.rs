//! How a battle ended, in words that its screen, the question before a forfeit and the event log share.

use engine::bags::{Fate, Spoil};
use engine::codex::Codex;
use engine::tower::Defeat;

use super::{Looks, format};

pub fn losses(Defeat { broken_streak, spent_key, lost_depth }: Defeat) -> String {
    let losses = [
        spent_key.map(|_| "The key was spent.".to_owned()),
        (broken_streak > 0).then(|| "Your streak is broken.".to_owned()),
        (lost_depth > 0).then(|| {
            format!("The Abyss casts you back {} to its mouth.", format::plural(lost_depth, "floor"))
        }),
    ];
    match losses.into_iter().flatten().collect::<Vec<_>>().join(" ") {
        losses if losses.is_empty() => "The tower takes nothing from you.".to_owned(),
        losses => format!("{losses} Nothing else is lost."),
    }
}

/// What became of a spoil that did not simply go into its bag.
pub fn fate_note(codex: &Codex, Spoil { fate, displaced, .. }: &Spoil) -> Option<String> {
    Some(match (fate, displaced) {
        (Fate::Bagged, _) => return None,
        (Fate::Held(Some(paid)), Some(displaced)) => format!(
            "Bag full: held in place of {}, dismantled for {}",
            Looks::of(codex, displaced).graded_name(),
            format::salvage(paid)
        ),
        (Fate::Held(_), _) => "Bag full: held until there is room".to_owned(),
        (Fate::Dismantled(paid), _) => format!("Bag full: dismantled for {}", format::salvage(paid)),
        (Fate::Filtered(paid), _) => format!("Dismantled as it dropped, for {}", format::salvage(paid)),
    })
}
