//! A match as a value. Time and the key that its seeds grow from are arguments, so a server keeps
//! nothing of it in memory.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::team::arena_lineup;
use super::{Cause, DuelDraft, Ending, Mode, Team, verdict};
use crate::battle::{Autoplay, Battle, ENGINE_VERSION, Lineup, Orders, Side, Targeting, UltimateTiming};
use crate::codex::{Codex, Rules};
use crate::dice::Dice;
use crate::recording::{Recording, Turn};
use crate::refusal::{PvpError, Refusal};
use crate::units::{Floor, Time};

/// Nobody can claim it as a name.
const PLANNER: &str = "THE TOWER'S PLANNER";

/// Plays for a side that has run out of time.
const STAND_IN: Autoplay = Autoplay {
    targeting: Targeting::Lowest,
    ultimate: UltimateTiming::Never,
    prioritize_debuffs: false,
    prioritize_buffs: false,
};

/// It holds unresolved orders, so it never leaves the server whole.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Match {
    pub lineup: Arc<Lineup>,
    pub backdrop: Floor,
    /// The resolved rounds of each game. The last game is the one being played.
    pub games: Vec<Vec<Turn>>,
    /// Of each game that has ended.
    pub winners: Vec<Side>,
    pub ending: Option<Ending>,
    /// It is a draft duel: one unrated game.
    #[serde(default)]
    pub is_drafted: bool,
    /// Until it is over, the lineup holds only the players' names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draft: Option<DuelDraft>,
    /// The settings that play the away side of an attack, or the planner's draft.
    defence: Option<Autoplay>,
    corners: [SideState; 2],
    /// When the free time ends: for a live round, its own seconds; for an attack, the whole game's.
    due: Time,
    /// The time that an attack will have, while its clock is yet to start. `due` then ends its wait.
    #[serde(default)]
    held_millis: Option<u64>,
    engine: u32,
    codex: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct SideState {
    orders: Option<Orders>,
    bank_millis: u64,
    /// Rounds in a row that the AI has played.
    absences: u8,
}

/// What may be shown of a side's time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    pub free_millis: u64,
    pub bank_millis: u64,
    pub locked: bool,
    pub absences: u8,
}

impl Match {
    /// An attack is the home side's.
    pub fn new(codex: &Codex, mode: Mode, [home, away]: [Team; 2], backdrop: Floor, now: Time) -> Self {
        let rules = &codex.rules;
        let free = match mode {
            Mode::Auto => millis(rules.attack_seconds),
            Mode::Live => u64::from(rules.duel_interlude_millis) + millis(rules.duel_round_seconds),
        };
        let bank_millis = if mode == Mode::Live { millis(rules.duel_bank_seconds) } else { 0 };
        Self {
            lineup: Arc::new(arena_lineup(codex, [home.fighters, away.fighters])),
            backdrop,
            games: vec![Vec::new()],
            winners: Vec::new(),
            ending: None,
            is_drafted: false,
            draft: None,
            defence: (mode == Mode::Auto).then_some(away.autoplay),
            corners: [SideState { orders: None, bank_millis, absences: 0 }; 2],
            due: now.plus_millis(free),
            held_millis: None,
            engine: ENGINE_VERSION,
            codex: codex.digest().to_owned(),
        }
    }

    /// A draft duel between players of these names. With no second, the away side is the planner's.
    pub fn drafted(
        codex: &Codex,
        draft: DuelDraft,
        home: &str,
        away: Option<&str>,
        now: Time,
    ) -> Option<Self> {
        let team = |name: &str| {
            let mut fighters = draft.stand_in()?;
            name.clone_into(&mut fighters[0].name);
            Some(Team { fighters, power: 0, autoplay: Autoplay::default() })
        };
        let teams = [team(home)?, team(away.unwrap_or(PLANNER))?];
        Some(Self {
            is_drafted: true,
            draft: Some(draft),
            defence: away.is_none().then(Autoplay::default),
            ..Self::new(codex, Mode::Live, teams, codex.floors.next_boss(Floor::MIN), now)
        })
    }

    pub fn mode(&self) -> Mode {
        if self.defence.is_some() && !self.is_drafted { Mode::Auto } else { Mode::Live }
    }

    fn is_planner(&self, side: Side) -> bool {
        side == Side::Away && self.is_drafted && self.defence.is_some()
    }

