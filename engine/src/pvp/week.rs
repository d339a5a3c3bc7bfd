//! What the arena's weekly close pays.

use super::Prize;
use crate::account::Record;
use crate::codex::{Boon, Codex};
use crate::draft::Draft;
use crate::refusal::Refusal;
use crate::units::{Currency, Time};

/// One player's week of attacking.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Entrant {
    /// Those on TOWER ECHO too.
    pub attacks: u32,
    /// The rating after the week's last attack on a player, and when that was.
    pub mark: Option<(u32, Time)>,
}

/// What each entrant is owed, in their order.
pub fn prizes(codex: &Codex, week: u64, entrants: &[Entrant]) -> Vec<Prize> {
    let rules = &codex.rules;
    let marks = entrants.iter().enumerate().filter_map(|(index, entrant)| Some((index, entrant.mark?)));
    let mut ranked: Vec<_> = marks.collect();
    ranked.sort_by_key(|&(_, (rating, since))| (std::cmp::Reverse(rating), since));
    let is_full = ranked.len() >= rules.full_week_attackers.into();

    let unranked = |entrant: &Entrant| Prize {
        week,
        rank: None,
        boons: Vec::new(),
        days: 0,
        medal: false,
        wraithgold: if entrant.attacks >= rules.weekly_attacks { rules.weekly_wraithgold } else { 0 },
    };
    let mut prizes: Vec<_> = entrants.iter().map(unranked).collect();
    for (rank, (index, _)) in (1..).zip(ranked) {
        let prize = &mut prizes[index];
        prize.rank = Some(rank);
        if let Some(row) = codex.arena_prizes.iter().find(|row| rank <= row.last_rank) {
            prize.boons = row.boons().collect::<Vec<Boon>>();
            prize.days = if is_full { row.days } else { row.days / 2 };
            prize.medal = row.medal && is_full;
            prize.wraithgold = prize.wraithgold.saturating_add(row.wraithgold);
        }
    }
    prizes
}

pub fn pay(draft: &mut Draft, prize: &Prize) -> Result<(), Refusal> {
    draft.pay(Currency::Wraithgold, prize.wraithgold.into())?;
    let mut boons = draft.account().boons.clone();
    for &boon in &prize.boons {
        boons.prolong(boon, draft.now(), u64::from(prize.days) * Time::DAY_MILLIS);
    }
    draft.put(Record::Boons(boons));
    draft.edit_career(|career| {
        career.medals.extend(prize.medal.then_some(prize.week));
        career.prize = Some(prize.clone());
    });
    Ok(())
}
