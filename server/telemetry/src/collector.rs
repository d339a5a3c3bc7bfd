//! Holds events until the next flush.

use std::collections::HashMap;
use std::mem::take;
use std::sync::{Mutex, MutexGuard, PoisonError};

use doors::ScreenContext;
use engine::situation::Situation;
use engine::units::{Floor, Time};
use store::AccountId;

use crate::capture::{Capture, CurrencyFlow, FinishedBattle, bag_fill};
use crate::event::{Denied, Event, Fact, Flow, Mode, Presence};

const FLUSH_MILLIS: u64 = 3_000;
const PRESENCE_MILLIS: u64 = 30_000;
const BAG_FILL_MILLIS: u64 = 5 * 60_000;
/// A player who has been silent so long is forgotten until the next door.
const SILENCE_MILLIS: u64 = 10 * 60_000;
/// Far more than pile up between two flushes, unless the store has stopped.
const MOST_WAITING: usize = 100_000;

#[derive(Default)]
pub struct Collector(Mutex<Players>);

#[derive(Default)]
struct Players {
    by_account: HashMap<AccountId, Player>,
    waiting: usize,
    lost: usize,
    flushed: Time,
}

/// One active player.
#[derive(Default)]
struct Player {
    /// The best floor and the present one. Only a door that found the player's consent sets them.
    floors: Option<(Floor, Floor)>,
    context: Option<ScreenContext>,
    seen: Time,
    presence: Option<Time>,
    bag_fill: Option<Time>,
    batch: Batch,
}

#[derive(Default)]
pub struct Batch {
    events: Vec<Event>,
    battles: Vec<(Time, Floor, Box<FinishedBattle>)>,
    /// Sums by currency, door and direction.
    flows: Vec<CurrencyFlow>,
}

impl Collector {
    fn players(&self) -> MutexGuard<'_, Players> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes note of a request, and of what its browser says is on screen.
    pub fn hear(&self, id: AccountId, context: Option<ScreenContext>, now: Time) {
        let mut players = self.players();
        let player = players.by_account.entry(id).or_default();
        let short = |context: &Option<ScreenContext>| context.as_ref().and_then(|context| context.short_of);
        if let Some(currency) = short(&context).filter(|_| short(&player.context).is_none()) {
            player.add(now, Denied { currency }.into());
        }
        // A page whose player has opted out sends none, which this server may not know from a door.
        if context.is_some() {
            player.seen = now;
        }
        player.context = context;
    }

    /// Call it once the door's work is on disk.
    pub fn note(&self, id: AccountId, after: Situation, capture: Capture) {
        let Situation { codex, account, now } = after;
        let mut guard = self.players();
        let players = &mut *guard;
        if !account.settings.privacy.analytics {
            players.by_account.remove(&id);
            return;
        }
        let count = capture.facts.len() + usize::from(capture.fought.is_some());
        if players.waiting >= MOST_WAITING {
            players.lost += count;
            return;
        }
        players.waiting += count;

        let player = players.by_account.entry(id).or_default();
        (player.floors, player.seen) = (Some((account.climb.best, account.climb.spot.floor(codex))), now);
        capture.facts.into_iter().for_each(|fact| player.add(now, fact));
        capture.flows.into_iter().for_each(|flow| player.batch.add_flow(flow));
        if let Some(mut fought) = capture.fought {
            if player.context.as_ref().is_some_and(|context| !context.autoplay) {
                fought.record.mode = Mode::Manual;
            }
            player.batch.battles.push((now, account.climb.best, fought));
        }
        if player.bag_fill.is_none_or(|last| now.0.abs_diff(last.0) >= BAG_FILL_MILLIS) {
            player.bag_fill = Some(now);
            player.add(now, bag_fill(after).into());
        }
    }

    /// For what happens outside a door. The event was made with the player's consent.
    pub fn record(&self, id: AccountId, event: Event) {
        self.players().by_account.entry(id).or_default().batch.events.push(event);
    }

    pub fn is_due(&self, now: Time) -> bool {
        now.0.abs_diff(self.players().flushed.0) >= FLUSH_MILLIS
    }

    /// Hands over what has piled up. With `everything`, each player's latest presence comes too.
    pub fn drain(&self, now: Time, everything: bool) -> Vec<(AccountId, Batch)> {
        let mut players = self.players();
        let lost = take(&mut players.lost);
        (players.waiting, players.flushed) = (0, now);
        let batches = players.by_account.iter_mut().map(|(&id, player)| (id, player.drain(now, everything)));
        let batches =
            batches.filter(|(_, batch)| !batch.events.is_empty() || !batch.battles.is_empty()).collect();
        players.by_account.retain(|_, player| now.millis_since(player.seen) < SILENCE_MILLIS);
        drop(players);
        if lost > 0 {
            tracing::warn!("telemetry has fallen behind, and dropped {lost} events");
        }
        batches
    }
}

impl Player {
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
    fn add_flow(&mut self, (currency, door, amount): CurrencyFlow) {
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
