//! How many levels would be enough, when nothing that is owned is.

use engine::account::{Account, Goal, Kind};
use engine::codex::Codex;
use engine::gear::Loadout;
use engine::refusal::Refusal;
use engine::units::Level;
use serde::{Deserialize, Serialize};

use super::change::apply_all;
use super::trial::Venue;
use super::{Outlook, candidates};

/// One win beats a boss, but a wild floor takes a streak.
const ENOUGH_FOR_A_BOSS: f64 = 0.5;
const ENOUGH_IN_THE_WILD: f64 = 0.85;
const BATTLES: usize = 400;
const SEEDS: u64 = 1 << 30;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Shortfall {
    /// This many more for the class, the party and the worn souls would give this chance.
    Levels(u8, f64),
    /// Not even the last level would be enough.
    BeyondLevels,
}

pub(super) fn shortfall(
    venue: Venue,
    planned: &Account,
    outlook: Outlook,
) -> Result<Option<Shortfall>, Refusal> {
    let enough = if venue.codex.boss(venue.floor).is_some() { ENOUGH_FOR_A_BOSS } else { ENOUGH_IN_THE_WILD };
    if outlook.chance >= enough {
        return Ok(None);
    }
    let chance = |levels| {
        Ok::<_, Refusal>(venue.trial(&raised(venue.codex, planned, levels)?, SEEDS)?.outlook(BATTLES)?.chance)
    };
    let (mut too_few, mut fewest) = (0, Level::MAX.get());
    let mut reached = chance(fewest)?;
    if reached < enough {
        return Ok(Some(Shortfall::BeyondLevels));
    }
    while fewest - too_few > 1 {
        let levels = too_few.midpoint(fewest);
        match chance(levels)? {
            chance if chance >= enough => (fewest, reached) = (levels, chance),
            _ => too_few = levels,
        }
    }
    Ok(Some(Shortfall::Levels(fewest, reached)))
}

/// With the advancements and the gear that those levels would open.
fn raised(codex: &Codex, account: &Account, levels: u8) -> Result<Account, Refusal> {
    let raise =
        |xp| codex.xp(Level::clamped(i64::from(codex.level(xp).get()) + i64::from(levels))).cumulative;
    let (mut raised, worn) = (account.clone(), Loadout::of(codex, account)?);
    let hero = &mut raised.hero;
    hero.xp = u32::try_from(hero.xp).map_or(hero.xp, |xp| hero.xp.max(raise(xp).into()));
    hero.classes.entry(hero.class).and_modify(|soul| soul.xp = raise(soul.xp));
    for uid in worn.build().uids() {
        if let Some(Kind::Creature(creature)) = raised.things.get_mut(&uid).map(|thing| &mut thing.kind) {
            creature.xp = raise(creature.xp);
        }
    }
    let opened = [candidates::advancements(&worn), candidates::optimised(codex, &raised, Goal::Power)];
    Ok(apply_all(codex, &raised, opened.concat()))
}
