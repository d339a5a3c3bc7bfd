//! Bots play through real server processes while everything goes wrong, and nothing may be lost.
//!
//! `FAULT_KILLS`, `FAULT_DOORS` and `FAULT_SEED` set the run. The seed fixes which faults come; the
//! scheduler decides where they strike. Under `scripts/with-postgres`, two servers share the game.

#![cfg(test)]

mod book;
mod client;
mod fleet;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, ScopedJoinHandle, sleep};
use std::time::{Duration, Instant};

use client::Client;
use engine::codex::Codex;
use engine::dice::{Dice, Seed};
use fleet::Fleet;

const BOTS: u64 = 8;
/// The game's clock runs this far for each reply, which is about a player's pace.
const MILLIS_A_REPLY: u64 = 15_000 / BOTS;
const LARGEST_SKEW_MILLIS: usize = 5 * 60 * 1000;
const DAY_MILLIS: u64 = 24 * 60 * 60 * 1000;
const STALL: Duration = Duration::from_secs(120);

/// How often each thing has happened.
#[derive(Debug, Default)]
pub struct Counts {
    doors: AtomicU64,
    replies: AtomicU64,
    kills: AtomicU64,
    dropped: AtomicU64,
    repeated: AtomicU64,
    reordered: AtomicU64,
    raced: AtomicU64,
    clock_steps: AtomicU64,
    full_disks: AtomicU64,
    failed_writes: AtomicU64,
}

fn main() -> std::process::ExitCode {
    if let Some(clock) = fleet::inherited_clock() {
        return server::cli::run_on(clock);
    }
    let setting = |name: &str, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (kills, doors, seed) =
        (setting("FAULT_KILLS", 6), setting("FAULT_DOORS", 1500), setting("FAULT_SEED", 1));
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
    let (codex, fleet) =
        (service::codex::load(&server::embedded::codex()).unwrap(), runtime.block_on(Fleet::new()));
    let mut dice = Dice::new(Seed(seed));
    let mut clients: Vec<_> =
        (0..BOTS).map(|_| Client::join(&fleet, runtime.handle(), dice.seed())).collect();

    play(&codex, &fleet, &mut clients, |bots| {
        Storm { fleet: &fleet, bots, dice, skew: 0 }.rage(kills, doors);
    });

    // What is compared must come from the disk.
    fleet.machines().for_each(|machine| fleet.restart(machine));
    clients.iter_mut().for_each(Client::assert_nothing_lost_or_doubled);
    fleet.assert_audit_is_clean_until_a_row_is_corrupted(&runtime);
    fleet.assert_log_holds_none(clients.iter().map(Client::token), &runtime);

    let counts = &fleet.counts;
    let faults = [&counts.dropped, &counts.repeated, &counts.reordered, &counts.raced, &counts.clock_steps];
    assert!(faults.iter().all(|count| count.load(Relaxed) > 0), "a fault never came: {counts:?}");
    assert_eq!(counts.failed_writes.load(Relaxed) > 0, fleet.can_fill_the_disk(), "{counts:?}");
    let kinds: std::collections::BTreeSet<_> = clients.iter().flat_map(Client::doors_opened).collect();
    println!("Nothing was lost, through {} kinds of door: {counts:?}", kinds.len());
    std::process::ExitCode::SUCCESS
}

/// Has the bots play for as long as `meanwhile` runs.
fn play(
    codex: &Codex,
    fleet: &Fleet,
    clients: &mut [Client],
    meanwhile: impl FnOnce(&[ScopedJoinHandle<()>]),
) {
    struct Closing<'a>(&'a Fleet);
    impl Drop for Closing<'_> {
        fn drop(&mut self) {
            self.0.close();
        }
    }
    thread::scope(|scope| {
        let _closing = Closing(fleet);
        let bots = clients
            .iter_mut()
            .enumerate()
            .map(|(number, client)| scope.spawn(move || client.play(codex, number)));
        meanwhile(&bots.collect::<Vec<_>>());
    });
}

/// The faults that befall the servers.
struct Storm<'a> {
    fleet: &'a Fleet,
    bots: &'a [ScopedJoinHandle<'a, ()>],
    dice: Dice,
    skew: u64,
}

impl Storm<'_> {
    fn rage(mut self, kills: u64, doors: u64) {
        let fleet = self.fleet;
        for life in 1..=kills {
            let machine = self.dice.below(fleet.machines().len());
            self.await_doors(doors * (2 * life - 1) / (2 * kills));
            self.step_the_clock();
            if fleet.can_fill_the_disk() && (life == 1 || self.dice.chance(0.25)) {
                let failed = fleet.counts.failed_writes.load(Relaxed);
                fleet.limit_files(machine, Some(self.dice.below(200_000) as u64));
                self.await_until(|| fleet.counts.failed_writes.load(Relaxed) >= failed + BOTS);
                if life > 1 && self.dice.chance(0.5) {
                    fleet.kill(machine);
                    fleet.start(machine);
                    continue;
                }
                fleet.limit_files(machine, None);
            }
            self.await_doors(doors * life / kills);
            fleet.kill(machine);
            if self.dice.chance(0.2) {
                fleet.kill_while_starting(Duration::from_millis(self.dice.below(300) as u64));
            }
            fleet.start(machine);
        }
        self.await_doors(doors.max(fleet.counts.doors.load(Relaxed)) + BOTS);
        fleet.restart(0);
    }

    /// A day back for a moment, and then to a few minutes either side of where it was.
    fn step_the_clock(&mut self) {
        self.fleet.set_clock(self.elapsed() - DAY_MILLIS);
        sleep(Duration::from_millis(self.dice.below(50) as u64));
        self.skew = self.dice.below(LARGEST_SKEW_MILLIS) as u64;
        self.fleet.counts.clock_steps.fetch_add(2, Relaxed);
    }

    fn elapsed(&self) -> u64 {
        DAY_MILLIS + self.fleet.counts.replies.load(Relaxed) * MILLIS_A_REPLY + self.skew
    }

    fn await_doors(&self, doors: u64) {
        self.await_until(|| self.fleet.counts.doors.load(Relaxed) >= doors);
    }

    fn await_until(&self, done: impl Fn() -> bool) {
        let mut progress = (0, Instant::now());
        while !done() {
            self.fleet.set_clock(self.elapsed());
            assert!(!self.bots.iter().any(ScopedJoinHandle::is_finished), "a bot found a fault");
            let doors = self.fleet.counts.doors.load(Relaxed);
            if doors > progress.0 {
                progress = (doors, Instant::now());
            }
            assert!(progress.1.elapsed() < STALL, "the game has stalled:\n{}", self.fleet.log());
            sleep(Duration::from_millis(10));
        }
    }
}
