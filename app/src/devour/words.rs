//! The text that describes a Devour.

use engine::account::{Gender, Kind, Thing};
use engine::codex::Codex;
use engine::devour::Meal;

use crate::ui::{Looks, format};

/// Enough to tell apart two creatures of one name.
pub(super) fn particulars(codex: &Codex, kind: &Kind) -> String {
    let Some(creature) = kind.creature() else { return format!("Consumable · {} held", kind.count()) };
    let gender = match creature.gender {
        Gender::Male => "Male",
        Gender::Female => "Female",
    };
    let mutant = if creature.mutant { " Mutant" } else { "" };
    format!("Lv {} · {}{mutant} · {gender}", codex.level(creature.xp), creature.grade)
}

pub(super) fn heading(meal: &Meal, food: &[Thing]) -> &'static str {
    match food {
        [_, _, ..] => "All of it, in one Devour",
        _ if meal.fusion => "Fusion: the same line",
        [Thing { kind: Kind::Creature(_), .. }] => "A different line: only XP transfers",
        _ => "Consumable",
    }
}

pub(super) fn gains(codex: &Codex, &Meal { before, after, fusion, xp_lost }: &Meal) -> Vec<String> {
    let (was, now) = (codex.level(before.xp), codex.level(after.xp));
    let grade = if after.grade > before.grade {
        Some(format!("{} to {}", before.grade, after.grade))
    } else {
        fusion.then(|| "Grade held".to_owned())
    };
    let lines = [
        (after.xp > before.xp).then(|| format!("+{} XP", format::count(after.xp - before.xp))),
        (now > was).then(|| format!("Level {was} to {now}")),
        grade,
        (after.mutant != before.mutant).then(|| "Becomes a Mutant".to_owned()),
        (xp_lost > 0).then(|| format!("{} XP past the last level is lost", format::count(xp_lost))),
    ];
    lines.into_iter().flatten().collect()
}

/// The title of the question, and a line for all that will be lost.
pub(super) fn question(codex: &Codex, food: &[Thing]) -> (String, String) {
    let name = |thing| Looks::of_thing(codex, thing).name;
    let mut food = food.to_vec();
    food.sort_by_key(|thing| thing.uid);
    let lines = food.chunk_by(|one, other| one.uid == other.uid).map(|portions| match portions {
        [thing @ Thing { kind: Kind::Creature(_), .. }] => {
            format!("{} ({}) will be destroyed for good.", name(thing), particulars(codex, &thing.kind))
        }
        [thing] => format!("One {} will be used up.", name(thing)),
        _ => format!("{} ×{} will be used up.", name(&portions[0]), portions.len()),
    });
    let title = match &food[..] {
        [thing] => format!("Devour {}?", name(thing)),
        _ => format!("Devour all {}?", food.len()),
    };
    (title, lines.collect::<Vec<_>>().join("\n"))
}
