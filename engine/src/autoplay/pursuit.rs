//! The floor on which autoplay hunts the wanted lines.

use crate::account::Spot;
use crate::hunting::{Ground, grounds};
use crate::situation::Situation;
use crate::tower::next_spawn;

/// Of the open floors below `too_hard` where a wanted line lives. It stays while there is anything to
/// fight, since only a beaten creature makes room for another.
pub(super) fn best_ground(
    Situation { codex, account, now }: Situation,
    too_hard: Option<Spot>,
) -> Option<Spot> {
    let is_within_reach = |ground: &Ground| {
        let spot = Spot::Floor(ground.floor);
        spot <= account.climb.open && too_hard.is_none_or(|limit| spot < limit)
    };
    let rank = |&Ground { floor, .. }: &Ground| {
        let spawns = account.pools.get(&floor).map_or(&[][..], |pool| &pool.spawns);
        let has_a_fight =
            !spawns.is_empty() || next_spawn(codex, account, floor).is_none_or(|due| due <= now);
        (
            has_a_fight,
            Spot::Floor(floor) == account.climb.spot,
            spawns.iter().any(|spawn| account.wants(spawn.form.line)),
        )
    };
    let grounds = grounds(codex, |line| account.wants(line)).filter(is_within_reach);
    let best = grounds.max_by(|one, other| {
        rank(one).cmp(&rank(other)).then(other.battles_for_an_egg().total_cmp(&one.battles_for_an_egg()))
    });
    best.map(|ground| Spot::Floor(ground.floor))
}
