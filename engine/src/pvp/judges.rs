//! Whether each [`Command`](super::Command) may be carried out. The server brings the facts that lie
//! outside the account, and writes what is decided here.

use super::{Match, MatchOrders, Mode, Ticket};
use crate::battle::Side;
use crate::codex::{DUEL, RunMode};
use crate::refusal::{PvpError, Refusal, RunError};
use crate::situation::Situation;
use crate::units::{Time, round};

/// A challenge code that has not expired.
#[derive(Debug, Clone, Copy)]
pub struct CodeStatus {
    pub is_own: bool,
    pub is_for_a_draft: bool,
    /// Until when its owner counts as present, if they have chosen to wait on it.
    pub waiting_until: Option<Time>,
}

/// What is known of a player whom an attacker has named.
#[derive(Debug, Clone, Copy)]
pub struct DefenderStatus {
    /// The attacker has met them as often as one day allows.
    pub rests: bool,
    pub has_defence: bool,
    pub is_banned: bool,
}

/// Answers the player's place in the queue.
pub fn queue(situation: Situation) -> Result<Ticket, Refusal> {
    require_free(situation)?;
    let Situation { codex, account, now } = situation;
    Ok(Ticket { rating: round(account.career.skill(&codex.rules, Mode::Live, now).rating), since: now })
}

/// Answers when a code that is made now expires.
pub fn offer_code(situation: Situation) -> Result<Time, Refusal> {
    require_free(situation)?;
    Ok(situation.now.plus_millis(u64::from(situation.codex.rules.code_minutes) * 60_000))
}

/// `ready_check` is the rival and the end of the time to join. Answers that rival.
pub fn join<Rival>(situation: Situation, ready_check: Option<(Rival, Time)>) -> Result<Rival, Refusal> {
    let (rival, _) = ready_check.filter(|&(_, until)| situation.now < until).ok_or(PvpError::NoReadyCheck)?;
    Mode::Live.judge(situation).map(|()| rival)
}

/// Answers the kind of match that a code leads to, which must be the one `agreed` to, if any.
pub fn challenge(code: CodeStatus, agreed: Option<Mode>, now: Time) -> Result<Mode, Refusal> {
    let mode = if code.waiting_until.is_some_and(|until| now < until) { Mode::Live } else { Mode::Auto };
    match agreed {
        _ if code.is_own => Err(PvpError::OwnCode.into()),
        _ if code.is_for_a_draft => Err(PvpError::DraftCode.into()),
        Some(agreed) if agreed != mode => Err(PvpError::OtherMode.into()),
        _ => Ok(mode),
    }
}

/// Whether the player could begin a draft duel now. Answers its mode.
pub fn draft_duel(situation: Situation<'_>) -> Result<&RunMode, Refusal> {
    let mode = situation.codex.run_mode(DUEL).ok_or(RunError::NoSuchMode)?;
    mode.require_open(situation)?;
    Mode::Live.require_free(situation).map(|()| mode)
}

/// Whether a code leads to a draft duel.
pub fn draft_code(code: CodeStatus, now: Time) -> Result<(), Refusal> {
    match code {
        CodeStatus { is_own: true, .. } => Err(PvpError::OwnCode.into()),
        CodeStatus { is_for_a_draft: false, .. } => Err(PvpError::ArenaCode.into()),
        CodeStatus { waiting_until: Some(until), .. } if now < until => Ok(()),
        _ => Err(PvpError::OwnerAway.into()),
    }
}

pub fn defender(status: DefenderStatus) -> Result<(), Refusal> {
    match status {
        DefenderStatus { rests: true, .. } => Err(PvpError::DefenderRests.into()),
        DefenderStatus { has_defence: true, is_banned: false, .. } => Ok(()),
        _ => Err(PvpError::NoDefence.into()),
    }
}

/// Gives the orders of the player on that `side`. An attack waits for a fight in the tower to end.
pub fn order(
    situation: Situation,
    state: &mut Match,
    side: Side,
    orders: &MatchOrders,
) -> Result<(), Refusal> {
    if orders.side != side {
        return Err(PvpError::OtherSide.into());
    }
    if state.mode() == Mode::Auto {
        situation.require_peace()?;
    }
    state.give(side, (orders.game, orders.round), orders.orders, situation.now)
}

/// Starts an attack's clock, and answers whether it was yet to start.
pub fn start(situation: Situation, state: &mut Match) -> Result<bool, Refusal> {
    let is_waiting = state.is_clock_held() && state.ending.is_none();
    if is_waiting {
        situation.require_peace()?;
        state.start_clock(situation.now);
    }
    Ok(is_waiting)
}

fn require_free(situation: Situation) -> Result<(), Refusal> {
    if situation.account.career.engaged.is_some() { Err(Refusal::InMatch) } else { Ok(()) }
}
