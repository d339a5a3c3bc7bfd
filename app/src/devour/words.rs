//! The text that describes a Devour.

use engine::account::{Gender, Kind};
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

pub(super) fn heading(meal: &Meal, food: &Kind) -> &'static str {
    match food {
        Kind::Creature(_) if meal.fusion => "Fusion: the same line",
        Kind::Creature(_) => "A different line: only XP transfers",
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

pub(super) fn warning(codex: &Codex, food: &Kind) -> String {
    let name = Looks::of(codex, food).name;
    match food {
        Kind::Creature(_) => format!("{name} ({}) will be destroyed for good.", particulars(codex, food)),
        _ => format!("One {name} will be used up."),
    }
}
