//! The event log and the latest battles' logs, which this browser keeps for the player to download.

mod possessions;
mod words;

use std::collections::VecDeque;

use engine::account::{Account, Fight, PlayedRound, Spot};
use engine::door::Report;
use engine::situation::Situation;
use possessions::Possessions;
use serde::{Deserialize, Serialize};

use crate::storage::Stored;

const EVENTS_KEPT: usize = 2000;
const BATTLES_KEPT: usize = 20;

/// Oldest first.
#[derive(Default, Serialize, Deserialize)]
pub struct Journal {
    events: VecDeque<String>,
    pub battles: VecDeque<BattleLog>,
    /// The number of the latest battle whose end is written down.
    #[serde(default)]
    last_ended: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BattleLog {
    pub number: u64,
    pub title: String,
    pub text: String,
}

/// What the journal needs of the account from before a door.
pub struct Before {
    spot: Spot,
    fight: Option<Fight>,
    rounds: Vec<PlayedRound>,
    possessions: Possessions,
}

impl Before {
    pub fn of(account: &Account) -> Self {
        Self {
            spot: account.climb.spot,
            fight: account.fight.clone(),
            rounds: account.rounds.clone(),
            possessions: Possessions::of(account),
        }
    }
}

impl Journal {
    pub fn load(account: &Account) -> Self {
        Stored::Journal.load(account).unwrap_or_default()
    }

    pub fn event_count(&self) -> usize {
        self.events.len()
    }

    pub fn event_log(&self) -> String {
        self.events.iter().flat_map(|event| [event, "\n"]).collect()
    }

    /// Writes down what a door did, each change once.
    /// Answers whether anything was written.
    pub fn record(
        &mut self,
        Situation { codex, account, now }: Situation,
        before: Before,
        report: &Report,
    ) -> bool {
        let (spot, number) = (before.spot, account.climb.battles);
        let ending = match report {
            Report::Round { played, conclusion: Some(conclusion) } => Some((conclusion, Some(played))),
            Report::Forfeited(conclusion) => Some((conclusion, None)),
            _ => None,
        };
        let mut battle = None;
        let events = match ending {
            // After a reload, the last round's answer is asked for again.
            Some(_) if self.last_ended == number => return false,
            Some((conclusion, last_round)) => {
                let events = words::ending(codex, account, conclusion, last_round.is_none());
                let rounds: Vec<_> = before.rounds.iter().chain(last_round).cloned().collect();
                battle =
                    before.fight.map(|fight| words::battle_log(spot, &fight, &rounds, conclusion, &events));
                events
            }
            // The pens drain a little Ichor at every heartbeat, which would fill the log.
            None if matches!(report, Report::Laid(eggs) if eggs.is_empty()) => return false,
            None => {
                let journey = (spot != account.climb.spot).then(|| words::journey(spot, account.climb.spot));
                let begun = account.fight.as_ref().filter(|_| before.fight.is_none());
                let possessions = possessions::lines(codex, &before.possessions, account);
                journey
                    .into_iter()
                    .chain(possessions)
                    .chain(begun.map(|fight| words::opening(spot, fight)))
                    .collect()
            }
        };
        if events.is_empty() {
            return false;
        }
        let time = words::time(now);
        if ending.is_some() {
            self.last_ended = number;
        }
        self.events.extend(events.iter().map(|event| format!("{time}  {event}")));
        self.events.drain(..self.events.len().saturating_sub(EVENTS_KEPT));
        self.battles.extend(battle);
        self.battles.drain(..self.battles.len().saturating_sub(BATTLES_KEPT));
        Stored::Journal.save(account, self);
        true
    }
}