    /// Picks for whoever is out of time, and opens the game once both parties are whole.
    pub fn advance_draft(&mut self, codex: &Codex, now: Time) {
        let Some(mut teams) = self.draft.as_mut().and_then(|draft| draft.advance(now)) else { return };
        for (team, named) in teams.iter_mut().zip(&self.lineup.teams) {
            team[0].name.clone_from(&named[0].name);
        }
        let rules = &codex.rules;
        (self.lineup, self.draft) = (Arc::new(arena_lineup(codex, teams)), None);
        self.due = now.plus_millis(u64::from(rules.duel_interlude_millis) + millis(rules.duel_round_seconds));
    }

    pub fn erase_name(&mut self, side: Side) {
        verdict::erase_name(&mut self.lineup, side);
    }

    /// Keeps a new attack's time for when it comes on stage. After a day it is called off instead.
    pub fn hold_clock(&mut self, now: Time) {
        self.held_millis = Some(self.due.millis_since(now));
        self.due = now.plus_millis(Time::DAY_MILLIS);
    }

    pub fn is_clock_held(&self) -> bool {
        self.held_millis.is_some()
    }

    /// Does nothing to a clock that is running.
    pub fn start_clock(&mut self, now: Time) {
        if let Some(millis) = self.held_millis.take() {
            self.due = now.plus_millis(millis);
        }
    }

    /// Gives back time in which nobody could play.
    pub fn extend(&mut self, millis: u64) {
        self.due = self.due.plus_millis(millis);
        self.draft.iter_mut().for_each(|draft| draft.extend(millis));
    }

    pub fn wins(&self, side: Side) -> usize {
        self.winners.iter().filter(|&&winner| winner == side).count()
    }

    /// When the next side runs out of time.
    pub fn deadline(&self) -> Option<Time> {
        if let Some(draft) = &self.draft {
            return draft.deadline();
        }
        let waiting = self.corners.iter().filter(|corner| self.ending.is_none() && corner.orders.is_none());
        waiting.map(|corner| self.due.plus_millis(corner.bank_millis)).min()
    }

    pub fn clock(&self, side: Side, now: Time) -> Clock {
        let SideState { orders, bank_millis, absences } = self.corners[side.index()];
        let locked = orders.is_some() || self.is_planner(side);
        let draining = if locked { 0 } else { now.millis_since(self.due) };
        Clock {
            free_millis: self.held_millis.unwrap_or(self.due.millis_since(now)),
            bank_millis: bank_millis.saturating_sub(draining),
            locked,
            absences,
        }
    }

    /// The game being played, unless today's engine cannot play it.
    pub fn battle(&self) -> Option<Battle> {
        let mut battle = Battle::new(self.lineup.clone());
        self.games.last()?.iter().try_for_each(|turn| turn.play(&mut battle, &mut ())).ok()?;
        (self.engine == ENGINE_VERSION).then_some(battle)
    }

    /// Takes a side's orders for the `game` and `round` named, each counted from 1. They stay hidden
    /// until [`Self::advance`] finds both sides' in.
    pub fn give(
        &mut self,
        side: Side,
        (game, round): (u32, u32),
        orders: Orders,
        now: Time,
    ) -> Result<(), Refusal> {
        let battle = self.battle().filter(|_| self.ending.is_none()).ok_or(PvpError::MatchOver)?;
        if self.draft.is_some() {
            return Err(PvpError::StillDrafting.into());
        }
        if (game as usize, round) != (self.games.len(), battle.round()) {
            return Err(PvpError::OtherRound.into());
        }
        let Clock { bank_millis, locked, .. } = self.clock(side, now);
        if locked {
            return Err(PvpError::AlreadyLocked.into());
        }
        battle.check(side, &orders).map_err(|reason| Refusal::IllegalOrder { reason })?;
        // Targeting is autoplay's, and a live match has none.
        let orders = if self.mode() == Mode::Auto {
            orders
        } else {
            Orders { units: orders.units, ..Orders::default() }
        };
        self.corners[side.index()] = SideState { orders: Some(orders), bank_millis, absences: 0 };
        self.start_clock(now);
        Ok(())
    }

    pub fn concede(&mut self, side: Side) -> Result<(), Refusal> {
        if self.ending.is_some() {
            return Err(PvpError::MatchOver.into());
        }
        self.end(Some(side.other()), Cause::Conceded);
        Ok(())
    }

    /// Ends it with no winner.
    pub fn call_off(&mut self) {
        self.end(None, Cause::Void);
    }

