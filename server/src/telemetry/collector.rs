//! Holds events until the next flush.

use std::collections::HashMap;
use std::mem::take;
use std::sync::{Mutex, MutexGuard, PoisonError};

use app::doors::Context;
use engine::door::Situation;
use engine::units::{Currency, Floor, Time};

use super::event::{Denied, Event, Fact, Flow, Mode, Presence};
use super::sighting::{Fought, Sighting, bag_fill};
use crate::store::AccountId;

const FLUSH_MILLIS: u64 = 3_000;
const PRESENCE_MILLIS: u64 = 30_000;
const BAG_FILL_MILLIS: u64 = 5 * 60_000;
/// A player who has been silent so long is forgotten until the next door.
const SILENCE_MILLIS: u64 = 10 * 60_000;
/// Far more than pile up between two flushes, unless the store has stopped.
const MOST_WAITING: usize = 100_000;

#[derive(Default)]
pub struct Telemetry(Mutex<Watches>);

#[derive(Default)]
struct Watches {
    by_account: HashMap<AccountId, Watch>,
    waiting: usize,
    lost: usize,
    flushed: Time,
}

/// One player who is about.
#[derive(Default)]
struct Watch {
    /// The best floor and the present one. Only a door that found the player's consent sets them.
    floors: Option<(Floor, Floor)>,
    context: Option<Context>,
    seen: Time,
    presence: Option<Time>,
    bag_fill: Option<Time>,
    batch: Batch,
}

#[derive(Default)]
pub(crate) struct Batch {
    events: Vec<Event>,
    battles: Vec<(Time, Floor, Box<Fought>)>,
    /// Sums by currency, door and direction.
    flows: Vec<(Currency, &'static str, i64)>,
}

impl Telemetry {
    fn watches(&self) -> MutexGuard<'_, Watches> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes note of a request, and of what its browser says is on screen.
    pub(crate) fn hear(&self, id: AccountId, context: Option<Context>, now: Time) {
        let mut watches = self.watches();
        let watch = watches.by_account.entry(id).or_default();
        let short = |context: &Option<Context>| context.as_ref().and_then(|context| context.short_of);
        if let Some(currency) = short(&context).filter(|_| short(&watch.context).is_none()) {
            watch.add(now, Denied { currency }.into());
        }
        // A page whose player has opted out sends none, which this server may not know from a door.
        if context.is_some() {
            watch.seen = now;
        }
        watch.context = context;
    }

    /// Call it once the door's work is on disk.
    pub fn note(&self, id: AccountId, after: Situation, sighting: Sighting) {
        let Situation { codex, account, now } = after;
        let mut guard = self.watches();
        let watches = &mut *guard;
        if !account.settings.privacy.analytics {
            watches.by_account.remove(&id);
            return;
        }
        let count = sighting.facts.len() + usize::from(sighting.fought.is_some());
        if watches.waiting >= MOST_WAITING {
            watches.lost += count;
            return;
        }
        watches.waiting += count;

        let watch = watches.by_account.entry(id).or_default();
        (watch.floors, watch.seen) = (Some((account.climb.best, account.climb.spot.floor(codex))), now);
        sighting.facts.into_iter().for_each(|fact| watch.add(now, fact));
        sighting.flows.into_iter().for_each(|flow| watch.batch.add_flow(flow));
        if let Some(mut fought) = sighting.fought {
            if watch.context.as_ref().is_some_and(|context| !context.autoplay) {
                fought.record.mode = Mode::Manual;
            }
            watch.batch.battles.push((now, account.climb.best, fought));
        }
        if watch.bag_fill.is_none_or(|last| now.0.abs_diff(last.0) >= BAG_FILL_MILLIS) {
            watch.bag_fill = Some(now);
            watch.add(now, bag_fill(after).into());
        }
    }

    /// For what happens outside a door. The event was made with the player's consent.
    pub(crate) fn record(&self, id: AccountId, event: Event) {
        self.watches().by_account.entry(id).or_default().batch.events.push(event);
    }

    pub(crate) fn is_due(&self, now: Time) -> bool {
        now.0.abs_diff(self.watches().flushed.0) >= FLUSH_MILLIS
    }

    /// Hands over what has piled up. With `everything`, each player's latest presence comes too.
    pub(crate) fn drain(&self, now: Time, everything: bool) -> Vec<(AccountId, Batch)> {
        let mut watches = self.watches();
        let lost = take(&mut watches.lost);
        (watches.waiting, watches.flushed) = (0, now);
        let batches = watches.by_account.iter_mut().map(|(&id, watch)| (id, watch.drain(now, everything)));
        let batches =
            batches.filter(|(_, batch)| !batch.events.is_empty() || !batch.battles.is_empty()).collect();
        watches.by_account.retain(|_, watch| now.millis_since(watch.seen) < SILENCE_MILLIS);
        drop(watches);
        if lost > 0 {
            tracing::warn!("telemetry has fallen behind, and dropped {lost} events");
        }
        batches
    }
}

impl Watch {
    fn add(&mut self, at: Time, fact: Fact) {
        self.batch.events.extend(self.floors.map(|(best, _)| Event { at, best, fact }));
    }

    fn drain(&mut self, now: Time, everything: bool) -> Batch {
        for (currency, door, amount) in take(&mut self.batch.flows) {
            self.add(self.seen, Flow { currency, door: door.to_owned(), amount }.into());
        }
        let is_due =
            |last: Time| last != self.seen && (everything || now.0.abs_diff(last.0) >= PRESENCE_MILLIS);
        if let Some((_, floor)) = self.floors.filter(|_| self.presence.is_none_or(is_due)) {
            let screen = self.context.as_ref().map_or("none", |context| &context.screen).to_owned();
            self.presence = Some(self.seen);
            self.add(self.seen, Presence { screen, floor }.into());
        }
        take(&mut self.batch)
    }
}

impl Batch {
    fn add_flow(&mut self, (currency, door, amount): (Currency, &'static str, i64)) {
        let alike =
            self.flows.iter_mut().find(|flow| (flow.0, flow.1, flow.2 < 0) == (currency, door, amount < 0));
        match alike {
            Some((.., sum)) => *sum = sum.saturating_add(amount),
            None => self.flows.push((currency, door, amount)),
        }
    }

    /// Replays the battles, which is work for a thread that may block.
    pub fn into_events(self) -> Vec<Event> {
        let battles = self.battles.into_iter();
        let battles = battles.map(|(at, best, fought)| Event { at, best, fact: fought.into_record().into() });
        battles.chain(self.events).collect()
    }
}
