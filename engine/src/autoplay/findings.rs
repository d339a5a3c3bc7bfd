//! What autoplay has found since the player last looked.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::account::{Account, Egg, Item, Kind, Knowledge, Overflow};
use crate::bags::{Fate, Spoil};
use crate::breeding::Laid;
use crate::codex::Codex;
use crate::conclusion::Conclusion;
use crate::gear::is_upgrade;
use crate::tower::{Earner, Milestone, Victory};
use crate::units::{Floor, FormId, Grade, ItemId, Level, LineId, Time};

/// Its size is bounded by the codex's, however long the run.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub since: Time,
    pub battles: u64,
    pub wins: u64,
    pub floors_cleared: BTreeSet<Floor>,
    /// The lines that it met for the first time.
    pub new_lines: BTreeSet<LineId>,
    known_lines: BTreeSet<LineId>,
    /// Eggs of lines that are wanted, or were never owned.
    pub eggs: BTreeMap<FormId, u32>,
    /// The best grade of each piece that beat what was worn.
    pub upgrades: BTreeMap<ItemId, Grade>,
    pub keys: BTreeMap<Floor, u32>,
    /// Each with the level that it had, and has.
    pub levels: Vec<(Earner, [Level; 2])>,
    pub laid: BTreeMap<Grade, u32>,
    pub dismantled: Overflow,
}

impl Findings {
    pub fn begin(account: &Account, now: Time) -> Self {
        Self { since: now, known_lines: met_lines(account).collect(), ..Self::default() }
    }

    /// Autoplay goes on after a pause. What was met by hand meanwhile is no news.
    pub fn resume(&mut self, account: &Account) {
        self.known_lines.extend(met_lines(account));
    }

    /// `account` is as the battle left it. Answers the wanted eggs that it brought.
    pub fn count(&mut self, codex: &Codex, account: &Account, conclusion: &Conclusion) -> Vec<Egg> {
        self.battles += 1;
        self.new_lines.extend(met_lines(account).filter(|&line| self.known_lines.insert(line)));
        let Conclusion::Victory(Victory { milestone, gains, spoils, .. }) = conclusion else {
            return Vec::new();
        };
        self.wins += 1;
        if *milestone == Some(Milestone::FloorCleared) {
            self.floors_cleared.insert(account.climb.spot.floor(codex));
        }
        for gain in gains {
            let [before, after] = [gain.before, gain.after].map(|xp| codex.level(xp));
            match self.levels.iter_mut().find(|(earner, _)| *earner == gain.earner) {
                Some((_, [_, reached])) => *reached = after,
                None if before < after => self.levels.push((gain.earner, [before, after])),
                None => {}
            }
        }
        spoils.iter().filter_map(|spoil| self.count_spoil(codex, account, spoil)).collect()
    }

    fn count_spoil(&mut self, codex: &Codex, account: &Account, spoil: &Spoil) -> Option<Egg> {
        match (&spoil.fate, &spoil.displaced) {
            (Fate::Dismantled(paid) | Fate::Filtered(paid), _) => {
                self.dismantled.add(spoil.loot.grade(), &paid.0);
                return None;
            }
            (Fate::Held(Some(paid)), Some(displaced)) => self.dismantled.add(displaced.grade(), &paid.0),
            (Fate::Bagged | Fate::Held(_), _) => {}
        }
        match spoil.loot {
            Kind::Keys(keys) => *self.keys.entry(keys.boss).or_default() += keys.count,
            Kind::Item(Item { base, grade, .. }) if is_upgrade(codex, account, &spoil.loot) => {
                self.upgrades.entry(base).and_modify(|best| *best = grade.max(*best)).or_insert(grade);
            }
            Kind::Egg(egg) => {
                let entry = account.collection_entry(egg.hatches.line);
                if entry.wanted || entry.knowledge() < Knowledge::Acquired {
                    *self.eggs.entry(egg.hatches).or_default() += 1;
                }
                return entry.wanted.then_some(egg);
            }
            _ => {}
        }
        None
    }

    pub fn count_laid(&mut self, laid: &[Laid]) {
        laid.iter().for_each(|laid| *self.laid.entry(laid.egg.grade).or_default() += 1);
    }

    /// How many things there are to tell of.
    pub fn news(&self) -> usize {
        let lists = self.eggs.len() + self.upgrades.len() + self.keys.len() + self.levels.len();
        let totals = [!self.laid.is_empty(), self.dismantled.count() > 0, !self.floors_cleared.is_empty()];
        lists + self.new_lines.len() + totals.into_iter().filter(|&any| any).count()
    }
}

fn met_lines(account: &Account) -> impl Iterator<Item = LineId> {
    account.collection.values().filter(|entry| entry.knowledge() >= Knowledge::Seen).map(|entry| entry.line)
}
