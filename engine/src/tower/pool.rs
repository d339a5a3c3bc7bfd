//! A floor's wild creatures, worked out from timestamps whenever the floor is touched.

use super::roll_spawn;
use crate::account::{Pool, Record, Spawn};
use crate::codex::Codex;
use crate::draft::Draft;
use crate::units::{Floor, Time};

fn respawn_millis(codex: &Codex) -> u64 {
    u64::from(codex.rules.respawn_seconds) * 1000
}

/// When the next creature is due, unless the floor is full.
pub fn next_spawn(codex: &Codex, pool: &Pool) -> Option<Time> {
    (pool.spawns.len() < codex.rules.pool_cap.into()).then(|| pool.since.plus_millis(respawn_millis(codex)))
}

/// Adds whatever has come due. A floor is full when first entered.
pub(crate) fn refill(draft: &mut Draft, floor: Floor) {
    let (codex, now) = (draft.codex, draft.now());
    if codex.floors.row(floor).is_boss {
        return;
    }
    let cap = usize::from(codex.rules.pool_cap);
    let (mut pool, due) = match draft.account().pools.get(&floor) {
        None => (Pool { floor, spawns: Vec::new(), since: now, last_id: 0 }, cap),
        Some(pool) => {
            let waits = now.millis_since(pool.since) / respawn_millis(codex);
            let due = waits.min(cap.saturating_sub(pool.spawns.len()) as u64);
            (
                Pool { since: pool.since.plus_millis(due * respawn_millis(codex)), ..pool.clone() },
                due as usize,
            )
        }
    };
    if due == 0 {
        return;
    }
    for _ in 0..due {
        pool.last_id += 1;
        pool.spawns.push(Spawn { id: pool.last_id, ..roll_spawn(codex, floor, &mut draft.dice) });
    }
    draft.put(Record::Pool(pool));
}

/// Takes a beaten creature off its floor. Time spent full counts for nothing.
pub(crate) fn take_spawn(draft: &mut Draft, floor: Floor, id: u32) {
    refill(draft, floor);
    let Some(mut pool) = draft.account().pools.get(&floor).cloned() else { return };
    if next_spawn(draft.codex, &pool).is_none() {
        pool.since = draft.now();
    }
    pool.spawns.retain(|spawn| spawn.id != id);
    draft.put(Record::Pool(pool));
}
