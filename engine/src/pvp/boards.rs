//! The four leaderboards, and an account's scores at their daily refresh (the cut).

use super::{Mode, Portrait, Team};
use crate::account::Account;
use crate::codex::Codex;
use crate::refusal::Refusal;
use crate::units::{Floor, Time, word_enum};

word_enum! {
    Board { Auto = "auto", Competitive = "competitive", Power = "power", Climb = "climb" }
}

/// One row of a board.
#[derive(Debug, Clone, PartialEq)]
pub struct Mark {
    pub board: Board,
    pub value: u32,
    /// When the value was reached, which settles a tie.
    pub since: Time,
    pub team: [Portrait; 3],
}

#[derive(Debug, Clone, PartialEq)]
pub struct Standing {
    pub team: Team,
    pub defends: bool,
    pub marks: Vec<Mark>,
}

impl Standing {
    pub fn of(codex: &Codex, account: &Account, now: Time) -> Result<Self, Refusal> {
        let (team, rules) = (Team::of(codex, account)?, &codex.rules);
        let current = Portrait::of(&team.fighters);
        let rated = |board, mode| {
            let ladder = account.career.ladder(mode)?;
            let is_active =
                now.millis_since(ladder.played) < u64::from(rules.board_idle_days) * Time::DAY_MILLIS;
            let value = account.career.rating(rules, mode, now).filter(|_| is_active)?;
            Some(Mark {
                board,
                value,
                since: ladder.played,
                team: ladder.team.as_ref().unwrap_or(&current).clone(),
            })
        };
        let climb = &account.climb;
        let marks = [
            rated(Board::Auto, Mode::Auto),
            rated(Board::Competitive, Mode::Live),
            Some(Mark { board: Board::Power, value: team.power, since: now, team: current.clone() }),
            (climb.best > Floor::MIN).then(|| Mark {
                board: Board::Climb,
                value: climb.best.get().into(),
                since: climb.best_since,
                team: current.clone(),
            }),
        ];
        let defends = climb.best >= codex.opens_at(Mode::Auto.system());
        Ok(Self { team, defends, marks: marks.into_iter().flatten().collect() })
    }
}