    /// Plays for whoever is out of time, and resolves the round once all orders are in. The next
    /// round's time runs from `now`, so a clock that jumps costs one round at most.
    pub fn advance(&mut self, rules: &Rules, key: [u8; 32], now: Time) {
        if self.ending.is_some() || self.draft.is_some() {
            return;
        }
        let Some(battle) = self.battle() else { return self.call_off() };
        // A round's seed is the first roll of its stream, and no side's picks come from that stream.
        let stream = (self.games.len() as u64) << 32 | u64::from(battle.round()) << 2;
        let dice = |side: Side| Dice::keyed(key, stream + 1 + side.index() as u64);
        for side in Side::ALL {
            let (is_planner, mode) = (self.is_planner(side), self.mode());
            let corner = &mut self.corners[side.index()];
            if corner.orders.is_some() || is_planner || now < self.due.plus_millis(corner.bank_millis) {
                continue;
            }
            if self.held_millis.is_some() {
                return self.end(None, Cause::Unstarted);
            }
            if mode == Mode::Auto {
                return self.end(Some(Side::Away), Cause::Absent);
            }
            let orders = Some(battle.autoplay(side, &STAND_IN, &mut dice(side)));
            *corner = SideState { orders, bank_millis: 0, absences: corner.absences.saturating_add(1) };
        }
        let [Some(home), away] = self.corners.map(|corner| corner.orders) else { return };
        let defended = || Some(battle.autoplay(Side::Away, &self.defence?, &mut dice(Side::Away)));
        if let Some(away) = away.or_else(defended) {
            self.resolve(
                rules,
                battle,
                Turn { seed: Dice::keyed(key, stream).seed(), home, away: Some(away) },
                now,
            );
        }
    }

    fn resolve(&mut self, rules: &Rules, mut battle: Battle, turn: Turn, now: Time) {
        let mut events = Vec::new();
        if turn.play(&mut battle, &mut events).is_err() {
            return self.call_off();
        }
        self.games.last_mut().into_iter().for_each(|turns| turns.push(turn));
        self.corners.iter_mut().for_each(|corner| corner.orders = None);
        self.winners.extend(battle.outcome());

        let is_live = self.mode() == Mode::Live;
        let needed = if is_live && !self.is_drafted { rules.duel_wins.into() } else { 1 };
        let champion = battle.outcome().filter(|&winner| self.wins(winner) >= needed);
        match (champion, self.corners.map(|corner| corner.absences >= rules.duel_absent_rounds)) {
            (_, [true, true]) => {
                let coin = Side::ALL[Dice::new(turn.seed).below(Side::ALL.len())];
                let ahead = if self.wins(coin) < self.wins(coin.other()) { coin.other() } else { coin };
                self.end(Some(ahead), Cause::Absent);
            }
            (_, [true, false]) => self.end(Some(Side::Away), Cause::Absent),
            (_, [false, true]) => self.end(Some(Side::Home), Cause::Absent),
            (Some(_), _) => self.end(champion, Cause::Fought),
            (None, _) if is_live => self.open_round(rules, events.len(), battle.outcome().is_some(), now),
            (None, _) => {}
        }
    }

    /// The time that it takes to watch the last round is free.
    fn open_round(&mut self, rules: &Rules, events: usize, next_game: bool, now: Time) {
        let watching = events as u64 * u64::from(rules.duel_event_millis);
        self.due = now.plus_millis(watching + millis(rules.duel_round_seconds));
        if next_game {
            self.games.push(Vec::new());
            self.due = self.due.plus_millis(rules.duel_interlude_millis.into());
            self.corners.iter_mut().for_each(|corner| corner.bank_millis = millis(rules.duel_bank_seconds));
        }
    }

    fn end(&mut self, winner: Option<Side>, cause: Cause) {
        self.corners.iter_mut().for_each(|corner| corner.orders = None);
        (self.ending, self.draft) = (Some(Ending { winner, cause }), None);
    }

    /// Until the first round of a draft duel, its lineup may be only a stand-in.
    pub fn has_its_teams(&self) -> bool {
        !self.is_drafted || self.games.iter().any(|turns| !turns.is_empty())
    }

    /// There is none until it has ended.
    pub fn recording(&self) -> Option<Recording> {
        Some(Recording {
            title: verdict::title(&self.lineup),
            ending: self.ending.filter(|_| self.has_its_teams())?.words(&self.lineup),
            backdrop: self.backdrop,
            lineup: self.lineup.clone(),
            games: self.games.iter().filter(|turns| !turns.is_empty()).cloned().collect(),
            engine: self.engine,
            codex: self.codex.clone(),
        })
    }
}

fn millis(seconds: u32) -> u64 {
    u64::from(seconds) * 1000
}
