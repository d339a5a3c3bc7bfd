//! What a defeat costs, for its screen, the question before a forfeit and the event log alike.

use engine::tower::Defeat;

use crate::ui::format;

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
