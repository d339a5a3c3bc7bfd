//! The changes that are worth trying on an account as it stands.

use std::collections::BTreeMap;

use engine::account::{Account, Build, Creature, GearSlot, Goal, PartySlot, Place, Slot};
use engine::advancement::next_stage;
use engine::battle::{Targeting, UltimateTiming};
use engine::codex::Codex;
use engine::gear::{Loadout, optimise};
use engine::tower::Earner;
use engine::units::Uid;

use super::Change;

/// Changes that are tried together.
pub(super) type Candidate = Vec<Change>;

/// What auto-optimise would do for a goal.
pub(super) fn optimised(codex: &Codex, account: &Account, goal: Goal) -> Candidate {
    let Ok(fitting) = optimise(codex, account, goal) else { return Vec::new() };
    let Build { pieces, souls, .. } = fitting.build;
    let pieces = Slot::all().zip(pieces).filter_map(|(slot, piece)| Some(Change::Wear(slot, piece?)));
    let souls =
        GearSlot::ALL.into_iter().zip(souls).filter_map(|(slot, soul)| Some(Change::Attach(slot, soul?)));
    pieces.chain(souls).collect()
}

/// The advancements of the class, the party and the worn souls.
pub(super) fn advancements(worn: &Loadout) -> Candidate {
    let Build { party, souls, .. } = worn.build();
    let creatures = party.into_iter().chain(souls.into_iter().flatten()).map(Earner::Creature);
    [Earner::Class(worn.class.id)].into_iter().chain(creatures).map(Change::Advance).collect()
}

pub(super) fn options() -> impl Iterator<Item = Change> {
    let switches =
        [true, false].into_iter().flat_map(|on| [Change::PrioritizeDebuffs(on), Change::PrioritizeBuffs(on)]);
    Targeting::ALL
        .map(Change::Targeting)
        .into_iter()
        .chain(UltimateTiming::ALL.map(Change::Ultimate))
        .chain(switches)
}

/// Some are not allowed, or change nothing.
pub(super) fn all(codex: &Codex, account: &Account, worn: &Loadout) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> =
        options().chain(advancements(worn)).map(|change| vec![change]).collect();
    for goal in Goal::ALL {
        let whole = optimised(codex, account, goal);
        candidates.extend(whole.iter().map(|&change| vec![change]));
        candidates.push(whole);
    }
    let Build { party, souls, .. } = worn.build();
    // A newcomer is tried at the stage that it has earned.
    let advanced = |uid, changes: &[Change]| {
        let who = Earner::Creature(uid);
        let advance = next_stage(codex, account, who).is_ok().then_some(Change::Advance(who));
        advance.into_iter().chain(changes.iter().copied()).collect::<Vec<_>>()
    };
    let as_member = |creature: &Creature| {
        let level = codex.level(creature.xp);
        codex.rules.core(level) * codex.rules.quality_multiplier(creature.grade)
    };
    for uid in best_of_each_line(account, as_member) {
        candidates.extend(PartySlot::ALL.map(|slot| advanced(uid, &[Change::Seat(slot, uid)])));
    }
    candidates.push(vec![Change::Seat(PartySlot::First, party[PartySlot::Second.index()])]);

    let as_soul = |creature: &Creature| {
        let stage =
            codex.roster.line(creature.form.line).map(|line| line.form_at(codex.level(creature.xp)).stage);
        (stage.max(Some(creature.form.stage)), creature.grade)
    };
    for uid in best_of_each_line(account, as_soul) {
        let vacated = GearSlot::ALL.into_iter().find(|slot| souls[slot.index()] == Some(uid));
        for slot in GearSlot::ALL {
            // Two worn souls trade places.
            let trade =
                vacated.zip(souls[slot.index()]).map(|(vacated, other)| Change::Attach(vacated, other));
            candidates
                .push(advanced(uid, &[[Change::Attach(slot, uid)].as_slice(), trade.as_slice()].concat()));
        }
    }
    candidates.extend(souls.into_iter().flatten().map(|soul| vec![Change::Detach(soul)]));

    let mut distinct = Vec::new();
    for candidate in candidates {
        if !distinct.contains(&candidate) {
            distinct.push(candidate);
        }
    }
    distinct
}

/// Among the soul bag's creatures and the souls of pieces. Of equals, a soul stays ahead.
fn best_of_each_line<R: PartialOrd>(account: &Account, rank: impl Fn(&Creature) -> R) -> Vec<Uid> {
    let mut best = BTreeMap::new();
    for thing in account.things.values().filter(|thing| matches!(thing.place, Place::Bag | Place::Soul(_))) {
        let Some(creature) = thing.kind.creature() else { continue };
        let rank = (rank(creature), thing.place != Place::Bag);
        if best.get(&creature.form.line).is_none_or(|(leader, _)| rank > *leader) {
            best.insert(creature.form.line, (rank, thing.uid));
        }
    }
    best.into_values().map(|(_, uid)| uid).collect()
}
