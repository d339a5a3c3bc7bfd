//! A floor's wild creatures, worked out from timestamps whenever the floor is touched.

use super::roll_spawn;
use crate::account::{Account, Boons, Pool, Record, Spawn};
use crate::codex::{Boon, Codex};
use crate::draft::Draft;
use crate::units::{Floor, Time};

fn respawn_millis(codex: &Codex) -> u64 {
    u64::from(codex.rules.respawn_seconds) * 1000
}

/// How many times as fast as usual creatures return at `time`.
fn pace(codex: &Codex, boons: &Boons, time: Time) -> u64 {
    let at_work = Boon::ALL.into_iter().filter(|&boon| boons.lasts_until(boon, time).is_some());
    at_work.map(|boon| u64::from(codex.boon(boon).pace)).product()
}

/// The whole wait for one creature, under the boons at work `now`.
pub fn respawn_wait(codex: &Codex, boons: &Boons, now: Time) -> u64 {
    respawn_millis(codex).div_ceil(pace(codex, boons, now))
}

/// When the next creature is due on a floor, unless it is full or has never been entered.
pub fn next_spawn(codex: &Codex, account: &Account, floor: Floor) -> Option<Time> {
    due_in(codex, &account.boons, account.pools.get(&floor)?)
}

/// Each stretch of the wait counts at the pace that held during it.
fn due_in(codex: &Codex, boons: &Boons, pool: &Pool) -> Option<Time> {
    if pool.spawns.len() >= codex.rules.pool_cap.into() {
        return None;
    }
    let (mut time, mut owed) = (pool.since, respawn_millis(codex));
    loop {
        let pace = pace(codex, boons, time);
        let due = time.plus_millis(owed.div_ceil(pace));
        let Some(change) = boons.next_change(time).filter(|&change| change < due) else { return Some(due) };
        owed -= change.millis_since(time) * pace;
        time = change;
    }
}

/// Adds whatever has come due. A floor is full when first entered.
pub(crate) fn refill(draft: &mut Draft, floor: Floor) {
    let (codex, now) = (draft.codex, draft.now());
    if codex.floors.row(floor).is_boss {
        return;
    }
    let known = draft.account().pools.get(&floor).cloned();
    let is_new = known.is_none();
    let mut pool = known.unwrap_or(Pool { floor, spawns: Vec::new(), since: now, last_id: 0 });
    let before = (pool.last_id, pool.spawns.len());
    // One that the codex no longer has can never be fought off the floor.
    pool.spawns.retain(|spawn| codex.roster.form(spawn.form).is_some());
    while let Some(due) = due_in(codex, &draft.account().boons, &pool).filter(|&due| is_new || due <= now) {
        pool.since = due.min(now);
        pool.last_id += 1;
        pool.spawns.push(Spawn { id: pool.last_id, ..roll_spawn(codex, floor, &mut draft.dice) });
    }
    if (pool.last_id, pool.spawns.len()) != before {
        draft.put(Record::Pool(pool));
    }
}

/// Takes a beaten creature off its floor. Time spent full counts for nothing.
pub(crate) fn take_spawn(draft: &mut Draft, floor: Floor, id: u32) {
    refill(draft, floor);
    let Some(mut pool) = draft.account().pools.get(&floor).cloned() else { return };
    if next_spawn(draft.codex, draft.account(), floor).is_none() {
        pool.since = draft.now();
    }
    pool.spawns.retain(|spawn| spawn.id != id);
    draft.put(Record::Pool(pool));
}
