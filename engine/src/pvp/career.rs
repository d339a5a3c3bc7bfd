//! What matches do to an account: the day's attacks, the lock, and each mode's rating.

use super::{Glicko, Mode, ModeRecord, Portrait, elo_after, judges};
use crate::account::{Career, Spot};
use crate::achievements::tally;
use crate::calendar::{WEEK_MILLIS, day};
use crate::codex::Rules;
use crate::draft::Draft;
use crate::refusal::{PvpError, Refusal};
use crate::situation::Situation;
use crate::units::{System, Time, round};

impl Mode {
    pub const ALL: [Self; 2] = [Self::Auto, Self::Live];

    pub fn system(self) -> System {
        match self {
            Self::Auto => System::AutoPvp,
            Self::Live => System::CompetitivePvp,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "Auto PvP",
            Self::Live => "Competitive",
        }
    }

    /// Whether the player could begin a match of this kind now.
    pub fn judge(self, situation: Situation) -> Result<(), Refusal> {
        situation.require_open(self.system())?;
        self.require_free(situation)
    }

    pub(super) fn require_free(self, Situation { codex, account, now }: Situation) -> Result<(), Refusal> {
        match self {
            _ if account.career.engaged.is_some() => Err(Refusal::InMatch),
            Self::Auto if account.career.attacks_left(&codex.rules, now) == 0 => {
                Err(PvpError::NoAttacks.into())
            }
            Self::Live if account.fight.is_some() && account.climb.spot == Spot::Abyss => {
                Err(PvpError::AbyssFight.into())
            }
            _ => Ok(()),
        }
    }

    pub fn skill_after(self, rules: &Rules, own: Glicko, opponent: Glicko, won: bool) -> Glicko {
        match self {
            Self::Auto => own.after(rules, &[(opponent, won)]),
            Self::Live => Glicko { rating: elo_after(rules, own.rating, opponent.rating, won), ..own },
        }
    }

    fn unrated(self, rules: &Rules) -> Glicko {
        match self {
            Self::Auto => Glicko::unrated(rules),
            Self::Live => Glicko { rating: rules.elo_start, deviation: 0.0, volatility: 0.0 },
        }
    }
}

impl Career {
    pub fn ladder(&self, mode: Mode) -> Option<&ModeRecord> {
        match mode {
            Mode::Auto => self.auto.as_ref(),
            Mode::Live => self.live.as_ref(),
        }
    }

    /// Decay is worked out whenever it is read, and is kept only by the next match.
    pub fn skill(&self, rules: &Rules, mode: Mode, now: Time) -> Glicko {
        let unrated = mode.unrated(rules);
        let Some(&ModeRecord { skill, played, .. }) = self.ladder(mode) else { return unrated };
        let weeks = (now.millis_since(played) / WEEK_MILLIS).saturating_sub(rules.decay_grace_weeks.into());
        let decayed = skill.rating * libm::pow((1.0 - rules.decay_share).max(0.0), weeks as f64);
        Glicko { rating: decayed.max(unrated.rating.min(skill.rating)), ..skill }
    }

    /// The public rating, which there is none of before the first match.
    pub fn rating(&self, rules: &Rules, mode: Mode, now: Time) -> Option<u32> {
        self.ladder(mode).map(|_| round(self.skill(rules, mode, now).rating))
    }

    /// A clock that steps back over midnight refills nothing.
    pub fn attacks_left(&self, rules: &Rules, now: Time) -> u32 {
        self.attacks.filter(|&(counted, _)| counted >= day(now)).map_or(rules.daily_attacks, |(_, left)| left)
    }

    pub(crate) fn add_attacks(&mut self, rules: &Rules, now: Time, more: i32) {
        let today = day(now).max(self.attacks.map_or(0, |(counted, _)| counted));
        self.attacks = Some((today, self.attacks_left(rules, now).saturating_add_signed(more)));
    }
}

/// Locks the account into a match.
pub fn admit(draft: &mut Draft, mode: Mode) -> Result<(), Refusal> {
    mode.judge(Situation { codex: draft.codex, account: draft.account(), now: draft.now() })?;
    let (rules, now) = (&draft.codex.rules, draft.now());
    draft.edit_career(|career| {
        career.engaged = Some(mode);
        if mode == Mode::Auto {
            career.add_attacks(rules, now, -1);
        }
    });
    Ok(())
}

pub fn admit_to_draft_duel(draft: &mut Draft) -> Result<(), Refusal> {
    judges::draft_duel(Situation { codex: draft.codex, account: draft.account(), now: draft.now() })?;
    draft.edit_career(|career| career.engaged = Some(Mode::Live));
    Ok(())
}

/// For the achievements.
pub fn count_draft_duel(draft: &mut Draft) {
    tally(draft, |feats| &mut feats.draft_duels, 1);
}

/// Lets the account out of a match that moves no rating. A `void` attack is given back.
pub fn release(draft: &mut Draft, void: bool) {
    let (rules, now) = (&draft.codex.rules, draft.now());
    draft.edit_career(|career| {
        if career.engaged.take() == Some(Mode::Auto) && void {
            career.add_attacks(rules, now, 1);
        }
    });
}

/// Lets the account out of a rated match, and answers its rating before and after.
pub fn settle(draft: &mut Draft, mode: Mode, opponent: Glicko, won: bool, team: &[Portrait; 3]) -> [u32; 2] {
    let (rules, now) = (&draft.codex.rules, draft.now());
    let before = draft.account().career.skill(rules, mode, now);
    let skill = mode.skill_after(rules, before, opponent, won);
    draft.edit_career(|career| {
        career.engaged = None;
        let ladder = match mode {
            Mode::Auto => &mut career.auto,
            Mode::Live => &mut career.live,
        };
        let (wins, losses, last_winners) =
            ladder.take().map_or((0, 0, None), |old| (old.wins, old.losses, old.team));
        *ladder = Some(ModeRecord {
            skill,
            wins: wins.saturating_add(won.into()),
            losses: losses.saturating_add((!won).into()),
            played: now,
            team: won.then(|| team.clone()).or(last_winners),
        });
    });
    [before, skill].map(|skill| round(skill.rating))
}
