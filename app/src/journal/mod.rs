//! The event log and the latest battles' logs, which this browser keeps for the player to download.

mod dealings;
mod words;

use std::collections::VecDeque;

use dealings::Holdings;
use engine::account::{Account, Fight, PlayedRound, Spot};
use engine::door::Report;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::state::{Game, Stored};

const JOURNAL: Stored = Stored::InBrowser("journal");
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
    holdings: Holdings,
}

impl Before {
    pub fn of(account: &Account) -> Self {
        Self {
            spot: account.climb.spot,
            fight: account.fight.clone(),
            rounds: account.rounds.clone(),
            holdings: Holdings::of(account),
        }
    }
}

impl Journal {
    pub fn load(account: &Account) -> Self {
        JOURNAL.load(account).unwrap_or_default()
    }

    pub fn forget(account: &Account) {
        JOURNAL.forget(account);
    }

    pub fn event_count(&self) -> usize {
        self.events.len()
    }

    pub fn event_log(&self) -> String {
        self.events.iter().flat_map(|event| [event, "\n"]).collect()
    }
}

/// Writes down what a door did, each change once.
pub fn record(game: Game, before: Before, report: &Report) {
    let (codex, account) = (game.codex, game.account.read_untracked());
    let (spot, number) = (before.spot, account.climb.battles);
    let ending = match report {
        Report::Round { played, conclusion: Some(conclusion) } => Some((conclusion, Some(played))),
        Report::Forfeited(conclusion) => Some((conclusion, None)),
        _ => None,
    };
    let mut battle = None;
    let events = match ending {
        // After a reload, the last round's answer is asked for again.
        Some(_) if game.journal.read_untracked().last_ended == number => return,
        Some((conclusion, last_round)) => {
            let events = words::ending(codex, &account, conclusion, last_round.is_none());
            let rounds: Vec<_> = before.rounds.iter().chain(last_round).cloned().collect();
            battle = before.fight.map(|fight| words::battle_log(spot, &fight, &rounds, conclusion, &events));
            events
        }
        // The pens drain a little Ichor at every beat, which would crowd out all else.
        None if matches!(report, Report::Laid(eggs) if eggs.is_empty()) => return,
        None => {
            let journey = (spot != account.climb.spot).then(|| words::journey(spot, account.climb.spot));
            let begun = account.fight.as_ref().filter(|_| before.fight.is_none());
            let dealings = dealings::lines(codex, &before.holdings, &account);
            journey
                .into_iter()
                .chain(dealings)
                .chain(begun.map(|fight| words::opening(spot, fight)))
                .collect()
        }
    };
    if events.is_empty() {
        return;
    }
    let time = words::time(game.link.now());
    game.journal.update(|journal| {
        if ending.is_some() {
            journal.last_ended = number;
        }
        journal.events.extend(events.iter().map(|event| format!("{time}  {event}")));
        journal.events.drain(..journal.events.len().saturating_sub(EVENTS_KEPT));
        journal.battles.extend(battle);
        journal.battles.drain(..journal.battles.len().saturating_sub(BATTLES_KEPT));
        JOURNAL.save(&account, journal);
    });
}
