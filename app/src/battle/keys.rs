//! The keyboard in battle.

use engine::account::Hotkey;
use engine::battle::Action;
use leptos::prelude::*;

use super::BattleState;
use crate::browser::dom;
use crate::lessons::LessonGuide;
use crate::ui::{Keyboard, let_go_of_clicked_buttons, on_key};

/// What the battle's keys do, as the player has bound them.
pub(super) fn help(keyboard: Keyboard) -> String {
    let label = |hotkey| keyboard.label(hotkey);
    let all = |hotkeys: &[Hotkey]| hotkeys.iter().copied().filter_map(label).collect::<Vec<_>>().join(" ");
    let or = |fixed: &str, hotkey| label(hotkey).map_or(fixed.to_owned(), |key| format!("{fixed} or {key}"));
    let lines = [
        (all(&Hotkey::MOVES), "a move, and then its target"),
        (all(&[Hotkey::Ultimate]), "the ultimate"),
        ("← → and Enter".to_owned(), "a target"),
        ("↑ ↓".to_owned(), "another unit"),
        (or("Backspace", Hotkey::TakeBack), "take an order back"),
        (or("Enter", Hotkey::LockIn), "lock in"),
        (all(&[Hotkey::Repeat]), "repeat the last orders"),
        (all(&[Hotkey::Log]), "the combat log"),
    ];
    let bound = lines.into_iter().filter(|(keys, _)| !keys.is_empty());
    bound.map(|(keys, effect)| format!("{keys}: {effect}")).collect::<Vec<_>>().join("\n")
}

pub(super) fn bind(scene: BattleState) {
    let (guide, keyboard) = (use_context::<LessonGuide>(), Keyboard::get());
    let_go_of_clicked_buttons();
    on_key(move |key| {
        let is_free =
            untrack(|| scene.is_choosing() && !scene.is_in_entrance.get() && !scene.shell.is_covered());
        let acted = is_free && untrack(|| press(scene, guide, key, keyboard.meaning(key)));
        if acted {
            // The focus then goes to the next step, so that Enter follows the key.
            dom::blur();
        }
        acted
    });
}

fn press(scene: BattleState, guide: Option<LessonGuide>, key: &str, hotkey: Option<Hotkey>) -> bool {
    let targets = scene.plan.with(|plan| plan.targets(&scene.battle.read()));
    let aimed_at =
        scene.aimed_at.get().and_then(|aimed_at| targets.iter().position(|&seat| seat == aimed_at));
    let number = (0..).zip(Hotkey::MOVES).find(|&(_, bound)| Some(bound) == hotkey).map(|(number, _)| number);
    let stands_for = |anchor| guide.into_iter().for_each(|guide| guide.notice_press(anchor));
    let choose = |anchor, action| {
        stands_for(anchor);
        scene.edit_plan(|plan, battle| plan.choose(battle, action));
    };
    let aim = |target| {
        stands_for("bt-target");
        scene.edit_plan(|plan, battle| plan.aim(battle, target));
    };
    match (key, number, aimed_at) {
        (_, Some(position), Some(_)) => {
            targets.iter().filter(|seat| seat.position() == position).copied().for_each(aim);
        }
        (_, Some(slot), None) => choose("bt-move-slot", Action::Move(slot)),
        _ if hotkey == Some(Hotkey::Ultimate) => choose("bt-ultimate", Action::Ultimate),
        ("arrowleft" | "arrowright", _, Some(index)) => {
            // Positions run outwards from the centre, so the two sides count in opposite directions.
            let outwards = (key == "arrowright") == scene.is_foe(targets[0]);
            let step = if outwards { 1 } else { targets.len() - 1 };
            scene.pointed.set(Some(targets[(index + step) % targets.len()]));
        }
        ("arrowup" | "arrowdown", ..) => scene.edit_plan(|plan, _| {
            let (seats, step) = (scene.side.seats(), if key == "arrowdown" { 1 } else { 2 });
            let mut others =
                (1..seats.len()).map(|turn| seats[(plan.active.index() + turn * step) % seats.len()]);
            if let Some(seat) = others.find(|&seat| plan.can_choose(seat)) {
                plan.select(seat);
            }
        }),
        ("enter" | " ", _, Some(index)) => aim(targets[index]),
        _ if matches!(key, "enter" | " ") || hotkey == Some(Hotkey::LockIn) => {
            stands_for("bt-lock-in");
            scene.lock_in();
        }
        _ if hotkey == Some(Hotkey::Repeat) && !scene.autoplayed.get() => scene.repeat_orders(),
        ("backspace", ..) | ("escape", _, Some(_)) => scene.edit_plan(|plan, _| plan.go_back()),
        _ if hotkey == Some(Hotkey::TakeBack) => scene.edit_plan(|plan, _| plan.go_back()),
        _ => return false,
    }
    true
}
