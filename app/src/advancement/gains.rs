//! What a creature's advancement brought, in numbers.

use engine::account::{Account, Creature, GearSlot};
use engine::advancement::{NextVersion, worn_soul};
use engine::codex::Codex;
use engine::gear::{Gift, soul_gift};
use engine::tower::Earner;
use engine::units::Stage;
use leptos::prelude::*;

use super::move_change;
use crate::ui::format;

/// `stages` are the one that it left and the one that it reached.
pub(super) fn creature_gains(
    codex: &Codex,
    account: &Account,
    who: Earner,
    stages: [Stage; 2],
) -> Option<AnyView> {
    let Earner::Creature(uid) = who else { return None };
    let creature = *account.creature(uid)?;
    match worn_soul(account, uid) {
        Some(slot) => soul_change(codex, creature, slot, stages),
        None => kit_change(codex, creature, stages),
    }
}

/// Each move that was waiting on the form, and the level of each that the form has opened the way to.
fn kit_change(codex: &Codex, creature: Creature, [left, reached]: [Stage; 2]) -> Option<AnyView> {
    let (line, level) = (codex.roster.line(creature.form.line)?, codex.level(creature.xp));
    let potency = codex.physics.potency(line.forms[reached.index()].utility);
    let mut steps: Vec<_> = line.kit.iter().filter_map(|slot| NextVersion::of(slot, level, left)).collect();
    steps.sort_by_key(|step| step.needs_level);
    let rows = steps.into_iter().map(|step| {
        let when = step.needs_level.map_or("Now".to_owned(), |level| format!("Level {level}"));
        view! {
            <li class:later=step.needs_level.is_some()>
                <span>{when}</span>
                <p><b>{step.next.name.clone()}</b>{format::move_gain(step.known.map(AsRef::as_ref), step.next, potency)}</p>
            </li>
        }
    });
    let [was, now] = [left, reached].map(|stage| codex.rules.soul_stage_factor(stage));
    let soul =
        format!("As a soul, its passives go from ×{was:.2} to ×{now:.2}, and its moves rise a version.");
    let gains = view! {
        <ul class="advance-moves" tabindex="0" data-anchor="advance-moves">{rows.collect_view()}</ul>
        <p class="advance-next">{soul}</p>
    };
    Some(gains.into_any())
}

/// What a soul on a worn piece gave the hero, beside what it gives now.
fn soul_change(codex: &Codex, creature: Creature, slot: GearSlot, stages: [Stage; 2]) -> Option<AnyView> {
    let gift = |stage| soul_gift(codex, &Creature { form: creature.form.line.form(stage), ..creature }, slot);
    match (gift(stages[0])?, gift(stages[1])?) {
        (Gift::Move(old), Gift::Move(new)) => Some(move_change(Some(&old), &new, 1.0)),
        (Gift::Passive(soul, old), Gift::Passive(_, new)) => Some(
            view! { <p class="advance-next">{format!("{}: {}", soul.name, new.describe())}<br />{format!("It was: {}", old.describe())}</p> }
                .into_any(),
        ),
        _ => None,
    }
}
