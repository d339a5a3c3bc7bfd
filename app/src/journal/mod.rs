//! The event log and the latest battles' logs, which this browser keeps for the player to download.

mod words;

use std::collections::VecDeque;

use engine::account::{Account, Fight, PlayedRound, Spot};
use engine::door::Report;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::state::Game;

const EVENTS_KEPT: usize = 2000;
const BATTLES_KEPT: usize = 20;

/// Oldest first.
#[derive(Default, Serialize, Deserialize)]
pub struct Journal {
    events: VecDeque<String>,
    pub battles: VecDeque<BattleLog>,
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
}

impl Before {
    pub fn of(account: &Account) -> Self {
        Self { spot: account.climb.spot, fight: account.fight.clone(), rounds: account.rounds.clone() }
    }
}

impl Journal {
    pub fn load(account: &Account) -> Self {
        let stored = || window().local_storage().ok()??.get_item(&storage_key(account)).ok()?;
        stored().and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
    }

    /// A browser that refuses storage still has the journal until the page closes.
    fn save(&self, account: &Account) {
        if let (Ok(Some(storage)), Ok(json)) = (window().local_storage(), serde_json::to_string(self)) {
            storage.set_item(&storage_key(account), &json).ok();
        }
    }

    pub fn forget(account: &Account) {
        if let Ok(Some(storage)) = window().local_storage() {
            storage.remove_item(&storage_key(account)).ok();
        }
    }

    pub fn event_count(&self) -> usize {
        self.events.len()
    }

    pub fn event_log(&self) -> String {
        self.events.iter().flat_map(|event| [event, "\n"]).collect()
    }
}

fn storage_key(account: &Account) -> String {
    format!("journal/{}", account.hero.name.unique_key())
}

/// Writes down what a door did, if it was an event.
pub fn record(game: Game, Before { spot, fight, mut rounds }: Before, report: &Report) {
    let (codex, account) = (game.codex, game.account.read_untracked());
    let mut battle = None;
    let ending = match report {
        Report::Round { played, conclusion: Some(conclusion) } => {
            rounds.push(played.clone());
            Some((conclusion, false))
        }
        Report::Forfeited(conclusion) => Some((conclusion, true)),
        _ => None,
    };
    let events = match (fight, ending, &account.fight) {
        (Some(fight), Some((conclusion, forfeited)), _) => {
            let events = words::ending(codex, spot, fight.number, conclusion, forfeited);
            battle = Some(words::battle_log(spot, &fight, &rounds, conclusion, &events));
            events
        }
        (None, _, Some(fight)) => vec![words::opening(spot, fight)],
        _ if spot != account.climb.spot => vec![words::journey(spot, account.climb.spot)],
        _ => return,
    };
    let time = words::time(game.link.now());
    game.journal.update(|journal| {
        journal.events.extend(events.iter().map(|event| format!("{time}  {event}")));
        journal.events.drain(..journal.events.len().saturating_sub(EVENTS_KEPT));
        journal.battles.extend(battle);
        journal.battles.drain(..journal.battles.len().saturating_sub(BATTLES_KEPT));
        journal.save(&account);
    });
}
